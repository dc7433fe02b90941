// Small things that several panels show.

import { classes, html } from "../board/dom.js";
import { symbol } from "../board/pictures.js";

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
