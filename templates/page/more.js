// Standing orders, and any order that is typed.

import { html } from "../board/dom.js";
import { button, finalButton, heading, labelled, message, orderText, paragraph } from "./parts.js";

function standingOrders(page) {
  const row = ({ label, note, on, order }, n) =>
    finalButton(labelled(`${label}: ${on ? "on" : "off"}`, note, on && "done"), () => page.sendOrder(order), {
      id: `switch-${n}`,
      class: "choice wide",
      role: "switch",
      "aria-checked": String(Boolean(on)),
    });
  const when = page.look.asked && paragraph("A switch makes nothing final: the open decision waits for your Send.", "quiet");
  return page.look.switches.length
    ? [heading("Standing orders"), when, html("div", { class: "choices" }, page.look.switches.map(row))]
    : [];
}

function typing(page) {
  const { typed } = page.words;
  return [
    heading("Type any order"),
    typed.box,
    typed.status,
    html("div", { class: "row" },
      button("Add to the draft", () => page.addTyped(), { id: "add-typed" }),
      finalButton("Send now", () => page.sendWords(typed), { id: "send-typed" })),
  ];
}

export function morePanel(page) {
  const { orders_in_force: ahead, memo } = page.look;
  return [
    ...typing(page),
    ...standingOrders(page),
    ...(ahead.length ? [heading("In force"), orderText(ahead)] : []),
    ...(memo ? [heading("Your memo"), message({ text: memo })] : []),
    heading("Keys"),
    paragraph("Tab and Enter choose. Esc goes back, U undoes, and 1 to 7 open the panels. In News, ← and → step. "
      + "On the board, + and − zoom, 0 shows all of it, and the arrows pan.", "quiet"),
  ];
}
