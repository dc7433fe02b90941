// The masterboard or a battleland, for the replay page and the board page alike. No rule of Titan is known here:
// the caller says what stands where and what may be tapped, and hears what was.
//
// A place is a land's number, a hex's label or a legion's marker.

import { Battleland } from "./battleland.js";
import { classes, svg } from "./dom.js";
import { Masterboard } from "./masterboard.js";
import { leave, MOTIONS } from "./motion.js";
import { emptiestCorner, Overview } from "./overview.js";
import { shape, useArt } from "./shapes.js";
import { gapBetween } from "./trails.js";
import { Zoom } from "./zoom.js";

const FINGER = 26; // A tap this many pixels from the middle of something still means it, however small it is drawn.
const ON_EDGE = 13; // How near to a sign or a hazard a tap must be, in the drawing's units.
const IN_AREA = 48;
const LAYERS = ["beneath", "ground", "lit", "edges", "under", "counters", "over", "targets", "passing"];

export class Board {
  #onTap;
  #zoom;
  #drawing;
  #overview;
  #layers = {};
  #laid; // Names what the ground is drawn for.
  #painter; // A Masterboard or a Battleland.
  #scene;
  #detail; // The slots that say how much room there is for text.
  #counters = [];
  #animations = [];

  // `onTap(place, about)`: `about` says what is there, as the painters' `about` methods and `counters` give it.
  constructor(frame, art, onTap) {
    useArt(art);
    this.#onTap = onTap;
    for (const name of LAYERS) {
      this.#layers[name] = svg("g", { class: `${name}-layer`, "aria-hidden": !["counters", "targets"].includes(name) });
    }
    const listeners = { click: (event) => this.#click(event), keydown: (event) => this.#key(event) };
    this.#drawing = svg("svg", { class: "drawn", role: "group", tabindex: 0, ...listeners }, Object.values(this.#layers));
    this.#overview = new Overview();
    frame.classList.add("board");
    frame.append(this.#drawing);
    this.#zoom = new Zoom(this.#drawing, (sight) => this.#seen(sight));
    frame.append(this.#overview.element, this.#zoom.buttons);
  }

  // legions   as facts.js gives them
  // battle    likewise; without it, the masterboard is shown
  // you       the reader's seat
  // trails    the moves and strikes of the reader's draft: [{kind, path, character}], or a bare path for a move.
  //           The kinds are move, teleport, strike, rangestrike and carry.
  // last      the same, for what has just happened
  // focus     places to outline
  // targets   [{at, label, kind, symbol, muster, route}]: what a tap would choose. The kinds are open, teleport and
  //           hostile, and none for a counter of the reader's own.
  // selected  the place of the counter that is picked up
  // reveal    places to bring into sight, the most wanted first
  // close     whether to come close to them
  show(scene) {
    this.skip();
    this.#scene = undefined;
    this.#lay(scene.battle);
    this.#scene = { ...scene, targets: scene.targets ?? [], focus: scene.focus ?? [] };
    this.#counters = this.#painter.counters(scene);
    this.#detail = undefined;
    if (!scene.battle) this.#overview.mark(this.#counters);
    this.#zoom.reveal(this.#pointsOf(scene.reveal ?? []), scene.close ? this.#painter.close : 0);
  }

  // Shows a scene, and the motion that led to it: {kind, path, marker, character, hits}, of a trail's kinds or a muster.
  // Counters that have gone fade away. The promise is kept when all is still, or at the next `skip` or `show`.
  async play(scene, motion = {}, speed = 1) {
    const [before, painter] = [this.#counters, this.#painter];
    this.show(scene);
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const path = (motion.path ?? []).filter(Boolean).map(String);
    const stage = this.#layers.passing;
    const isGone = ({ key, place }) =>
      !this.#counters.some((now) => now.key === key) && !(motion.kind === "move" && place === path[0]);
    const cast = {
      stage,
      points: path.map((place) => this.#pointOf(place)),
      mover: this.#counterAt(motion.marker ?? path.at(-1)),
      striker: path.length > 1 ? this.#counterAt(path[0]) : undefined,
    };
    this.#animations = [
      ...((cast.points.every(Boolean) && MOTIONS[motion.kind]?.({ ...motion, ...cast })) || []),
      ...(painter === this.#painter ? before.filter(isGone).map((counter) => leave(stage, counter)) : []),
    ];
    for (const animation of this.#animations) animation.playbackRate = speed;
    await Promise.all(this.#animations.map((animation) => animation.finished));
  }

  skip() {
    for (const animation of this.#animations.splice(0)) animation.finish();
    this.#layers.passing.replaceChildren();
  }

  wordsFor(place) {
    return this.#counterAt(place)?.words ?? this.#targetAt(place)?.label ?? "";
  }

  #counterAt(place) {
    return this.#counters.find((counter) => counter.place === place);
  }

  #targetAt(place) {
    return this.#scene.targets.findLast(({ at }) => String(at) === place);
  }

  #pointOf(place) {
    return this.#counterAt(place)?.at ?? this.#painter.ground.areas[place]?.[1];
  }

  #pointsOf(places) {
    return places.map((place) => this.#pointOf(place)).filter(Boolean);
  }

  #fill(layers) {
    for (const [name, parts] of Object.entries(layers)) this.#layers[name].replaceChildren(...parts.filter(Boolean));
  }

  #lay(battle) {
    const ground = battle ? [battle.terrain, !battle.pieces.length] : [];
    if (String(ground) === this.#laid) return;
    this.#laid = String(ground);
    this.#painter = battle ? new Battleland(...ground) : new Masterboard();
    const { id, label, legible, ground: { size, backdrop, areas, edges } } = this.#painter;
    const drawn = (parts) => parts.map((part) => shape(...part));
    this.#fill({ ground: drawn([...backdrop, ...Object.values(areas)]), edges: drawn(edges) });
    this.#drawing.id = id;
    this.#drawing.setAttribute("aria-label", label);
    this.#zoom.open(size, legible);
  }

  // The zoom calls this at each change, and so at each `show`.
  #seen(sight) {
    if (!this.#scene) return;
    this.#keepClear(sight);
    const detail = this.#painter.detailAt(sight.scale);
    if (JSON.stringify(detail) === JSON.stringify(this.#detail)) return;
    this.#detail = detail;
    this.#draw();
  }

  // The buttons and the overview go where they hide least. The buttons stay put once the reader has zoomed.
  #keepClear(sight) {
    const targets = this.#pointsOf(this.#scene.targets.map(({ at }) => at));
    const points = [...this.#counters.map(({ at }) => at), ...targets, ...targets, ...targets];
    const { dataset: buttons } = this.#zoom.buttons;
    if (!sight.isChosen) buttons.corner = emptiestCorner(sight, [38, 82], points);
    this.#overview.element.dataset.corner = emptiestCorner(sight, [74, 66], points, buttons.corner);
    this.#overview.frame(sight);
  }

  #draw() {
    const { areas } = this.#painter.ground;
    const grounds = this.#scene.targets.filter(({ at, kind }) => at in areas && (kind || !this.#counterAt(at)));
    const focused = this.#drawing.contains(document.activeElement) && document.activeElement.dataset.at;
    this.#fill({
      ...this.#painter.layers(this.#scene, this.#detail),
      counters: this.#counters.map((counter) => this.#counter(counter)),
      targets: grounds.map((target) => this.#area(target, areas[target.at])),
    });
    if (focused) (this.#drawing.querySelector(`[data-at="${focused}"][tabindex]`) ?? this.#drawing).focus();
  }

  #counter(counter) {
    const { place, kind, at, words } = counter;
    const [target, isSelected] = [this.#targetAt(place), place === this.#scene.selected];
    const isButton = Boolean(target && !target.kind);
    const attributes = {
      class: classes("counter", kind, isSelected && "selected"),
      transform: `translate(${at})`,
      "data-at": place,
      role: isButton ? "button" : "img",
      tabindex: isButton && 0,
    };
    const drawn = this.#painter.drawCounter(counter, { target, isSelected }, this.#detail);
    counter.element = svg("g", attributes, svg("title", {}, words), drawn);
    return counter.element;
  }

  // It lies over the counters, to take their taps too.
  #area({ at, label, kind }, [, centre, slots]) {
    const attributes = { class: classes("target", kind), "data-at": at, role: "button", tabindex: 0 };
    return svg("g", attributes, svg("title", {}, label), shape(this.#painter.outline, centre, slots, { class: "area" }));
  }

  // What was hit wins; then the nearest thing that can be chosen; then the sign or hazard, or else the ground.
  #click(event) {
    if (this.#zoom.dragged) return;
    const point = this.#zoom.pointOf(event);
    const nearest = (things, pointOf, reach) =>
      things
        .map((thing) => [thing, pointOf(thing) ? gapBetween(pointOf(thing), point) : Infinity])
        .filter(([, gap]) => gap <= reach)
        .sort((a, b) => a[1] - b[1])[0]?.[0];
    const { areas, edges } = this.#painter.ground;
    const choosable = this.#scene.targets.map(({ at }) => String(at));
    const hit = event.target.closest("[data-at]")?.dataset.at;
    const meant = hit ?? nearest(choosable, (place) => this.#pointOf(place), FINGER / this.#zoom.scale);
    const edge = !meant && nearest(edges, ([, at]) => at, ON_EDGE);
    if (edge) this.#onTap(undefined, this.#painter.aboutEdge(edge[2]));
    else this.#report(meant ?? nearest(Object.keys(areas), (place) => this.#pointOf(place), IN_AREA));
  }

  #report(place) {
    this.#onTap(place, place && (this.#counterAt(place)?.about ?? this.#painter.aboutArea(place)));
  }

  #key(event) {
    const place = event.target.dataset.at;
    if (!place || (event.key !== "Enter" && event.key !== " ")) return;
    event.preventDefault();
    this.#report(place);
  }
}
