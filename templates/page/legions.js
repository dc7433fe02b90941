// The seats, and all that the reader knows of each legion.

import { html } from "../board/dom.js";
import { button, dot, paragraph } from "./parts.js";
import { legionRow } from "./rows.js";

export function legionsPanel({ look, art, mover: { answer } }, pointOut) {
  const { legions } = answer.facts;
  const row = (marker) =>
    button(legionRow(art, answer, marker), () => pointOut(marker), { id: `legion-${marker}`, class: "legion-row" });
  const seat = ({ name, person, summary, pools }) => [
    html("h2", {}, dot(name), name, person && html("bdi", {}, ` (${person})`), html("small", {}, ` ${summary}`)),
    html("div", {}, Object.keys(legions).sort().filter((marker) => legions[marker].seat === name).map(row)),
    ...pools.map((pool) => paragraph(pool, "quiet")),
  ];
  return look.seats.flatMap(seat);
}
