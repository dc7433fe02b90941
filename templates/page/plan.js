// Next turn's plan: its splits, and then its moves for each roll.

import { html } from "../board/dom.js";
import { symbol } from "../board/symbols.js";
import { button, paragraph } from "./parts.js";

const ROLLS = [1, 2, 3, 4, 5, 6];

export function planPanel(page) {
  const { look, planner } = page;
  const { planned_rolls: covered = [] } = planner.answer;
  const choose = (roll) => {
    page.roll = roll;
    page.redraft();
  };
  const tab = (roll) =>
    button(roll ? [`${roll}`, covered.includes(roll) && symbol("done")] : "Splits", () => choose(roll), {
      id: `roll-${roll}`,
      "aria-label": roll ? `If you roll ${roll}${covered.includes(roll) ? ", planned" : ""}` : false,
      "aria-pressed": String(roll === page.roll),
    });
  const clear = () => {
    planner.draft.edit([]);
    page.redraft();
  };
  return [
    html("div", { id: "rolls", role: "group", "aria-label": "Part of the plan" }, [0, ...ROLLS].map(tab)),
    look.has_plan && paragraph("A plan is on file. Sending this one replaces it.", "quiet"),
    ...planner.choices(),
    html("div", { class: "row" },
      look.hints && button("Suggest a plan", () => page.suggestPlan(), { id: "suggest" }),
      button("Clear", clear, { id: "clear", disabled: !planner.draft.lines.length }),
      look.has_plan && button("Cancel the plan", () => page.sendText({ lines: ["cancel plan"] }), { id: "cancel-plan" })),
    ...planner.lines(),
  ];
}
