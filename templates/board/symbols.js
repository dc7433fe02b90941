// Small pictures, each drawn in a square from -10 to 10.

import { svg } from "./dom.js";

const SYMBOLS = {
  lord: "M-9 7V-6l5 5 4-7 4 7 5-5V7z",
  flies: "M-9 8C-8-2-2-8 10-8 9-5 7-3 3-2H7C6 1 3 2 0 2H3C1 5-2 5-5 5z",
  shoots: "M9-9 7 1 4-2-6 8-8 6 2-4-1-7z",
  attack: "M-9-9h4L5 1l2-2 2 2-2 2 3 4-3 3-4-3-2 2-2-2 2-2-10-10z",
  danger: "M0-10 11 9h-22zM-1.5-3v6h3v-6zM-1.5 4.5v3h3v-3z",
  done: "M-9 0l3-3 4 4 8-9 3 3L-2 7z",
};

export const symbolAt = (name, x, y, scale, attributes = {}) =>
  svg("path", {
    d: SYMBOLS[name],
    "fill-rule": "evenodd",
    transform: `translate(${x} ${y}) scale(${scale})`,
    ...attributes,
  });

export const symbol = (name) =>
  svg("svg", { class: "symbol", viewBox: "-11 -11 22 22", fill: "currentColor", "aria-hidden": true }, symbolAt(name, 0, 0, 1));
