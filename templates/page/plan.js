// Next turn's plan: its splits, and then its moves for each roll.

import { html } from "../board/dom.js";
import { symbol } from "../board/pictures.js";
import { button, finalButton } from "./parts.js";

const ROLLS = [1, 2, 3, 4, 5, 6];

export function planPanel(page) {
  const { look, planner } = page;
  const { planned_rolls: covered = [], roll: open = 0, lines, status, is_sent: isSent } = planner.answer;
  const tab = (roll) =>
    button(roll ? [`${roll}`, covered.includes(roll) && symbol("done")] : "Splits", () => page.openRoll(roll), {
      id: `roll-${roll}`,
      "aria-label": roll ? `If you roll ${roll}${covered.includes(roll) ? ", planned" : ""}` : false,
      "aria-pressed": String(roll === open),
    });
  return [
    html("div", { id: "rolls", role: "group", "aria-label": "Part of the plan" }, [0, ...ROLLS].map(tab)),
    html("p", { id: "plan-status", class: isSent ? "sent" : "unsent" }, isSent && [symbol("done"), " "], status),
    ...planner.choices(),
    html("div", { class: "row" },
      look.hints && button("Suggest a plan", () => planner.edit("suggest"), { id: "suggest" }),
      button("Clear", () => planner.edit("write", []), { id: "clear", disabled: !lines.length }),
      look.has_plan && finalButton("Cancel the plan", () => page.sendOrder("cancel plan"), { id: "cancel-plan" })),
    ...planner.lines(),
  ];
}
