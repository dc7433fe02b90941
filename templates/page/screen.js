// Draws what page.js holds.

import { Board } from "../board/board.js";
import { byId, chip, html } from "../board/dom.js";
import { battleIn, legionsIn } from "../board/facts.js";
import { Guard } from "./guard.js";
import { legionsPanel } from "./legions.js";
import { morePanel } from "./more.js";
import { button, finalButton, message, orderText, paragraph, receiptOf, toldLine, warning } from "./parts.js";
import { planPanel } from "./plan.js";
import { pressBar, pressPanel } from "./press.js";

// Children that are there already are left in place, so that a text box keeps its cursor and the keyboard.
function fill(id, children) {
  const parent = byId(id);
  const wanted = children.flat().filter(Boolean);
  for (const child of [...parent.childNodes]) if (!wanted.includes(child)) child.remove();
  let next = parent.firstChild;
  for (const child of wanted) {
    if (child === next) next = next.nextSibling;
    else if (next) next.before(child);
    else parent.append(child);
  }
}

export function tabsOf({ seat, may_plan: mayPlan, conversations }) {
  const news = { name: "news", label: "News" };
  const legions = { name: "legions", label: "Legions" };
  const plan = { name: "plan", label: "Plan", disabled: !mayPlan };
  const press = { name: "press", label: conversations.some((x) => x.is_unanswered) ? "Press ✉" : "Press" };
  return seat ? [{ name: "move", label: "Move" }, plan, news, legions, press, { name: "more", label: "More" }] : [news, legions];
}

// While there is a choice to make, only the dice and the main events may take its room.
function freshNews(page) {
  const { fresh } = page;
  const main = fresh.filter((line) => line.dice || line.major);
  const lines = (page.look.asked ? main : fresh).map((line) => html("li", {}, toldLine(line)));
  const kind = !page.look.asked && "long";
  return lines.length > 0 && html("ol", { id: "fresh", class: kind, tabindex: 0, "aria-label": "Just now" }, lines);
}

function leftover({ mover, look }) {
  const { leftover: lines } = mover.answer;
  return lines.length > 0 && html("div", { id: "leftover", class: "unsent" },
    paragraph("Left over from an earlier draft, whose decision has closed or changed:"),
    orderText(lines),
    html("div", { class: "row" },
      button("Put them in the draft", () => mover.edit("restore"), { disabled: !look.asked }),
      finalButton("Discard them", () => mover.edit("discard"))));
}

// The judge's reading of a mail that it did not run.
function offered(page) {
  const { offer } = page.look;
  const answer = (words, line, attributes) =>
    finalButton(words, () => page.sendOrder(line, offer.number), attributes);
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
    !look.asked && page.nextGame,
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
  guard = new Guard();
  #trouble; // The one that the banner shows.
  #isFromPoll = false;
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
      press: () => [pressPanel(page), pressBar(page)],
      more: () => [morePanel(page), []],
    };
    const [panel, bar] = panels[tab]();
    const receipt = page.receipt ? receiptOf(page.receipt).filter(Boolean) : [];
    fill("panel", [receipt.length > 0 && html("div", { id: "receipt", role: "status" }, receipt), ...panel]);
    fill("bar", bar);
    const tabs = tabsOf(look).map(({ name, label, disabled }) =>
      button(label, () => page.openTab(name), { id: `tab-${name}`, "aria-pressed": String(name === tab), disabled }));
    fill("tabs", [tabs, html("a", { id: "my-games", href: "../../", "aria-label": "My games" }, "Games")]);
    byId("game").dataset.tab = tab;
    byId("panel").setAttribute("aria-label", tab);
    this.#keepPlace(page, focused, wasInPanel);
    this.guard.check();
  }

  #keepPlace(page, focused, wasInPanel) {
    const place = [page.tab, page.receipt, page.chooser.answer, byId("prompt")?.textContent];
    if (place.some((part, n) => part !== this.#place?.[n])) byId("panel").scrollTop = 0;
    this.#place = place;
    document.querySelector("#panel [aria-current]")?.scrollIntoView({ block: "nearest" });
    if (focused.isConnected) return;
    // Send is never left with the focus, so that each Send takes a move of the focus as well as a key.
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

  // A poll takes down the banner about a lost connection, or its own. It leaves the reason why a tap failed.
  showPollTrouble(trouble) {
    if (trouble?.kind === this.#trouble?.kind) return;
    if (trouble || this.#trouble.kind === "lost" || this.#isFromPoll) this.showTrouble(trouble, true);
  }

  showTrouble(trouble, isFromPoll = false) {
    const isShut = trouble?.kind === "dead";
    if (trouble || this.#trouble) this.guard.raise(); // The banner moves the buttons.
    [this.#trouble, this.#isFromPoll] = [trouble, isFromPoll];
    byId("trouble").hidden = !trouble || isShut;
    fill(isShut ? "why" : "trouble", [paragraph(trouble?.message)]);
    if (isShut) [byId("game").hidden, byId("closed").hidden] = [true, false];
  }
}
