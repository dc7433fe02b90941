// Draws what page.js holds.

import { Board } from "../board/board.js";
import { byId, chip, html } from "../board/dom.js";
import { battleIn, legionsIn } from "../board/facts.js";
import { legionsPanel } from "./legions.js";
import { morePanel } from "./more.js";
import { button, message, orderText, paragraph, receiptOf, toldLine, warning } from "./parts.js";
import { planPanel } from "./plan.js";

const fill = (id, children) => byId(id).replaceChildren(...children.flat().filter(Boolean));

export function tabsOf({ seat, may_plan: mayPlan, press }) {
  const news = { name: "news", label: press.length ? `News ✉${press.length}` : "News" };
  const legions = { name: "legions", label: "Legions" };
  const plan = { name: "plan", label: "Plan", disabled: !mayPlan };
  return seat ? [{ name: "move", label: "Move" }, plan, news, legions, { name: "more", label: "More" }] : [news, legions];
}

// While there is a choice to make, only the dice and the main events may take its room.
function freshNews(page) {
  const { fresh } = page;
  const main = fresh.filter((line) => line.dice || line.major);
  const lines = (page.look.asked ? main : fresh).map((line) => html("li", {}, toldLine(line)));
  const kind = !page.look.asked && "long";
  return lines.length > 0 && html("ol", { id: "fresh", class: kind, tabindex: 0, "aria-label": "Just now" }, lines);
}

function leftover(page) {
  const lines = page.kept.values.leftover;
  return lines && html("div", { id: "leftover" },
    warning("These orders were not carried out. The decision that they were for has closed or changed."),
    orderText(lines),
    html("div", { class: "row" },
      button("Put them in the draft", () => page.settleLeftover(true), { disabled: !page.look.asked }),
      button("Discard them", () => page.settleLeftover(false))));
}

// The judge's reading of a mail that it did not run.
function offered(page) {
  const { offer } = page.look;
  const answer = (words, line, attributes) =>
    button(words, () => page.sendText({ lines: [line], offer: offer.number }), attributes);
  const choice = ([line, orders]) => [
    orderText(orders),
    answer(line === "yes" ? "Yes, carry this out" : `Carry out choice ${line}`, line, { id: `offer-${line}`, class: "main" }),
  ];
  return offer && html("div", { id: "offer" },
    warning(offer.title),
    paragraph(offer.question),
    offer.unplaced.text && message(offer.unplaced),
    offer.choices.flatMap(choice),
    answer("No, drop it", "no", { id: "offer-no" }));
}

function movePanel(page) {
  const { look, mover } = page;
  const scene = look.scene.map((line) => paragraph(line, "quiet"));
  return [
    offered(page),
    leftover(page),
    freshNews(page),
    ...(look.asked ? [] : scene),
    ...mover.choices(),
    ...mover.lines(),
    ...(look.asked ? scene : []),
    look.may_plan && button("Plan your next turn", () => page.openTab("plan"), { id: "to-plan" }),
    ...look.notices.map((text) => message({ text })),
  ];
}

export class Screen {
  #board;
  #wantsMasterboard = false;
  #pointed; // The place that the caption is about.
  #place; // What the panel was last showing, so that it keeps its scroll only while that lasts.

  flip(page) {
    this.#wantsMasterboard = !this.#wantsMasterboard;
    page.draw();
  }

  draw(page) {
    const { look, tab } = page;
    const { activeElement: focused } = document;
    const wasInPanel = Boolean(focused.closest("#panel, #bar"));
    [byId("game").hidden, byId("closed").hidden] = [false, true];
    document.title = `${look.asked ? "Your move: " : ""}Titan ${look.game}`;
    const task = (tab === "move" && page.mover.answer.task) || look.task;
    fill("task", [look.seat && chip(look.seat, page.art.seats[look.seat]), " ", task]);
    fill("when", [look.subtitle]);
    const legions = this.#drawBoard(page);
    const panels = {
      move: () => [movePanel(page), page.mover.bar()],
      plan: () => [planPanel(page), page.planner.bar()],
      news: () => [page.news.panel(), page.news.bar()],
      legions: () => [legionsPanel(page, legions, (marker) => this.#pointOut(page, marker, true)), []],
      more: () => [morePanel(page), []],
    };
    const [panel, bar] = panels[tab]();
    const receipt = page.receipt ? receiptOf(page.receipt).filter(Boolean) : [];
    fill("panel", [receipt.length > 0 && html("div", { id: "receipt", role: "status" }, receipt), ...panel]);
    fill("bar", bar);
    fill("tabs", tabsOf(look).map(({ name, label, disabled }) =>
      button(label, () => page.openTab(name), { id: `tab-${name}`, "aria-pressed": String(name === tab), disabled })));
    byId("game").dataset.tab = tab;
    byId("panel").setAttribute("aria-label", tab);
    this.#keepPlace(page, focused, wasInPanel);
  }

  #keepPlace(page, focused, wasInPanel) {
    const place = [page.tab, page.receipt, page.chooser.answer, byId("prompt")?.textContent];
    if (place.some((part, n) => part !== this.#place?.[n])) byId("panel").scrollTop = 0;
    this.#place = place;
    document.querySelector("#panel [aria-current]")?.scrollIntoView({ block: "nearest" });
    if (focused.isConnected) return;
    // Send is never left with the focus, or a key that is held down would send the next decision too.
    const same = focused.id && focused.id !== "send" && byId(focused.id);
    const next = same && !same.disabled ? same : wasInPanel && (document.querySelector("#choices button") ?? byId("panel"));
    if (next) next.focus({ preventScroll: true });
  }

  #drawBoard(page) {
    this.#board ??= new Board(byId("frame"), page.art, (place) => this.#tap(page, place));
    const { answer } = page.chooser;
    const isChoosing = page.tab === "move" || page.tab === "plan";
    const { facts, marks, caption } = page.news.scene ?? {
      facts: answer.facts,
      marks: { trails: answer.trails, focus: answer.focus, ...(isChoosing && page.chooser.marks) },
    };
    const legions = legionsIn(facts, page.look.seat || "public");
    this.#wantsMasterboard &&= Boolean(facts.battle);
    const empty = marks.terrain && { terrain: marks.terrain, pieces: [] };
    const battle = empty ?? (this.#wantsMasterboard ? undefined : battleIn(facts));
    const pointed = this.#pointed && { selected: this.#pointed, reveal: [this.#pointed] };
    this.#board.show({ legions, battle, ...marks, ...(!isChoosing && pointed) });
    byId("flip").hidden = !facts.battle;
    byId("flip").textContent = battle ? "Masterboard" : "Battle";
    byId("caption").textContent = caption ?? (this.#pointed ? this.#board.wordsFor(this.#pointed) : "");
    this.#pointed = undefined;
    return legions;
  }

  #tap(page, place) {
    if (page.busy) return;
    const isChoosing = page.tab === "move" || page.tab === "plan";
    if (!(isChoosing && page.chooser.tap(place))) this.#pointOut(page, place, false);
  }

  #pointOut(page, place, isLegion) {
    this.#pointed = place;
    this.#wantsMasterboard ||= isLegion;
    page.draw();
  }

  showBusy(busy) {
    byId("game").setAttribute("aria-busy", busy);
  }

  // A poll's news of the connection never replaces a trouble that waits to be tried again.
  showReachable(isReachable) {
    if (byId("retry")) return;
    fill("trouble", [!isReachable && paragraph("The judge cannot be reached. Your draft is kept.")]);
    byId("trouble").hidden = isReachable;
  }

  showTrouble(trouble, retry) {
    const isShut = trouble?.kind === "dead";
    byId("trouble").hidden = !trouble || isShut;
    fill("trouble", trouble && !isShut ? [paragraph(trouble.message), button("Try again", retry, { id: "retry" })] : []);
    if (!isShut) return;
    fill("why", [paragraph(trouble.message)]);
    [byId("game").hidden, byId("closed").hidden] = [true, false];
  }
}
