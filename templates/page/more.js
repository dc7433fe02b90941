// Standing orders, press, and any order that is typed.

import { html } from "../board/dom.js";
import { button, heading, labelled, message, orderText, paragraph } from "./parts.js";

function field(tag, draft, attributes) {
  const element = html(tag, { ...attributes, input: () => draft.restart("", [element.value]) });
  element.value = draft.lines[0] ?? "";
  return element;
}

function standingOrders(page) {
  const row = ({ label, note, on, order }, n) =>
    button(labelled(`${label}: ${on ? "on" : "off"}`, note, on && "done"), () => page.sendText({ lines: [order] }), {
      id: `switch-${n}`,
      class: "choice wide",
      role: "switch",
      "aria-checked": String(Boolean(on)),
    });
  return page.look.switches.length
    ? [heading("Standing orders"), html("div", { class: "choices" }, page.look.switches.map(row))]
    : [];
}

function press(page) {
  const { kept, look, drafts } = page;
  const option = ([value, words]) => html("option", { value, selected: value === kept.values.to }, words);
  const options = Object.entries(look.press_to).map(option);
  const to = html("select", { id: "press-to", change: () => kept.set({ to: to.value }) }, options);
  const text = field("textarea", drafts.press, { id: "press", rows: 3, "aria-label": "Your message" });
  const send = () => page.sendText({ press: { to: to.value, text: text.value } }, drafts.press);
  const row = html("div", { class: "row" }, html("label", {}, "To ", to), button("Send press", send, { id: "send-press" }));
  return [heading("Press"), text, row];
}

function typing(page) {
  const { drafts, look } = page;
  const plain = { autocapitalize: "off", autocorrect: "off", spellcheck: "false" };
  const text = field("textarea", drafts.typed, { id: "typed", rows: 3, "aria-label": "Orders", placeholder: "help", ...plain });
  return [
    heading("Type any order"),
    text,
    html("div", { class: "row" },
      button("Add to the draft", () => page.addTyped(), { id: "add-typed", disabled: !look.asked }),
      button("Send now", () => page.sendText({ lines: [text.value] }, drafts.typed), { id: "send-typed" })),
  ];
}

export function morePanel(page) {
  const { orders_in_force: ahead, memo } = page.look;
  return [
    ...press(page),
    ...typing(page),
    ...standingOrders(page),
    ...(ahead.length ? [heading("In force"), orderText(ahead)] : []),
    ...(memo ? [heading("Your memo"), message({ text: memo })] : []),
    heading("Keys"),
    paragraph("Tab and Enter choose. Esc goes back, U undoes, and 1 to 5 open the panels. In News, ← and → step. "
      + "On the board, + and − zoom, 0 shows all of it, and the arrows pan.", "quiet"),
    html("p", {}, html("a", { href: "../../" }, "My games")),
  ];
}
