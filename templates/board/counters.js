// What stands on the boards: a legion's tag, a character's card, and the marks around them.

import { svg } from "./dom.js";
import { symbolAt } from "./symbols.js";

const box = (width, height, attributes) =>
  svg("rect", { x: -width / 2, y: -height / 2, width, height, ...attributes });
const squeezed = (width) => ({ textLength: width, lengthAdjust: "spacingAndGlyphs" });

export function legionTag({ marker, height }, { fill, ink }, ringed) {
  return [
    ringed && box(104, 43, { class: "ring", rx: 9 }),
    box(94, 33, { class: "face", fill, rx: 5 }),
    svg("text", { x: -13, fill: ink, ...squeezed(58) }, marker),
    svg("rect", { x: 22, y: -12, width: 20, height: 24, rx: 3, fill: "#fff" }),
    svg("text", { x: 32 }, height),
  ];
}

// An attacker's card is dark and square; a defender's is pale and round.
export function pieceCard({ side, name, strength, hits, slain }, colours, traits, ringed) {
  const attacks = side === "attacker";
  const fill = attacks ? "#fff" : "#000";
  const wound = [
    svg("rect", { x: -2, y: 5, width: 60, height: 30, rx: 4, fill: "#fff" }),
    svg("text", { x: 28, y: 21, fill: "#b3261e", ...squeezed(52) }, slain ? "slain" : `${hits} hit`),
  ];
  const symbols = traits.map((trait, n) => symbolAt(trait, 46 - 25 * n, 20, 1.1, { fill }));
  return [
    ringed && box(138, 96, { class: "ring", rx: attacks ? 4 : 22 }),
    box(124, 82, { class: "face", fill: attacks ? colours.dark : colours.pale, rx: attacks ? 0 : 16 }),
    svg("text", { y: -18, fill, ...(name.length > 6 && squeezed(112)) }, name),
    svg("text", { x: -30, y: 21, fill, ...(strength.length > 3 && squeezed(50)) }, strength),
    ...(hits ? wound : symbols),
    slain && svg("path", { class: "cross", d: "M-56 0 56-36" }),
  ];
}

export function pill(words, [x, y], most) {
  const width = Math.min(words.length * 12 + 4, most);
  return svg(
    "g",
    { class: "pill", transform: `translate(${x} ${y})` },
    box(width + 12, 29, { rx: 14 }),
    svg("text", width === most ? squeezed(width) : {}, words),
  );
}

// An arrow that keeps `gap` clear of the two points.
export function arrow([x1, y1], [x2, y2], gap, kind = "") {
  const length = Math.hypot(x2 - x1, y2 - y1);
  if (!length) return [];
  const d = `M${gap},0H${length - gap}m-14,-11l14,11l-14,11`;
  const transform = `translate(${x1} ${y1}) rotate(${(Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI})`;
  return ["halo", `trail ${kind}`].map((name) => svg("path", { class: name, d, transform }));
}
