// Small things that several panels show.

import { classes, html, svg } from "../board/dom.js";
import { symbol } from "../board/pictures.js";

const PIPS = [[4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export const button = (words, click, attributes = {}) => html("button", { type: "button", click, ...attributes }, words);
// A button that makes something final. guard.js looks after these.
export const finalButton = (words, click, attributes = {}) =>
  button(words, click, { ...attributes, class: classes(attributes.class, "final") });
export const dot = (seat) => html("i", { class: "dot", "data-seat": seat });
export const heading = (words) => html("h2", {}, words);
export const paragraph = (words, kind) => words && html("p", { class: kind }, words);
export const warning = (words) => html("p", { class: "warning" }, symbol("danger"), " ", words);
export const orderText = (lines) => html("pre", {}, lines.join("\n"));

export const labelled = (label, note, icon) =>
  [html("b", {}, icon && symbol(icon), icon && " ", label), note && html("small", {}, note)];

// A die that hit is filled, and one that missed is hollow.
function die(face, needs) {
  const pip = (place) => svg("circle", { cx: 6 + 6 * (place % 3), cy: 6 + 6 * Math.floor(place / 3), r: 2.2 });
  return svg(
    "svg",
    { class: classes("die", face >= needs && "hit"), viewBox: "0 0 24 24", "aria-hidden": true },
    svg("rect", { x: 1, y: 1, width: 22, height: 22, rx: 4 }),
    PIPS[face - 1].map(pip),
  );
}

export const toldLine = ({ text, dice = [], hits_on: needs = 7 }) =>
  [dice.length > 0 && html("span", { class: "dice" }, dice.map((face) => die(face, needs))), text];

export const message = ({ title, text }) => html("blockquote", {}, title && html("b", {}, title), html("p", {}, text));

export function receiptOf({ problem, refused = [], notes = [], answers = [] }) {
  const answer = ({ title, text }) => [heading(title), html("pre", {}, text)];
  return [
    problem && warning(problem),
    ...refused.map(warning),
    ...notes.map((note) => paragraph(note)),
    ...answers.flatMap(answer),
  ];
}
