// The masterboard or a battleland, for the replay page and the board page alike. No rule of Titan is known here:
// the caller says what stands where and what may be tapped, and hears what was.
//
// A place is a land's number, a hex's label or a legion's marker.

import { arrow, legionTag, pieceCard, pill } from "./counters.js";
import { classes, svg } from "./dom.js";
import { battlelandGround, masterboardGround } from "./ground.js";
import { symbolAt } from "./symbols.js";
import { useArt } from "./shapes.js";
import { Zoom } from "./zoom.js";

const FINGER = 26; // A tap this many pixels from the middle of something still means it, however small it is drawn.
const LEGIBLE = 0.48; // The scale below which the masterboard is panned and not shrunk.
const CLOSE = 0.7; // The scale at which a land is larger than a finger.

export class Board {
  #art;
  #onTap;
  #zoom;
  #drawing;
  #ground = svg("g", { class: "ground", "aria-hidden": true });
  #things = svg("g", {});
  #terrain;
  #points = new Map(); // The middle of each place that is drawn.
  #targets = new Map();
  #counters = [];

  constructor(frame, art, onTap) {
    [this.#art, this.#onTap] = [art, onTap];
    useArt(art);
    const listeners = { click: (event) => this.#click(event), keydown: (event) => this.#key(event) };
    this.#drawing = svg("svg", { role: "group", tabindex: 0, ...listeners }, this.#ground, this.#things);
    frame.classList.add("board");
    frame.append(this.#drawing);
    this.#zoom = new Zoom(this.#drawing);
    frame.append(this.#zoom.buttons);
  }

  // legions   [{marker, seat, land, height, holds}]
  // battle    {terrain, entry, seats: {attacker, defender}, pieces}; without it, the masterboard is shown
  // trails    [[from, to, kind]]: arrows between places
  // focus     places to outline
  // targets   [{at, label, tag, kind, symbol}]: what a tap would choose, with a word and a symbol to put on it
  // selected  the place of the counter that is picked up
  // reveal    places to bring into sight, the most wanted first
  // close     whether to come close to them
  show({ legions, battle, trails = [], focus = [], targets = [], selected, reveal = [], close = false }) {
    this.#lay(battle?.terrain);
    this.#targets = new Map(targets.map((target) => [String(target.at), target]));
    this.#counters = [];
    const areas = battle ? this.#art.hexes : this.#art.masterboard.lands;
    this.#points = new Map(Object.entries(areas).map(([place, { centre }]) => [place, centre]));
    const counters = battle ? this.#pieces(battle, selected) : this.#legions(legions, selected);
    const isDrawn = (place) => this.#points.has(String(place));
    const pointOf = (place) => this.#points.get(String(place));
    const arrows = trails
      .filter(([from, to]) => isDrawn(from) && isDrawn(to))
      .flatMap(([from, to, kind]) => arrow(pointOf(from), pointOf(to), battle ? 44 : 14, kind));
    const grounds = targets.filter(({ at, kind }) => at in areas && (kind || !this.#counters.includes(at)));
    const focused = document.activeElement?.closest("g[data-at]")?.dataset.at;
    this.#things.replaceChildren(
      ...(battle?.entry ? this.#entries(battle) : []),
      ...focus.filter((place) => place in areas).map((place) => svg("path", { class: "focus", d: areas[place].outline })),
      ...grounds.map(({ at, kind }) => svg("path", { class: classes("lit", kind), d: areas[at].outline })),
      ...(battle ? [...counters, ...arrows] : [...arrows, ...counters]),
      ...grounds.map((target) => this.#area(target, areas[target.at], Boolean(battle))),
    );
    if (focused) (this.#things.querySelector(`[data-at="${focused}"][tabindex]`) ?? this.#drawing).focus();
    this.#zoom.reveal(reveal.filter(isDrawn).map(pointOf), close && !battle ? CLOSE : 0);
  }

  wordsFor(place) {
    return this.#things.querySelector(`[data-at="${place}"] title`)?.textContent ?? "";
  }

  #lay(terrain = "") {
    if (terrain === this.#terrain) return;
    this.#terrain = terrain;
    const { masterboard, battle_size: size } = this.#art;
    this.#ground.replaceChildren(...(terrain ? battlelandGround(this.#art, terrain) : masterboardGround(masterboard)));
    this.#drawing.id = terrain ? "battleland" : "masterboard";
    this.#drawing.setAttribute("aria-label", terrain ? `The ${terrain} battleland` : "The masterboard");
    this.#zoom.open(terrain ? size : masterboard.size, terrain ? 0 : LEGIBLE);
  }

  #legions(legions, selected) {
    const rows = {};
    return legions.map((legion) => {
      const { marker, seat, land, holds } = legion;
      const { slots, terrain } = this.#art.masterboard.lands[land];
      rows[land] = (rows[land] ?? -1) + 1;
      this.#points.set(marker, slots[Math.min(rows[land], slots.length - 1)]);
      const words = `${seat}'s ${marker} in ${terrain} ${land}: ${holds}`;
      const draw = (ringed) => legionTag(legion, this.#art.seats[seat], ringed);
      return this.#counter(marker, "legion", words, selected, draw);
    });
  }

  #pieces(battle, selected) {
    return battle.pieces.filter((piece) => piece.hex).map((piece) => {
      const { side, name, strength, hex, hits, slain } = piece;
      const seat = battle.seats[side];
      const state = slain ? ", slain" : hits ? `, ${hits} hit${hits > 1 ? "s" : ""} taken` : "";
      const words = `${seat}'s ${name} (${strength}) at ${hex}${state}`;
      const draw = (ringed) => pieceCard(piece, this.#art.seats[seat], this.#art.traits[name], ringed);
      return this.#counter(hex, classes("piece", slain && "slain"), words, selected, draw);
    });
  }

  #counter(place, kind, words, selected, draw) {
    const target = this.#targets.get(place);
    const isButton = Boolean(target && !target.kind);
    this.#counters.push(place);
    return svg(
      "g",
      {
        class: classes("counter", kind, place === selected && "selected"),
        transform: `translate(${this.#points.get(place)})`,
        "data-at": place,
        role: isButton ? "button" : "img",
        tabindex: isButton && 0,
      },
      svg("title", {}, words),
      draw(isButton || place === selected),
    );
  }

  #entries(battle) {
    return Object.entries(this.#art.entries[battle.entry]).map(([side, d]) =>
      svg("path", { class: "entry", d, fill: this.#art.seats[battle.seats[side]].fill }));
  }

  // It lies over the counters, to take their taps too.
  #area({ at, label, tag, kind, symbol: icon }, area, isHex) {
    const [x, y] = area.centre;
    const isTaken = kind === "hostile";
    const tagAt = isHex ? [x, y + (isTaken ? 56 : 0)] : isTaken ? area.slots[1] : area.terrain_at;
    const iconAt = isHex ? [x + 44, y - 44] : area.slots[2];
    return svg(
      "g",
      { class: classes("target", kind), "data-at": at, role: "button", tabindex: 0 },
      svg("title", {}, label),
      svg("path", { class: "area", d: area.outline }),
      tag && pill(tag, tagAt, isHex ? 130 : 88),
      icon && symbolAt(icon, ...iconAt, 1.4, { class: "badge" }),
    );
  }

  // What was hit wins if it can be chosen; then the nearest thing that can; then whatever was hit or is near.
  #click(event) {
    if (this.#zoom.dragged) return;
    const hit = event.target.closest("[data-at]")?.dataset.at;
    const [x, y] = this.#zoom.pointOf(event);
    const gap = (place) => Math.hypot(this.#points.get(place)[0] - x, this.#points.get(place)[1] - y);
    const nearest = (places) =>
      places
        .filter((place) => this.#points.has(place) && gap(place) * this.#zoom.scale <= FINGER)
        .sort((a, b) => gap(a) - gap(b))[0];
    this.#onTap(this.#targets.has(hit) ? hit : (nearest([...this.#targets.keys()]) ?? hit ?? nearest(this.#counters)));
  }

  #key(event) {
    const place = event.target.dataset.at;
    if (!place || (event.key !== "Enter" && event.key !== " ")) return;
    event.preventDefault();
    this.#onTap(place);
  }
}
