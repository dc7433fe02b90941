// Draws a menu's choices: adjudicator/web/menus/model.py says what is in one. chooser.js says what a tap does.

import { classes, html } from "../board/dom.js";
import { picture, symbol } from "../board/pictures.js";
import { button } from "./parts.js";
import { counter, row } from "./rows.js";

const nameOf = ({ label, note }) => (note ? `${label}. ${note}` : label);

export function card(choice, choose, attributes = {}) {
  const { label, note = "", brief, counters = [], muster, symbol: icon, form, kind } = choice;
  const named = { "aria-label": nameOf(choice), ...attributes };
  const tick = ["done", "chosen"].includes(icon) && symbol("done");
  if (form === "legion") return button(row(brief, counters, tick), choose, { class: classes("legion-row", icon), ...named });
  if (form === "piece") {
    return button([counter(counters[0]), html("small", {}, brief, tick)], choose, { class: classes("piece", icon), ...named });
  }
  if (form === "line") {
    const parts = [symbol("danger"), html("b", {}, `${label}:`), html("span", {}, note), "›"];
    return button(parts, choose, { class: "one-line", ...named });
  }
  // What a move shows and what it risks run under the land's picture, where they have room.
  const [shows, risk] = brief && !choice.in_bar ? brief.slice(2) : [];
  const under = [shows && html("small", {}, shows), risk && html("small", { class: "risk" }, risk)].filter(Boolean);
  const [title, ...lines] = (brief?.slice(0, under.length ? 2 : undefined) ?? [label, note]).filter(Boolean);
  const sign = ["attack", "shoots"].includes(icon) && symbol(icon);
  const image = counters.length ? counter(counters[0]) : muster ? picture(muster) : sign;
  const size = brief ? "brief" : note.length > 45 ? "wide" : !note && label.length < 4 && "small";
  const small = lines.map((line) => html("small", {}, line));
  const words = html("span", { class: "words" }, html("b", {}, title, tick && " ", tick), small);
  const looks = classes("choice", form, size, icon, kind === "hostile" && kind);
  return button([image, words, ...under], choose,
    { class: looks, "data-way-in": choice.side, title: brief ? note : false, ...named });
}

// The legion or card that is open. A tap on its name goes back.
export function opened({ brief, label, counters = [], form }, back) {
  const [who, tiles] = row(form === "legion" ? brief : [label], counters);
  return html("div", { class: "legion-row" },
    button(["‹", who], back, { id: "close", "aria-label": `Back from ${label}` }), tiles);
}

// Characters are in two rows, and a tap moves one to the other row.
export function picks({ items, cards, counters, rows, musters }, ticked, toggle) {
  const attributes = (n) => ({ id: `pick-${n}`, "aria-pressed": String(ticked.has(n)) });
  if (!counters) {
    const item = (each, n) => card({ ...each, symbol: ticked.has(n) && "chosen" }, () => toggle(n), attributes(n));
    return html("div", { id: "choices", class: "choices" }, cards.map(item));
  }
  const bits = [...ticked].reduce((sum, n) => sum + 2 ** n, 0);
  const title = (words, set) => {
    const recruit = (name) => html("span", { "data-character": name, role: "img", "aria-label": name }, picture(name));
    const could = musters?.[set]?.map(recruit);
    return html("p", {}, html("b", {}, words),
      could && html("span", { class: "could" }, could.length ? "could muster " : "no muster in reach", could));
  };
  const item = (each, n) => {
    const tile = button(counter(each), () => toggle(n), attributes(n));
    tile.style.gridColumn = n + 1;
    return tile;
  };
  return html("div", { id: "choices", class: "halves" },
    title(rows[0], 2 ** items.length - 1 - bits), title(rows[1], bits), counters.map(item));
}
