// What a scene puts on a battleland.

import { classes } from "./dom.js";
import { art, likenessOf, paintOf, shape } from "./shapes.js";
import { arrowhead, gapBetween, stroke, toward, trailsIn } from "./trails.js";

const COUNTER = 26; // Its radius.
const LEGIBLE = 0.72; // The least scale at which its text can be read.

export class Battleland {
  id = "battleland";
  outline = "hex-outline";
  close = 0;

  // One with no characters on it is shown whole, however small, and then names only the hexes that can be chosen.
  constructor(terrain, isEmpty) {
    this.legible = isEmpty ? 0 : LEGIBLE;
    this.label = `The ${terrain} battleland`;
    this.ground = art.battlelands[terrain];
  }

  detailAt(scale) {
    return { far: scale < 0.955, isTiny: !this.legible && scale < LEGIBLE };
  }

  aboutArea(hex) {
    const { ground, level } = this.ground.areas[hex][2];
    return { kind: "hex", hex, ground, level };
  }

  aboutEdge({ edge, top, foot }) {
    return { kind: "edge", edge, top, foot };
  }

  counters({ battle }) {
    return battle.pieces.filter((piece) => piece.hex).map((piece) => {
      const { side, name, strength, hex, hits, slain } = piece;
      const seat = battle.seats[side];
      const state = slain ? ", slain" : hits ? `, ${hits} hit${hits > 1 ? "s" : ""} taken` : "";
      return {
        place: hex,
        key: `${side} ${name} ${hex}`,
        kind: classes("piece", slain && "slain"),
        at: this.ground.areas[hex][1],
        words: `${seat}'s ${name} (${strength}) at ${hex}${state}`,
        about: { ...this.aboutArea(hex), kind: "piece", name, side },
        piece,
        seat,
      };
    });
  }

  drawCounter({ piece: { side, name, strength, hits, slain }, seat }, { target, isSelected }, detail) {
    const isDone = target?.symbol === "done";
    const icon = target?.kind === "hostile" ? "attack" : isDone && "done";
    const ring = target && !isDone && !isSelected && "var(--pick)";
    const harm = { hits, many: hits > 9, slain };
    const looks = { ...paintOf(seat, side === "defender"), ...likenessOf(name), shoots: art.characters[name].shoots };
    return shape("counter", [0, 0], { ...looks, ...detail, ...harm, strength, ring, icon, colour: "#0d7f8c" });
  }

  layers(scene, detail) {
    const { battle, targets, selected, focus } = scene;
    const { areas } = this.ground;
    const inHex = (name, hex, attributes) => shape(name, areas[hex][1], {}, attributes);
    const taken = new Set(battle.pieces.map(({ hex }) => hex).filter(Boolean));
    const open = targets.filter(({ at }) => at in areas && !taken.has(at));
    const trails = trailsIn(scene, areas);
    const moves = trails.filter(({ kind }) => kind === "move");
    const blows = trails.filter(({ kind, path }) => kind !== "move" && path.length > 1);
    const vacated = moves.filter(({ path }) => path.length > 1 && !taken.has(path[0]));
    const ghosts = new Map(vacated.map((move) => [move.path[0], move]));
    const label = ([hex, [, [x, y], slots]]) => {
      const isOpen = open.some(({ at }) => at === hex);
      if (taken.has(hex) || (detail.isTiny && !isOpen)) return false;
      const plate = !isOpen || slots.ground !== "plain";
      const enlarged = { transform: `translate(${x} ${y}) scale(1.8)` };
      if (detail.isTiny) return shape("hex-label", [x, y], { ...slots, ...detail, plate }, enlarged);
      return shape("hex-label", [ghosts.has(hex) ? x - 22 : x, y], { ...slots, ...detail, plate });
    };
    const ghost = ({ path, points, colour, character }) => {
      const name = character ?? battle.pieces.find(({ hex }) => hex === path.at(-1))?.name;
      return shape("ghost", points[0], { ...(name && likenessOf(name)), colour });
    };
    const badge = ({ at, symbol: icon }) => {
      const [x, y] = areas[at][1];
      return icon && shape("badge", [x, y], { icon, colour: "#0d7f8c" }, { transform: `translate(${x} ${y - 17}) scale(.72)` });
    };
    const occupied = [...taken].map((hex) => areas[hex][1]);
    return {
      beneath: detail.isTiny ? [] : this.#corners(scene, detail),
      lit: [
        ...open.map(({ at, side }) => inHex(this.outline, at, { class: "lit open", "data-way-in": side })),
        selected in areas && inHex(this.outline, selected, { class: "lit picked" }),
      ],
      under: [
        ...this.#entries(battle),
        ...focus.filter((hex) => hex in areas).map((hex) => inHex(this.outline, hex, { class: "focus" })),
        ...moves.map((move) => this.#move(move, occupied)),
        ...Object.entries(areas).map(label),
        ...[...ghosts.values()].map(ghost),
        ...open.map(badge),
      ],
      over: blows.flatMap((blow) => this.#blow(blow, blows)),
    };
  }

  // A line bows around a counter in its way. A character that came from outside is ringed.
  #move({ points, colour }, occupied) {
    const [from, to] = [points[0], points.at(-1)];
    if (points.length === 1) return shape("arrival", to, { colour }, { class: "trail" });
    const length = gapBetween(from, to);
    const isInTheWay = (point) => point !== from && point !== to && gapBetween(from, point) + gapBetween(point, to) < length + 6;
    return stroke(`M${from}Q${toward(from, to, length / 2, occupied.some(isInTheWay) ? -70 : 0)} ${to}`, colour, 3);
  }

  // Two characters that strike each other each keep to their own right.
  #blow({ kind, path, points: [from, to], colour }, blows) {
    const aside = blows.some((other) => other.path[0] === path[1] && other.path[1] === path[0]) ? 9 : 0;
    const length = gapBetween(from, to);
    const [tail, head] = [COUNTER, length - COUNTER - 6].map((ahead) => toward(from, to, ahead, aside));
    const dots = length > 70 && stroke(`M${tail}L${head}`, colour, 3.5, true);
    return [dots, arrowhead(head, tail, colour, kind === "carry" ? 0.7 : 1)];
  }

  #entries({ entry, seats }) {
    return Object.entries(art.entries[entry]?.rims ?? {}).map(([side, { path }]) =>
      shape("rim", [0, 0], { path, fill: art.seats[seats[side]].fill }, { class: "entry" }));
  }

  #corners({ battle, you }, detail) {
    const { corners } = art.entries[battle.entry ?? "bottom"];
    const inCorner = (use, name, slots, [, dy] = [0, 0]) => {
      const [[x, y], aligned] = corners[use];
      return shape(name, [x, y + dy], { ...aligned, ...detail, ...slots });
    };
    const side = ([role, seat]) => {
      const words = `${seat === you ? "You" : seat} · ${battle.legions[role]}`;
      return inCorner(role, "side", { ...paintOf(seat, role === "defender"), words, note: role });
    };
    return [
      ...Object.entries(battle.seats ?? {}).map(side),
      inCorner("round", "caption", { words: battle.when, note: battle.where }),
      ...this.ground.key.map(([name, offset, slots]) => inCorner("key", name, slots, offset)),
    ];
  }
}
