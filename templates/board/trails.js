// The marks of moves and strikes: teal for the reader's draft, and amber for what has just happened.

import { shape } from "./shapes.js";

export const gapBetween = ([x1, y1], [x2, y2]) => Math.hypot(x2 - x1, y2 - y1);
export const headingOf = ([x1, y1], [x2, y2]) => (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;

// The point that is so far from `a` towards `b`, and so far to the right of that line.
export function toward(a, b, ahead, aside = 0) {
  const [dx, dy] = [0, 1].map((axis) => (b[axis] - a[axis]) / (gapBetween(a, b) || 1));
  return [a[0] + dx * ahead - dy * aside, a[1] + dy * ahead + dx * aside];
}

// Each trail of a scene whose places are all on this board, with its colour and its points.
export function trailsIn({ trails = [], last = [] }, areas) {
  const coloured = (colour) => (trail) => ({ kind: "move", colour, ...(Array.isArray(trail) ? { path: trail } : trail) });
  return [...last.map(coloured("var(--last)")), ...trails.map(coloured("var(--pick)"))]
    .map((trail) => ({ ...trail, path: trail.path.filter(Boolean).map(String) }))
    .filter(({ path }) => path.length && path.every((place) => place in areas))
    .map((trail) => ({ ...trail, points: trail.path.map((place) => areas[place][1]) }));
}

export function stroke(path, colour, width, isDotted = false) {
  const dots = isDotted ? { dashes: `.1 ${width * 2}`, casing: "#2b1a00" } : { dashes: "none", casing: "var(--gutter)" };
  return shape("trail", [0, 0], { path, colour, inner: width, outer: width * 1.55, ...dots }, { class: "trail" });
}

export const arrowhead = (at, from, colour, size = 1) =>
  shape("arrowhead", at, { colour, turn: headingOf(from, at) }, { class: "trail", transform: `translate(${at}) scale(${size})` });
