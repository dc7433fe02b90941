// A link to the next game that waits for this person.

import { html } from "../board/dom.js";

// The paragraph stays hidden until the judge has named a game. Without an answer, "My games" still leads there.
export function nextGame() {
  const paragraph = html("p", { id: "next-game", hidden: "" });
  const show = ([name, ...others]) => {
    if (!name) return;
    const more = others.length ? ` (and ${others.length} more)` : "";
    paragraph.append(html("a", { href: `../${name}/` }, `Your move in ${name}${more} →`));
    paragraph.hidden = false;
  };
  fetch("next")
    .then((response) => (response.ok ? response.json() : []))
    .then(show, () => {});
  return paragraph;
}
