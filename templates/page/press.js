// Press: one conversation at a time, with a box for the next message in it.

import { classes, html } from "../board/dom.js";
import { button, finalButton, paragraph } from "./parts.js";

function openConversation({ look, reader }) {
  return look.conversations.find(({ label }) => label === reader) ?? look.conversations[0];
}

export function pressPanel(page) {
  const open = openConversation(page);
  const chooser = (conversation) => {
    const { label, is_unanswered: isUnanswered, unsent } = conversation;
    const hasDraft = unsent && page.words[unsent.name].box.value;
    return button([label, isUnanswered && " ✉", hasDraft && " ✎"], () => page.openConversation(label), {
      id: `with-${label}`,
      "aria-label": [label, isUnanswered && "unanswered", hasDraft && "with a draft"].filter(Boolean).join(", "),
      "aria-pressed": String(conversation === open),
    });
  };
  const said = ({ title, text, is_own: isOwn }) =>
    html("li", { class: classes("said", isOwn && "own") }, html("small", {}, title), html("p", {}, text));
  const words = open.unsent && page.words[open.unsent.name];
  return [
    html("div", { id: "readers", role: "group", "aria-label": "Conversation" }, page.look.conversations.map(chooser)),
    // The list is laid out from its end, so that it opens at the latest message.
    html("div", { id: "thread", tabindex: 0, role: "log", "aria-label": `Press with ${open.label}` },
      open.messages.length ? html("ol", {}, open.messages.map(said)) : paragraph("Nothing has been said here yet.", "quiet")),
    words?.box,
    words?.status,
  ];
}

export function pressBar(page) {
  const { label, unsent } = openConversation(page);
  if (!unsent) return [];
  return [
    html("div", { id: "outcome" }, html("p", { id: "final" }, "Press cannot be taken back.")),
    finalButton(`Send to ${label}`, () => page.sendWords(page.words[unsent.name]), { id: "send-press", class: "main" }),
  ];
}
