// The story, the list of legions, the charts and the timeline's marks.

import { byId, chip, classes, html, svg } from "../board/dom.js";
import { die, tile } from "../board/pictures.js";
import { linesOf, linkTo, replay, steps } from "./film.js";

const STORY_REACH = 80; // Steps listed on each side of the present one, so that a long game costs no more.
const CHART = { width: 320, height: 96, left: 36, right: 10, top: 8, bottom: 20 };
export const DASHES = ["none", "7 3", "2 3", "9 3 2 3", "14 4", "2 2 2 7"]; // So that a seat's line is not known by colour alone.

function storyItem(index, present, view) {
  const step = steps[index];
  const lines = linesOf(step, view).map(({ text, seats }) =>
    html("p", seats ? { class: "secret", title: `Known to ${seats.join(" and ")}` } : {}, text));
  const kinds = classes(step.kind, step.abandoned && "abandoned", index > present && "later");
  if (step.abandoned && step.ruling) lines.unshift(html("p", { class: "undone" }, "Later rewound:"));
  return html(
    "li",
    { class: kinds, "aria-current": index === present && "step" },
    html(
      "a",
      { href: linkTo(index, view), tabindex: -1, title: step.abandoned && "This play was rewound" },
      html("span", { class: "log" }, step.ruling ? "" : step.log),
      html("div", {}, ...lines),
    ),
  );
}

// Only the all-seeing view looks ahead: any other has not learned what comes next.
export function drawStory(present, view) {
  const story = byId("story");
  const first = Math.max(present - STORY_REACH, 0);
  const last = view === "all" ? Math.min(present + STORY_REACH, steps.length - 1) : present;
  const more = (index, words) =>
    html("li", { class: "more" }, html("a", { href: linkTo(index, view) }, html("span", {}), words));
  const items = Array.from({ length: last - first + 1 }, (_, n) => storyItem(first + n, present, view));
  story.replaceChildren(...items);
  if (first > 0) story.prepend(more(first - 1, "Earlier…"));
  if (last < steps.length - 1) story.append(more(last + 1, "Later…"));
  const item = items[present - first];
  story.scrollTop = item.offsetTop - Math.max(story.clientHeight - item.offsetHeight, 0) * 0.6;
  const words = linesOf(steps[present], view).map((line) => line.text).join(" ");
  const { abandoned, ruling, dice = [], needs } = steps[present];
  const thrown = [...dice].sort().reverse().map((face) => die(face, face >= needs));
  byId("now").replaceChildren(...thrown, abandoned && ruling ? "Later rewound: " : "", words);
}

export function drawSides(battle) {
  byId("sides").replaceChildren(...(battle ? ["attacker", "defender"] : []).flatMap((side) => {
    const outside = battle.pieces.filter((piece) => piece.side === side && !piece.hex);
    const tiles = outside.map(({ name }) => tile(name, battle.seats[side], { pale: side === "defender" }));
    return outside.length ? [html("p", { class: "tiles" }, html("span", { class: "quiet" }, "Outside: "), tiles)] : [];
  }));
}

// "Titan, 2 Ogres, 1 unknown" as four names, of which the last is empty.
function namesIn(holds) {
  return holds.split(", ").filter((part) => part !== "nobody").flatMap((part) => {
    const [, count = 1, word] = part.match(/^(?:(\d+) )?(.*)/);
    const [name = ""] = Object.entries(replay.art.characters).find(([one, { plural }]) => word === one || word === plural) ?? [];
    return Array(Number(count)).fill(name);
  });
}

export function drawLegions(facts, legions) {
  const row = ({ marker, seat, land, holds }) =>
    html("li", { id: `legion-${marker}` },
      html("b", {}, marker),
      html("span", { class: "quiet" }, `${replay.art.masterboard.lands[land].terrain} ${land}`),
      html("span", { class: "tiles", "aria-hidden": true }, namesIn(holds).map((name) => tile(name, seat))),
      html("span", { class: "holds unseen" }, holds));
  byId("legions").replaceChildren(...replay.seats.flatMap((seat) => {
    const { score, out } = facts.seats[seat];
    const partner = replay.partners[seat].map((other) => `, partner of ${other}`);
    return [
      html("h3", {}, chip(seat, replay.art.seats[seat]), ` ${score} points`, partner, out && ", out of the game"),
      html("ul", {}, ...legions.filter((legion) => legion.seat === seat).map(row)),
    ];
  }));
}

const firstTurn = replay.totals[0].turn; // A game that was brought over may begin on any turn.
const lastTurn = Math.max(replay.totals.at(-1).turn, firstTurn + 1);
const chartSpan = CHART.width - CHART.left - CHART.right;

export function chartLine(seat, dashes, points) {
  const line = svg("polyline", { points, "stroke-dasharray": dashes }, svg("title", {}, seat));
  line.style.setProperty("--on-light", replay.art.seats[seat].deep);
  line.style.setProperty("--on-dark", replay.art.seats[seat].fill);
  return line;
}

// The least of 2, 4, 6, 8, 10, 20, 40 and so on that is no less than `most`.
function roundUp(most) {
  const unit = 2 * 10 ** Math.floor(Math.log10(Math.max(most, 2) / 2));
  return Math.ceil(Math.max(most, 1) / unit) * unit;
}

function drawChart(id, totals, isShown, turn) {
  const lines = replay.seats
    .map((seat, n) => ({ seat, dashes: DASHES[n], numbers: totals.map((total) => total[id][n]) }))
    .filter(({ seat }) => isShown(seat));
  const most = roundUp(Math.max(10, ...lines.flatMap((line) => line.numbers)));
  const floor = CHART.height - CHART.bottom;
  const x = (when) => CHART.left + (chartSpan * (Math.max(when, firstTurn) - firstTurn)) / (lastTurn - firstTurn);
  const y = (number) => floor - ((floor - CHART.top) * number) / most;
  const chart = byId(id);
  chart.setAttribute("viewBox", `0 0 ${CHART.width} ${CHART.height}`);
  chart.toggleAttribute("hidden", !lines.length);
  chart.replaceChildren(
    ...[0, most / 2, most].flatMap((number) => [
      svg("line", { x1: x(firstTurn), x2: x(lastTurn), y1: y(number), y2: y(number) }),
      svg("text", { x: x(firstTurn) - 4, y: y(number) + 4, "text-anchor": "end" }, number),
    ]),
    ...[firstTurn, Math.round((firstTurn + lastTurn) / 2), lastTurn].map((when) =>
      svg("text", { x: x(when), y: floor + 15, "text-anchor": "middle" }, when)),
    svg("line", { class: "cursor", x1: x(turn), x2: x(turn), y1: CHART.top, y2: floor }),
    ...lines.map(({ seat, dashes, numbers }) => {
      const points = numbers.map((number, n) => `${x(totals[n].turn)},${y(number)}`).join(" ");
      return chartLine(seat, dashes, points);
    }),
  );
}

export function drawCharts(facts, present, view) {
  const turn = Math.min(facts.turn, lastTurn);
  const totals = replay.totals.filter((total) => view === "all" || total.step <= present);
  const sample = (seat, n) => svg("svg", { viewBox: "0 0 30 8" }, chartLine(seat, DASHES[n], "0,4 30,4"));
  drawChart("scores", totals, () => true, turn);
  drawChart("values", totals, (seat) => view === "all" || view === seat, turn);
  byId("legend").replaceChildren(...replay.seats.map((seat, n) => html("span", {}, sample(seat, n), seat)));
  byId("values-note").textContent = view === "all" ? "" : "An army's value is known only to its own seat.";
}

// The step that ends the turn under a click on a chart.
export function chartedStep(event) {
  const { left, width } = event.currentTarget.getBoundingClientRect();
  const along = (((event.clientX - left) * CHART.width) / width - CHART.left) / chartSpan;
  const turn = firstTurn + along * (lastTurn - firstTurn);
  return (replay.totals.find((total) => total.turn >= Math.round(turn)) ?? replay.totals.at(-1)).step;
}

export function drawMarks() {
  const along = (index) => `${(100 * index) / Math.max(steps.length - 1, 1)}%`;
  const mark = (tag, index, attributes) =>
    svg(tag, { class: classes(steps[index].kind, steps[index].abandoned && "undone"), "data-step": index, ...attributes });
  const marks = { abandoned: [], battle: [], ruling: [] };
  let rewoundFrom = null;
  steps.forEach((step, index) => {
    if (step.abandoned) rewoundFrom ??= index;
    else if (rewoundFrom !== null) {
      const span = { class: "abandoned", x: along(rewoundFrom), width: along(index - rewoundFrom), y: 12, height: 32 };
      marks.abandoned.push(svg("rect", span, svg("title", {}, "Rewound play")));
      rewoundFrom = null;
    }
    if (step.kind === "battle") {
      marks.battle.push(mark("rect", index, { x: along(index), y: 26, width: 6, height: 18, transform: "translate(-3)" }));
    }
    if (step.kind === "ruling") marks.ruling.push(mark("circle", index, { cx: along(index), cy: 18, r: 6 }));
  });
  byId("marks").replaceChildren(...Object.values(marks).flat());
}

// The step of the mark nearest to a tap anywhere on the strip, which is as high as a finger.
export function markedStep({ clientX, clientY }) {
  const gap = (mark) => {
    const { x, y, width, height } = mark.getBoundingClientRect();
    return Math.hypot(x + width / 2 - clientX, (y + height / 2 - clientY) / 4);
  };
  const [nearest] = [...byId("marks").querySelectorAll("[data-step]")].sort((a, b) => gap(a) - gap(b));
  return nearest && gap(nearest) <= 30 ? Number(nearest.dataset.step) : undefined;
}
