// Pieces of news as pictures: a line for a turn or a battle, and a strike with its dice.

import { classes, html } from "../board/dom.js";
import { die, symbol, tile } from "../board/pictures.js";

const MOST_BESIDE = 6; // More pictures than this go under a line's words.
const MOST_IN_ONE_COLUMN = 4;
const MANY_DICE = 14; // More are drawn smaller. A carry takes the room of four.

const tileOf = ({ name, seat, is_defender: pale, is_slain: slain }) => tile(name, seat, { pale, slain });

// The dice are sorted, so that the hits come first.
export function strikeRow({ log, text, striker, victim, hits, dice = [], needs, carries = [] }) {
  const thrown = [...dice].sort((a, b) => b - a).map((face) => die(face, face >= needs));
  const carried = (carry) => html("span", { class: "carried" }, tileOf(carry.victim), `+${carry.hits}`);
  const isMany = dice.length + 4 * carries.length > MANY_DICE;
  const words = [text, ...carries.map((carry) => carry.text)].join(" ");
  return html("span", { class: "strike", role: "img", "aria-label": words, title: words, "data-log": log },
    tileOf(striker), html("span", { class: "at" }), tileOf(victim),
    html("span", { class: "needs" }, needs && `${needs}+`),
    html("span", { class: classes("thrown", isMany && "many") }, needs ? thrown : "carried"),
    html("b", { class: classes("hits", victim.is_slain && "slain") },
      html("data", { value: hits }, hits), html("span", {}, victim.is_slain ? "slain" : hits === 1 ? " hit" : " hits")),
    carries.map(carried));
}

const isEnemy = ([{ striker }], reader) => striker.seat !== reader;

// The enemy's last volley and any after it are in sight. The earlier ones are a scroll away.
const inSight = (volleys, reader) => volleys.slice(Math.max(volleys.findLastIndex((x) => isEnemy(x, reader)), 0));
const isCrowded = (volleys) => volleys.flat().length > MOST_IN_ONE_COLUMN;

// In pixels, as news.css lays them out on a phone, where the board makes room for them.
export function heightOf(volleys, reader) {
  const shown = inSight(volleys, reader);
  return shown.reduce((sum, { length }) => sum + (isCrowded(shown) ? 24 * Math.ceil(length / 2) + 3 : 27 * length + 5), 0);
}

export function volleysOf(volleys, reader) {
  const list = (volley) => html("div", { class: classes("volley", isEnemy(volley, reader) && "enemy") }, volley.map(strikeRow));
  const kind = classes("volleys", isCrowded(inSight(volleys, reader)) && "crowded");
  const attributes = { class: kind, role: "group", "aria-label": "The last strikes" };
  return volleys.length > 0 && html("div", { ...attributes, tabindex: 0 }, html("div", {}, volleys.map(list)));
}

export function summaryOf({ kind, summary: { seat, die: face, title, text, characters = [] } }, reader) {
  const you = /^[A-Z]/.test(title) ? "Your" : "You"; // A title begins with a legion's code, or with a verb.
  const sign = face ? die(face) : kind !== "turn" && symbol(kind === "other" ? "news" : "attack");
  return [
    html("span", { class: "sign" }, sign),
    html("span", { class: "words" },
      html("span", {}, seat && html("b", {}, seat === reader ? you : seat, " "), title),
      text && html("small", {}, text)),
    characters.length > 0
      && html("span", { class: classes("pictures", characters.length > MOST_BESIDE && "many") }, characters.map(tileOf)),
  ];
}

export function pressOf({ label, messages }) {
  const { sender, text } = messages.at(-1);
  return [
    html("span", { class: "sign", "aria-hidden": true }, "✉"),
    html("span", { class: "words" },
      html("span", {}, html("b", {}, sender), label === "Everybody" ? " wrote to everybody " : " wrote to you "),
      html("small", {}, text)),
  ];
}

export const lineOf = ({ text, die: face, character, strike }) =>
  [face && die(face), character && tileOf(character), strike && strikeRow(strike), html("span", { class: "text" }, text)];
