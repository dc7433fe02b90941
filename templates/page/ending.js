// The end of the game, or of the reader's part in it, over the last position.

import { html } from "../board/dom.js";
import { tile } from "../board/pictures.js";
import { button, paragraph } from "./parts.js";

export const replayLink = ({ has_replay: hasReplay }) =>
  hasReplay && html("a", { class: "replay", href: "replay/index.html" }, "Replay the game");

export function endingOf(ending, { close, watch }) {
  const { title, mood, seats, lines } = ending;
  const slain = mood === "slain";
  const titans = seats.map((seat) => tile("Titan", seat, { slain, pale: slain }));
  return html("div", { id: "ending", class: mood, "data-seat": seats[0], role: "status" },
    titans.length > 0 && html("div", { class: "titans", "aria-hidden": true }, titans),
    html("h2", {}, title),
    html("div", { class: "why" }, lines.map((line) => paragraph(line.replaceAll(/(?<place>[:,] \d\.) /g, "$<place>\u00a0")))),
    html("div", { class: "ways" },
      replayLink(ending) || (watch && button("Watch it again", watch, { class: "replays replay" })),
      button("See the board", close, { id: "close-ending" })));
}
