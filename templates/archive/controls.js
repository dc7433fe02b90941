// Which moment and view are shown, and the keys, buttons and links that change them.

import { Board } from "../board/board.js";
import { byId } from "../board/dom.js";
import { battleIn, legionsIn, marksOf } from "../board/facts.js";
import { factsAt, linked, linkTo, replay, steps } from "./film.js";
import { chartedStep, drawCharts, drawLegions, drawMarks, drawSides, drawStory, markedStep } from "./panels.js";
import { adviceScene, drawReview, startReview } from "./review.js";

const board = new Board(byId("frame"), replay.art, pointOut);
const shown = { index: 0, view: replay.views[0], wantsMasterboard: false };
let addressTimer;

const nextOf = (kind) => steps.findIndex((step, index) => index > shown.index && step.kind === kind);
const previousOf = (kind) => steps.findLastIndex((step, index) => index < shown.index && step.kind === kind);

// Each gives the step to go to, or -1 if there is none.
const JUMPS = {
  first: () => (shown.index ? 0 : -1),
  last: () => (shown.index < steps.length - 1 ? steps.length - 1 : -1),
  back: () => shown.index - 1,
  on: () => (shown.index < steps.length - 1 ? shown.index + 1 : -1),
  turnBack: () => previousOf("turn"),
  turnOn: () => nextOf("turn"),
  battleBack: () => previousOf("battle"),
  battleOn: () => nextOf("battle"),
  rulingBack: () => previousOf("ruling"),
  rulingOn: () => nextOf("ruling"),
};

// Without Shift, and with it.
const KEYS = {
  arrowleft: ["back", "turnBack"],
  arrowright: ["on", "turnOn"],
  home: ["first", "first"],
  end: ["last", "last"],
  b: ["battleOn", "battleBack"],
  r: ["rulingOn", "rulingBack"],
};

// Only a single step forwards is played. Any other jump is shown at once.
function drawBoard(facts, legions, isNextStep) {
  const { focus, motion, abandoned = false } = steps[shown.index];
  const battle = shown.wantsMasterboard ? undefined : battleIn(facts);
  const stepMarks = motion?.path?.length > 1 ? { last: [motion], reveal: [...motion.path].reverse() } : marksOf(focus);
  const marks = adviceScene(battle) ?? stepMarks;
  if (isNextStep && marks === stepMarks) board.play({ legions, battle, ...marks }, motion);
  else board.show({ legions, battle, ...marks });
  drawSides(marks.battle ?? battle);
  byId("flip").hidden = !facts.battle;
  byId("flip").textContent = battle ? "Masterboard" : "Battle";
  byId("board").classList.toggle("abandoned", abandoned);
  byId("moment").textContent = (abandoned ? "Rewound: " : "") + facts.caption;
}

function show(changes) {
  const isNextStep = changes.index === shown.index + 1;
  const { index, view } = Object.assign(shown, changes);
  const facts = factsAt[index];
  const legions = legionsIn(facts, view);
  shown.wantsMasterboard &&= Boolean(facts.battle);
  drawReview(index, view);
  drawBoard(facts, legions, isNextStep);
  drawLegions(facts, legions);
  drawCharts(facts, index, view);
  drawStory(index, view);
  for (const button of byId("views").children) button.setAttribute("aria-pressed", button.dataset.view === view);
  for (const button of document.querySelectorAll("[data-go]")) button.disabled = JUMPS[button.dataset.go]() < 0;
  byId("slider").value = index;
  byId("slider").setAttribute("aria-valuetext", byId("moment").textContent);
  byId("damaged").hidden = !changes.damaged;
  byId("copied").hidden = true;
  // Browsers limit how often the address may change, and a key held down would pass that limit.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", linkTo(index, view)), 200);
}

function jump(name) {
  const index = JUMPS[name]();
  if (index >= 0) show({ index });
}

function flipBoards() {
  show({ wantsMasterboard: !shown.wantsMasterboard });
}

async function offerLink() {
  const address = byId("address");
  address.value = new URL(linkTo(shown.index, shown.view), location.href);
  byId("copied").hidden = false;
  address.select();
  const copied = await navigator.clipboard?.writeText(address.value).then(() => true, () => false);
  byId("copied-note").textContent = copied ? "The link is copied." : "Copy this link.";
}

function pointOut(place) {
  if (!board.wordsFor(place)) return;
  byId("now").textContent = board.wordsFor(place);
  document.querySelector(".chosen")?.classList.remove("chosen");
  const row = byId(`legion-${place}`);
  if (!row) return;
  row.classList.add("chosen");
  const panel = document.querySelector("aside");
  panel.scrollTop += row.getBoundingClientRect().top - panel.getBoundingClientRect().top - panel.clientHeight / 2;
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.id === "address") return;
  const key = event.key.toLowerCase();
  if (key in KEYS) jump(KEYS[key][Number(event.shiftKey)]);
  else if (key === "v") show({ view: replay.views[(replay.views.indexOf(shown.view) + 1) % replay.views.length] });
  else if (key === "m") flipBoards();
  else return;
  event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  const { go, view } = target.closest("[data-go], [data-view]")?.dataset ?? {};
  if (go) jump(go);
  if (view) show({ view });
});

for (const chart of document.querySelectorAll(".chart")) {
  chart.addEventListener("click", (event) => show({ index: chartedStep(event) }));
}
byId("marks").addEventListener("click", (event) => show({ index: markedStep(event) ?? shown.index }));
byId("link").addEventListener("click", offerLink);
byId("flip").addEventListener("click", flipBoards);
byId("slider").addEventListener("input", ({ target }) => show({ index: target.valueAsNumber }));
window.addEventListener("hashchange", () => show(linked(location.hash)));

byId("slider").max = steps.length - 1;
drawMarks();
startReview(show);
show(linked(location.hash));
