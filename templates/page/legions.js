// The scores, and all that the reader knows of each legion.

import { chip, html } from "../board/dom.js";
import { button, heading, labelled, paragraph } from "./parts.js";

export function legionsPanel({ look, art }, legions, pointOut) {
  const row = ({ marker, land, holds }) =>
    button(labelled(`${marker} in ${art.masterboard.lands[land].terrain} ${land}`, holds), () => pointOut(marker), {
      id: `legion-${marker}`,
      class: "choice wide",
    });
  const seat = ({ name, person, summary, pools }) => [
    html("h2", {}, chip(name, art.seats[name]), person && html("bdi", {}, ` (${person})`), ` ${summary}`),
    html("div", { class: "choices" }, legions.filter((legion) => legion.seat === name).map(row)),
    ...pools.map((pool) => paragraph(pool, "quiet")),
  ];
  return [
    html("p", { id: "scores" }, look.seats.map(({ name, score }) => html("span", {}, chip(name, art.seats[name]), ` ${score}`))),
    ...look.seats.flatMap(seat),
    heading("Left in the supply"),
    paragraph(look.supply, "quiet"),
  ];
}
