// Pans and zooms a drawing: by drag, pinch, wheel, two buttons, or the keys + - 0 and the arrows.

import { html } from "./dom.js";

const CLOSEST = 2.4; // Pixels for each unit of the drawing.
const MARGIN = 50; // Units to keep in sight around a point.
const STEP = 1.5;
const DRAG = 8; // A finger that has gone fewer pixels than this is tapping.
const PANS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const clamp = (least, number, most) => Math.max(least, Math.min(number, most));

export class Zoom {
  #drawing;
  #onChange;
  #size = [1, 1];
  #legible = 0;
  #centre = [0, 0];
  #chosen = null; // The scale that the reader chose, if any.
  #wanted = [];
  #close = 0;
  #fingers = new Map();
  #travelled = 0;

  // `onChange` is told what is in sight.
  constructor(drawing, onChange) {
    [this.#drawing, this.#onChange] = [drawing, onChange];
    const button = (sign, label, factor) =>
      html("button", { type: "button", "aria-label": label, click: () => this.#zoom(factor) }, sign);
    this.buttons = html("div", { class: "zoom" }, button("+", "Zoom in", STEP), button("−", "Zoom out", 1 / STEP));
    drawing.addEventListener("pointerdown", (event) => this.#press(event));
    drawing.addEventListener("pointermove", (event) => this.#drag(event));
    for (const end of ["pointerup", "pointercancel", "pointerleave"]) {
      drawing.addEventListener(end, (event) => this.#fingers.delete(event.pointerId));
    }
    drawing.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    drawing.addEventListener("keydown", (event) => this.#key(event));
    new ResizeObserver(() => this.reveal(this.#wanted, this.#close)).observe(drawing.parentNode);
  }

  // Starts on another drawing. It is shown whole, unless that would be at less than the `legible` scale.
  open(size, legible = 0) {
    [this.#size, this.#legible, this.#chosen] = [size, legible, null];
    this.#centre = size.map((length) => length / 2);
    this.reveal([]);
  }

  // Whether the click that has just come was the end of a drag.
  get dragged() {
    return this.#travelled > DRAG;
  }

  get scale() {
    const usual = Math.max(this.#legible, Math.min(this.#close, this.#fitting(this.#wanted)));
    return clamp(this.#whole, this.#chosen ?? usual, CLOSEST);
  }

  // A pointer's place in the drawing.
  pointOf({ clientX, clientY }) {
    const { left, top, width, height } = this.#drawing.getBoundingClientRect();
    const offsets = [clientX - left - width / 2, clientY - top - height / 2];
    return offsets.map((offset, axis) => this.#centre[axis] + offset / this.scale);
  }

  // Moves no more than it must to bring these points into sight. If they cannot all be, the first is.
  // `close` is a scale to come up to, as far as they all still fit. They are then put in the middle.
  reveal(points, close = 0) {
    const isNew = String([points, close]) !== String([this.#wanted, this.#close]);
    [this.#wanted, this.#close] = [points, close];
    if (isNew && close && points.length) {
      const middle = (numbers) => (Math.min(...numbers) + Math.max(...numbers)) / 2;
      this.#centre = [0, 1].map((axis) => middle(points.map((point) => point[axis])));
    }
    for (const point of [...points].reverse()) {
      this.#centre = this.#centre.map((middle, axis) => {
        const reach = Math.max(this.#frame[axis] / this.scale / 2 - MARGIN, 0);
        return clamp(point[axis] - reach, middle, point[axis] + reach);
      });
    }
    this.#apply();
  }

  get #frame() {
    const { clientWidth, clientHeight } = this.#drawing.parentNode;
    return [clientWidth || 1, clientHeight || 1];
  }

  get #whole() {
    return Math.min(...this.#frame.map((length, axis) => length / this.#size[axis]));
  }

  #fitting(points) {
    const span = (axis) => Math.max(...points.map((x) => x[axis])) - Math.min(...points.map((x) => x[axis]));
    return points.length ? Math.min(...this.#frame.map((length, axis) => length / (span(axis) + 2 * MARGIN))) : Infinity;
  }

  #apply() {
    const { scale } = this;
    const seen = this.#frame.map((length) => length / scale);
    this.#centre = this.#centre.map((middle, axis) => {
      const half = Math.min(seen[axis], this.#size[axis]) / 2;
      return clamp(half, middle, this.#size[axis] - half);
    });
    const corner = this.#centre.map((middle, axis) => middle - seen[axis] / 2);
    const isWhole = scale <= this.#whole * 1.001;
    this.#drawing.setAttribute("viewBox", [...corner, ...seen].join(" "));
    this.#drawing.classList.toggle("pannable", !isWhole);
    this.buttons.firstChild.disabled = scale >= CLOSEST;
    this.buttons.lastChild.disabled = isWhole;
    this.#onChange({ corner, seen, scale, isChosen: this.#chosen !== null });
  }

  #zoom(factor, about = this.#centre) {
    const before = this.scale;
    this.#chosen = clamp(this.#whole, before * factor, CLOSEST);
    this.#centre = this.#centre.map((middle, axis) => about[axis] + ((middle - about[axis]) * before) / this.scale);
    this.#apply();
  }

  #pan(pixels) {
    this.#centre = this.#centre.map((middle, axis) => middle + pixels[axis] / this.scale);
    this.#apply();
  }

  // A browser can lose a finger's last event. A primary pointer is the only one down, so any others are such ghosts.
  #press(event) {
    if (event.isPrimary) this.#fingers.clear();
    if (!this.#fingers.size) this.#travelled = 0;
    this.#fingers.set(event.pointerId, event);
  }

  #drag(event) {
    if (!event.buttons) this.#fingers.delete(event.pointerId);
    const before = this.#fingers.get(event.pointerId);
    if (!before) return;
    const other = [...this.#fingers.values()].find((finger) => finger !== before);
    const moved = [before.clientX - event.clientX, before.clientY - event.clientY];
    this.#fingers.set(event.pointerId, event);
    this.#travelled += Math.hypot(...moved);
    if (other) {
      const gap = (finger) => Math.hypot(finger.clientX - other.clientX, finger.clientY - other.clientY) || 1;
      this.#zoom(gap(event) / gap(before), this.pointOf(other));
    } else if (this.dragged) this.#pan(moved);
  }

  // On a page that scrolls, the wheel keeps scrolling it unless Ctrl is held.
  #wheel(event) {
    if (!event.ctrlKey && document.documentElement.scrollHeight > innerHeight) return;
    event.preventDefault();
    this.#zoom(STEP ** clamp(-1, -event.deltaY / 200, 1), this.pointOf(event));
  }

  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const factor = { "+": STEP, "=": STEP, "-": 1 / STEP, 0: 0.001 }[event.key];
    if (factor) this.#zoom(factor);
    else if (event.key in PANS && this.#drawing.matches(".pannable")) this.#pan(PANS[event.key].map((n) => n * 60));
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
}
