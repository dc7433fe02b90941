// The drawing's pictures as elements, for lists and buttons. The CSS variables --tile and --die size them.

import { classes, svg } from "./dom.js";
import { art, likenessOf, paintOf, shape } from "./shapes.js";

export { useArt } from "./shapes.js";

const PIPS = [[4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const framed = (kind, viewBox, label, ...children) =>
  svg("svg", { class: classes("drawn", kind), viewBox, ...(label ? { role: "img" } : { "aria-hidden": true }) },
    label && svg("title", {}, label), children);

export const symbol = (name) => framed("symbol", "0 0 20 20", "", svg("use", { href: `#icon-${name}`, width: 20, height: 20 }));

export const picture = (name) => framed("picture", "-50 -50 100 100", "", shape("likeness", [0, 0], likenessOf(name)));

export function emblem(terrain) {
  const [, , slots] = Object.values(art.masterboard.areas).find((area) => area[2].terrain === terrain);
  const ground = svg("rect", { x: -16, y: -16, width: 32, height: 32, rx: 6.4, fill: slots.colour });
  return framed("picture", "-16 -16 32 32", "", ground, shape("emblem", [0, 0], slots));
}

// A character in a seat's colour; without a name, an unknown one. A `ghost` is one that could be mustered.
// `strength` is its power and skill, or true for those that it is printed with.
export function tile(name, seat, { pale, strength, hits, slain, ghost } = {}) {
  const { power, skill } = art.characters[name] ?? {};
  const numbers = strength === true ? name && `${power}-${skill}` : strength;
  const height = strength ? 43 : 31;
  const paint = ghost ? { ink: "var(--act)" } : { ...paintOf(seat, pale), ...(!pale && { edge: "var(--tile-edge)" }) };
  const slots = { ...likenessOf(name), ...paint, strength: numbers, height, hits, many: hits > 9, slain, ghost };
  const label = [name || "Unknown", numbers, slain ? "slain" : hits && `${hits} hit${hits > 1 ? "s" : ""} taken`];
  return framed("tile", `-16 -16 32 ${height + 1}`, label.filter(Boolean).join(", "), shape("tile", [0, 0], slots));
}

export function shield({ marker, seat, height, chief }) {
  const slots = { ...art.seats[seat], ...likenessOf(chief), marker, height, chief, far: true };
  return framed("tile shield", "-27 -28 54 60", `${marker}, ${height} high`, shape("shield", [0, 0], slots));
}

// A die that hit is filled, and one that missed is hollow.
export function die(face, isHit) {
  const pip = (place) => svg("circle", { cx: 6 + 6 * (place % 3), cy: 6 + 6 * Math.floor(place / 3), r: 2.3 });
  const body = svg("rect", { x: 0.7, y: 0.7, width: 22.6, height: 22.6, rx: 5 });
  return framed(classes("die", isHit && "hit"), "0 0 24 24", "", body, ...PIPS[face - 1].map(pip));
}
