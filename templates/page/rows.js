// Characters and legions as rows of counters: Counter in adjudicator/web/menus/model.py.

import { html } from "../board/dom.js";
import { tile } from "../board/pictures.js";

// screen.js explains a character whose counter is tapped, unless the counter is part of a button.
export const counter = ({ name, seat, ...looks }) => html("span", { "data-character": name }, tile(name, seat, looks));

export const row = ([first, second], counters, icon) => [
  html("span", { class: "who" }, html("b", {}, first, icon && " ", icon), html("small", {}, second)),
  html("span", { class: "counters" }, counters.map(counter)),
];

// `answer` is the judge's word on a draft, which has what the reader knows of each legion.
export function legionRow(art, answer, marker) {
  const { land } = answer.facts.legions[marker];
  return row([marker, `${art.masterboard.lands[land].terrain} ${land}`], answer.legions[marker]);
}

export const shownLegion = (art, answer, marker) => html("div", { class: "legion-row" }, legionRow(art, answer, marker));
