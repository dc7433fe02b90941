// What a scene puts on the masterboard.

import { art, likenessOf, shape } from "./shapes.js";
import { arrowhead, stroke, toward, trailsIn } from "./trails.js";

const SIGN_MEANINGS = { triple: "Way on", arrow: "A way on", arch: "May start this way", block: "Must start this way" };

export class Masterboard {
  id = "masterboard";
  label = "The masterboard";
  outline = "land-outline";
  legible = 0.465; // The scale below which text would be under 10 pixels, so that the board is panned and not shrunk.
  close = 0.72; // The scale at which a land is larger than a finger.
  ground = art.masterboard;

  detailAt(scale) {
    return { far: scale < 0.68, named: scale >= 0.92 };
  }

  aboutArea(land) {
    return { kind: "land", land, terrain: this.ground.lands[land].terrain };
  }

  aboutEdge({ sign, land, to }) {
    return { kind: "sign", sign, land, to };
  }

  // Legions that share a land stand side by side. Lower ones come later, so that no shield hides a marker.
  counters({ legions }) {
    return legions.map((legion) => {
      const { marker, seat, land, holds, isPartner } = legion;
      const [, [x, y], { tip, terrain }] = this.ground.areas[land];
      const here = legions.filter((other) => other.land === land);
      return {
        place: marker,
        key: marker,
        kind: "legion",
        at: [x + (here.indexOf(legion) - (here.length - 1) / 2) * 48, y - 1 + (here.length > 1 ? -4 : 1) * tip],
        words: `${seat}'s ${marker} in ${terrain} ${land}: ${holds}${isPartner ? " (partner)" : ""}`,
        about: { kind: "legion", marker, land: String(land) },
        legion,
      };
    }).sort((a, b) => a.at[1] - b.at[1]);
  }

  drawCounter({ legion }, { target, isSelected }, detail) {
    const hasMoved = (legion.isOwn && legion.moved) || target?.symbol === "done";
    const ring = isSelected ? "var(--ink)" : target && !hasMoved && "var(--pick)";
    const badge = hasMoved ? "done" : legion.isPartner && "partner";
    const slots = { ...legion, ...art.seats[legion.seat], ...likenessOf(legion.chief), ...detail, ring, badge };
    return shape("shield", [0, 0], slots, { transform: `scale(${detail.named ? 0.88 : 1})` });
  }

  layers(scene, detail) {
    const { legions, targets, selected, focus } = scene;
    const { areas } = this.ground;
    const at = (land) => areas[land][1];
    const inLand = (name, land, slots, attributes) =>
      shape(name, at(land), { ...areas[land][2], ...detail, ...slots }, attributes);
    const taken = new Set(legions.map(({ land }) => String(land)));
    const reached = targets.filter((target) => target.at in areas);
    // A teleport reaches too many lands to mark, so the others are dimmed.
    const ends = reached.filter(({ kind }) => kind !== "teleport");
    const isTeleport = ends.length < reached.length;
    const start = legions.find(({ marker }) => marker === selected)?.land;
    const lit = new Set([...ends.map((end) => end.at), start].filter(Boolean).map(String));
    const routes = ends.filter(({ route }) => route?.length > 1).map(({ route }) => route.map(String));
    const trails = trailsIn(scene, areas).filter(({ path }) => path.length > 1);
    const crossed = new Set(trails.flatMap(({ path }) => path));
    const stops = new Map([
      ...trails.map(({ path, colour }) => [path[0], colour]),
      ...routes.flatMap((route) => route.slice(1, -1).map((land) => [land, "var(--pick)"])),
    ].filter(([land]) => !taken.has(land) && !lit.has(land)));
    const outOfReach = (land) => isTeleport && !lit.has(land) && !stops.has(land) && !reached.some((x) => String(x.at) === land);
    const lands = Object.keys(areas);
    const label = (land) => {
      const halo = crossed.has(land) ? areas[land][2].colour : "none";
      return !taken.has(land) && !lit.has(land) && !stops.has(land) && inLand("land-label", land, { halo });
    };
    const number = (land) =>
      inLand("land-number", land, lit.has(land) ? { colour: "var(--pick)", ink: "var(--onact)" } : { ink: "var(--ink)" });
    const stop = ([land, colour]) => inLand("stop", land, { colour, width: 12 + 8 * land.length, half: 6 + 4 * land.length });
    const inside = ({ at: land, muster }) => {
      if (taken.has(String(land))) return false;
      return muster ? inLand("muster", land, likenessOf(muster)) : inLand("emblem", land, {}, { class: "on-pick" });
    };
    const badge = ({ at: land, kind, symbol }) => {
      const [x, y] = at(land);
      if (kind === "hostile") return shape("badge", [x + 23, y + 15], { icon: "attack", colour: "#b3261e" });
      return symbol === "danger" && shape("warning", [x + 28, y - 16 * areas[land][2].tip]);
    };
    return {
      beneath: detail.named ? this.#key() : [],
      lit: [...lit].map((land) => inLand(this.outline, land, {}, { class: "lit" })),
      under: [
        ...trails.flatMap((trail) => this.#trail(trail)),
        ...lands.map(label),
        ...lands.filter(outOfReach).map((land) => inLand(this.outline, land, {}, { class: "dimmed" })),
        ...focus.filter((land) => land in areas).map((land) => inLand(this.outline, land, {}, { class: "focus" })),
        ...routes.map((route) => stroke(`M${route.map(at).join("L")}`, "var(--pick)", 5.5)),
        ...[...stops].map(stop),
        ...ends.map(inside),
        ...[...new Set([...taken, ...lit])].map(number),
      ],
      over: ends.map(badge),
    };
  }

  #trail({ kind, colour, points }) {
    const [before, end] = points.slice(-2);
    const head = toward(end, before, 33);
    const line = stroke(`M${[...points.slice(0, -1), head].join("L")}`, colour, 4.5, kind === "teleport");
    return [line, arrowhead(head, before, colour, 1.15)];
  }

  #key() {
    return Object.entries(SIGN_MEANINGS).flatMap(([sign, words], n) => {
      const y = this.ground.size[1] - 72 + 18 * n;
      return [shape("sign", [24, y + 2], { sign, turn: 0 }), shape("words", [48, y], { words })];
    });
  }
}
