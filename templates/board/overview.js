// A small masterboard that shows which part is in sight.

import { html, svg } from "./dom.js";
import { art, shape } from "./shapes.js";

const CORNERS = { "top right": [1, 0], "bottom right": [1, 1], "bottom left": [0, 1], "top left": [0, 0] };

export class Overview {
  #dots = svg("g", {});
  #window = svg("rect", { class: "window", rx: 30 });

  constructor() {
    const { size, areas } = art.masterboard;
    const lands = svg("g", { class: "lands" }, Object.values(areas).map(([, at, slots]) => shape("land-outline", at, slots)));
    const drawing = svg("svg", { viewBox: `0 0 ${size.join(" ")}` }, lands, this.#dots, this.#window);
    this.element = html("div", { class: "overview", "aria-hidden": true }, drawing);
  }

  mark(counters) {
    const dot = ({ at: [cx, cy], legion }) => svg("circle", { cx, cy, r: 24, fill: art.seats[legion.seat].fill });
    this.#dots.replaceChildren(...counters.map(dot));
  }

  frame({ corner: [x, y], seen: [width, height] }) {
    this.element.hidden = [width, height].every((seen, axis) => seen > 0.8 * art.masterboard.size[axis]);
    for (const [name, value] of Object.entries({ x, y, width, height })) this.#window.setAttribute(name, value);
  }
}

// Of the frame's corners that are not `taken`, the one where a box of so many pixels would hide the fewest points.
export function emptiestCorner({ corner, seen, scale }, size, points, taken) {
  const isUnder = (point, ends) => ends.every((isFarEnd, axis) => {
    const depth = isFarEnd ? corner[axis] + seen[axis] - point[axis] : point[axis] - corner[axis];
    return depth > -25 && depth < size[axis] / scale + 25;
  });
  const hides = (name) => points.filter((point) => isUnder(point, CORNERS[name])).length;
  return Object.keys(CORNERS).filter((name) => name !== taken).sort((a, b) => hides(a) - hides(b))[0];
}
