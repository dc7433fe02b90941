// The game as adjudicator/archive/frames.py worked it out, and links to its moments.

import { byId } from "../board/dom.js";
import { patched } from "../board/facts.js";

export const replay = JSON.parse(byId("replay").textContent);
export const { steps } = replay;

// The facts after each step. A step's facts share whatever did not change with those before.
export const factsAt = [];
for (const step of steps) factsAt.push(patched(factsAt.at(-1), step.changes));

export const linesOf = (step, view) => step.lines.filter(({ seats }) => !seats || view === "all" || seats.includes(view));

// A link names a ruling or a log number, as the mails do. The view comes first, so that a link cut short keeps it.
export function linkTo(index, view) {
  const step = steps[index];
  return `#view=${view}&${step.ruling ? `ruling=${step.ruling}` : `log=${step.log}`}`;
}

// The step that shows the position at a log number.
export const stepAt = (log) => steps.findLastIndex((step) => !step.ruling && step.log <= log);

// A link that cannot be read in full opens the public view, since it may have been meant to keep secrets.
export function linked(hash) {
  const { view: name, ruling, log = "0", ...unknown } = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  const index = ruling ? steps.findLastIndex((step) => step.ruling === Number(ruling)) : stepAt(Number(log));
  const view = name === undefined ? replay.views[0] : replay.views.find((x) => x.toLowerCase() === name.toLowerCase());
  const damaged = !view || !/^\d+$/.test(ruling ?? log) || Boolean(ruling && index < 0) || Object.keys(unknown).length > 0;
  return { index: Math.max(index, 0), view: damaged && (!view || view === "all") ? "public" : view, damaged };
}
