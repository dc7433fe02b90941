// The captain's review, as adjudicator/review/model.py defines it: its chart, and its advice on the board.

import { byId, html, svg } from "../board/dom.js";
import { replay, stepAt, steps } from "./film.js";
import { chartLine, DASHES } from "./panels.js";

const review = JSON.parse(byId("review-data")?.textContent ?? "null");
const PLOT = { width: 320, height: 170, left: 38, right: 308, top: 26, bottom: 150 };
const PIN = 8.5; // The radius of a turning point's number.

// Partners share a chance, and so a line.
const teams = replay.seats
  .map((seat, n) => ({ seat, dashes: DASHES[n], name: [seat, ...replay.partners[seat]].join(" and ") }))
  .filter(({ seat }, n) => replay.partners[seat].every((partner) => replay.seats.indexOf(partner) > n));

let opened; // The costly choice that is on the board: {choice, index, button, showsPlayed}.

const percent = (chance) => `${Math.round(100 * chance)}%`;
const plotX = (n) => PLOT.left + ((PLOT.right - PLOT.left) * n) / Math.max(review.moments.length - 1, 1);
const plotY = (chance) => PLOT.bottom - (PLOT.bottom - PLOT.top) * chance;
const momentAt = (log) => Math.max(review.moments.findLastIndex((moment) => moment.log <= log), 0);

// Each stands above its swing, or beside that place if a neighbour is in the way.
function pins() {
  let free = 0;
  return review.turning_points.map(({ log }, n, all) => {
    const x = plotX(Math.min(momentAt(log - 1) + 0.5, review.moments.length - 1));
    const at = Math.min(Math.max(x, free), PLOT.width - PIN - (2 * PIN + 1) * (all.length - 1 - n));
    free = at + 2 * PIN + 1;
    return svg("g", { class: "pin", "data-turning": n },
      svg("line", { x1: at, y1: 2 * PIN, x2: x, y2: PLOT.top }),
      svg("line", { x1: x, y1: PLOT.top, x2: x, y2: PLOT.bottom }),
      svg("circle", { cx: at, cy: PIN + 1, r: PIN }),
      svg("text", { x: at, y: PIN + 5, "text-anchor": "middle" }, n + 1));
  });
}

function drawChances() {
  const { moments } = review;
  const turns = [...new Set(moments.map(({ turn }) => turn))];
  const labelled = turns.filter((_, n) => n % Math.ceil(turns.length / 6) === 0);
  const points = (seat) => moments.map(({ chances }, n) => `${plotX(n)},${plotY(chances[seat])}`).join(" ");
  byId("chances").setAttribute("viewBox", `0 0 ${PLOT.width} ${PLOT.height}`);
  byId("chances").replaceChildren(
    ...[0, 0.5, 1].flatMap((chance) => [
      svg("line", { x1: PLOT.left, x2: PLOT.right, y1: plotY(chance), y2: plotY(chance) }),
      svg("text", { x: PLOT.left - 4, y: plotY(chance) + 4, "text-anchor": "end" }, percent(chance)),
    ]),
    ...labelled.map((turn) => {
      const x = plotX(moments.findIndex((moment) => moment.turn === turn));
      return svg("text", { x, y: PLOT.bottom + 15, "text-anchor": "middle" }, turn);
    }),
    ...pins(),
    svg("line", { class: "cursor", y1: PLOT.top, y2: PLOT.bottom }),
    ...teams.map(({ seat, dashes }) => chartLine(seat, dashes, points(seat))),
  );
}

// The moment that is shown. A moment's own event may have no step, so they are compared by their steps.
let momentSteps;
const momentShown = (index) => Math.max(momentSteps.findLastIndex((step) => step <= index), 0);

export function drawReview(index, view) {
  if (!review) return;
  if (opened?.index !== index) opened = undefined;
  byId("advice").hidden = !opened;
  for (const button of byId("review").querySelectorAll("[data-choice]")) {
    if (button === opened?.button) button.setAttribute("aria-current", "true");
    else button.removeAttribute("aria-current");
  }
  byId("review-body").hidden = view !== "all";
  byId("review-withheld").hidden = view === "all";
  const n = momentShown(index);
  const { turn, chances } = review.moments[n];
  const words = ({ seat, name }) => `${name} ${percent(chances[seat])}`;
  const sample = ({ seat, dashes }) => svg("svg", { viewBox: "0 0 30 8" }, chartLine(seat, dashes, "0,4 30,4"));
  for (const end of ["x1", "x2"]) byId("chances").querySelector(".cursor").setAttribute(end, plotX(n));
  byId("chances").setAttribute("aria-valuenow", n);
  byId("chances").setAttribute("aria-valuetext", `Turn ${turn}: ${teams.map(words).join(", ")}`);
  byId("chances-now").replaceChildren(...teams.map((team) => html("span", {}, sample(team), words(team))));
}

// The battle after a maneuver, in which no character takes more than one step.
function maneuvered(battle, { seat }, trails) {
  const left = [...trails];
  const pieces = battle.pieces.map((piece) => {
    const isMoved = ({ path, character }) => (piece.hex ? !character && path[0] === piece.hex : character === piece.name);
    const n = battle.seats[piece.side] === seat ? left.findIndex(isMoved) : -1;
    return n < 0 ? piece : { ...piece, hex: left.splice(n, 1)[0].path.at(-1) };
  });
  return { ...battle, pieces };
}

// What a costly choice that is open adds to the board's scene. Two maneuvers would hide each other, so one is shown.
export function adviceScene(battle) {
  if (!opened) return undefined;
  const { played, better, kind } = opened.choice;
  if (battle && kind === "maneuver") {
    const { trails } = opened.showsPlayed ? played : better;
    return { battle: maneuvered(battle, opened.choice, trails), [opened.showsPlayed ? "last" : "trails"]: trails };
  }
  const focus = [...better.lands, ...played.lands];
  const ends = [...better.trails, ...played.trails].flatMap(({ path }) => [path.at(-1), path[0]]);
  return { last: played.trails, trails: better.trails, focus, reveal: [...ends, ...focus] };
}

// `show` is the page's way to change the moment or the view.
export function startReview(show) {
  if (!review) return;
  momentSteps = review.moments.map(({ log }) => stepAt(log));
  drawChances();

  const open = (index) => {
    show({ index, wantsMasterboard: false });
    byId("board").scrollIntoView();
  };

  const openChoice = (button) => {
    const choice = review.choices[button.dataset.choice];
    const back = () => {
      show({ view: "all" });
      button.focus();
      button.scrollIntoView({ block: "center" });
    };
    const swap = ({ target }) => {
      opened.showsPlayed = !opened.showsPlayed;
      target.setAttribute("aria-pressed", opened.showsPlayed);
      show({});
    };
    opened = { choice, button, index: stepAt(choice.log) };
    byId("advice").replaceChildren(
      ...[...button.querySelectorAll("span")].map((words) => words.cloneNode(true)),
      html("div", { class: "switch" },
        choice.kind === "maneuver" && html("button", { type: "button", "aria-pressed": "false", click: swap }, "As played"),
        html("button", { type: "button", "data-view": choice.seat }, `As ${choice.seat} saw it`),
        html("button", { type: "button", click: back }, "Back to the review")),
    );
    open(opened.index);
    byId("advice").focus({ preventScroll: true });
  };

  byId("review").addEventListener("click", ({ target, clientX }) => {
    const tapped = target.closest("[data-choice], [data-turning]");
    if (tapped?.dataset.choice) openChoice(tapped);
    else if (tapped) open(stepAt(review.turning_points[tapped.dataset.turning].log));
    else if (target.closest("#chances")) {
      const { left, width } = byId("chances").getBoundingClientRect();
      const along = (((clientX - left) * PLOT.width) / width - PLOT.left) / (PLOT.right - PLOT.left);
      open(momentSteps[Math.round(Math.min(Math.max(along, 0), 1) * (momentSteps.length - 1))]);
    }
  });

  // The arrows go by the chart's moments while it has the focus, and not by single steps.
  byId("chances").addEventListener("keydown", (event) => {
    const present = byId("slider").valueAsNumber;
    const index = {
      ArrowLeft: momentSteps.findLast((step) => step < present) ?? 0,
      ArrowRight: momentSteps.find((step) => step > present) ?? steps.length - 1,
    }[event.key];
    if (index === undefined || event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    show({ index });
  });
}
