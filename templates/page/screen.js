// Draws what page.js holds.

import { Board } from "../board/board.js";
import { byId, html } from "../board/dom.js";
import { battleIn, legionsIn } from "../board/facts.js";
import { symbol, useArt } from "../board/pictures.js";
import { Back } from "./back.js";
import { Guard } from "./guard.js";
import { chartPanel, explanation } from "./guide.js";
import { legionsPanel } from "./legions.js";
import { morePanel } from "./more.js";
import { button, finalButton, message, orderText, paragraph, receiptOf, warning } from "./parts.js";
import { planPanel } from "./plan.js";
import { pressBar, pressPanel } from "./press.js";
import { brand, rolled, scores, tabs, when } from "./top.js";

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

// It is folded, and comes after any choices, so that it hides nothing of the present.
function leftover({ mover, look }) {
  const { leftover: lines } = mover.answer;
  return lines.length > 0 && html("details", { id: "leftover", class: "unsent", open: Boolean(byId("leftover")?.open) },
    html("summary", { id: "show-leftover" }, `An earlier draft, not sent from here (${lines.length})`),
    paragraph("Its decision has closed or changed.", "quiet"),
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

// The scene is left out once the draft has gone on to a later decision, of which it does not tell.
function movePanel(page) {
  const { look, mover } = page;
  const scene = (mover.answer.task ? [] : look.scene).map((line) => paragraph(line, "quiet"));
  const isTextFirst = mover.answer.fault;
  return [
    offered(page),
    !look.asked && [leftover(page), page.nextGame],
    ...(isTextFirst ? mover.lines() : []),
    ...mover.choices(),
    ...(isTextFirst ? [] : mover.lines()),
    look.asked && leftover(page),
    ...scene,
    paragraph(look.due, "quiet"),
  ].flat();
}

// While others move, the action is to plan.
function moveBar(page) {
  const { look, mover } = page;
  const bar = mover.bar().filter(Boolean);
  if (bar.length || !look.may_plan) return bar;
  return [
    html("p", { id: "outcome" }, look.has_plan ? "Your plan is on file." : "A plan can make your next turn for you."),
    button(look.has_plan ? "See your plan" : "Plan your turn", () => page.openTab("plan"), { id: "to-plan", class: "main" }),
  ];
}

// A past strike's arrow would seem to be about whoever the draft has moved into its hex.
function stillTrue(marks, { facts, trails }) {
  const entered = trails.filter(({ kind }) => facts.battle && kind === "move").map(({ path }) => path.at(-1));
  return marks.filter(({ kind, path }) => kind === "move" || !path.some((hex) => entered.includes(hex)));
}

export class Screen {
  guard = new Guard();
  #trouble; // The one that the banner shows.
  #isFromPoll = false;
  #board;
  #back;
  #wantsMasterboard = false;
  #isMenuOpen = false;
  #about; // What is being explained. It lasts for one drawing.
  #isExplaining = false;
  #pointed; // The legion that was tapped in the list.
  #place; // What the panel was last showing, so that it keeps its scroll only while that lasts.

  flip(page) {
    this.#wantsMasterboard = !this.#wantsMasterboard;
    page.draw();
  }

  escape(page) {
    if (page.isChoosing && !this.#isExplaining && byId("menu").getAttribute("aria-expanded") === "false") page.chooser.back();
    else page.draw();
  }

  // What the browser's Back closes, the uppermost first.
  #closers(page) {
    const redraw = () => page.draw();
    return [
      byId("menu").getAttribute("aria-expanded") === "true" && redraw,
      this.#isExplaining && redraw,
      page.news.closer,
      this.#wantsMasterboard && page.tab === "move" && (() => this.flip(page)),
      page.tab === "plan" && page.planner.closers,
      page.tab !== "move" && (() => page.closeTab()),
      page.mover.closers,
    ].flat().filter(Boolean);
  }

  tapCounter(page, { target }) {
    const name = !target.closest("button") && target.closest("[data-character]")?.dataset.character;
    if (name) this.#explain(page, { kind: "character", name });
  }

  #explain(page, about) {
    this.#about = about;
    page.draw();
  }

  draw(page) {
    const { look, tab, mover } = page;
    const { activeElement: focused } = document;
    const wasInPanel = Boolean(focused.closest("#about, #sheet, #bar, #tabs"));
    const explain = (about) => this.#explain(page, about);
    useArt(page.art);
    [byId("game").hidden, byId("closed").hidden] = [false, true];
    this.#drawTop(page);
    const panels = {
      move: () => [movePanel(page), moveBar(page)],
      plan: () => [planPanel(page), page.planner.bar()],
      news: () => [page.news.panel(), page.news.bar()],
      legions: () => [legionsPanel(page, (marker) => this.#pointOut(page, marker)), []],
      chart: () => [chartPanel(page, explain), []],
      press: () => [pressPanel(page), pressBar(page)],
      more: () => [morePanel(page), []],
    };
    const [panel, bar] = panels[tab]();
    const receipt = page.receipt ? receiptOf(page.receipt).filter(Boolean) : [];
    fill("about", this.#about ? explanation(page, this.#about, explain) : []);
    [this.#isExplaining, this.#about] = [Boolean(this.#about), undefined];
    fill("story", page.news.strip());
    fill("hint", [tab === "move" && (mover.isUntouched || (mover.isAmongPieces && !mover.answer.task)) && look.hint]);
    fill("panel", [receipt.length > 0 && html("div", { id: "receipt", role: "status" }, receipt), ...panel]);
    fill("bar", bar);
    this.#shareRoom(page, receipt);
    byId("game").dataset.tab = tab;
    byId("panel").setAttribute("aria-label", tab);
    this.drawBoard(page);
    this.#keepPlace(page, focused, wasInPanel);
    page.news.drawn();
    this.guard.check();
  }

  // These classes say what gives way to what on a phone.
  #shareRoom({ look, tab, mover, receipt: { notes } = {} }, receipt) {
    const isAboutDice = mover.answer.facts.battle && receipt.length === notes?.length;
    const hasMessage = tab !== "move" || Boolean(look.offer) || (receipt.length > 0 && !isAboutDice);
    byId("story").classList.toggle("aside", hasMessage || !mover.isUntouched || mover.isPicking);
    byId("game").classList.toggle("among-pieces", !hasMessage && mover.isAmongPieces);
    byId("game").classList.toggle("at-rest", !hasMessage && mover.isAtRest);
    byId("game").classList.toggle("asked", look.asked && !mover.isInBar);
  }

  // The menu closes at the next drawing, whatever brings that about.
  #drawTop(page) {
    const { look } = page;
    const wasOpen = this.#isMenuOpen;
    const toggleMenu = () => {
      this.#isMenuOpen = !wasOpen;
      page.draw();
    };
    document.title = `${look.asked ? "Your move: " : ""}Titan ${look.game}`;
    document.querySelector("header").dataset.seat = look.seat;
    fill("brand", brand());
    fill("rolled", rolled(look));
    fill("task", [(page.tab === "move" && page.mover.answer.task) || look.task]);
    fill("when", when(look));
    fill("scores", scores(look));
    byId("scores").classList.toggle("crowded", look.seats.length > 4);
    fill("tabs", tabs(page, wasOpen, toggleMenu));
    this.#isMenuOpen = false;
  }

  #keepPlace(page, focused, wasInPanel) {
    const place = [page.tab, page.receipt, page.chooser.answer, byId("prompt")?.textContent];
    if (place.some((part, n) => part !== this.#place?.[n])) byId("panel").scrollTop = byId("sheet").scrollTop = 0;
    this.#place = place;
    if (focused.isConnected) return;
    // Send is never left with the focus, so that each Send takes a move of the focus as well as a key.
    const same = focused.id && focused.id !== "send" && byId(focused.id);
    const first = document.querySelector("#quick button, #choices button") ?? byId("panel");
    const next = same && !same.disabled && same.offsetWidth ? same : wasInPanel && first;
    if (next) next.focus({ preventScroll: true });
  }

  // With a `speed`, the board moves to the new position, and the promise is kept when it is still.
  drawBoard(page, motion, speed) {
    this.#board ??= new Board(byId("frame"), page.art, (place, about) => this.#tap(page, place, about));
    const { answer } = page.chooser;
    const { isChoosing } = page;
    const { facts, marks } = page.news.scene ?? {
      facts: answer.facts,
      marks: {
        last: stillTrue(page.look.news.last, answer),
        trails: answer.trails,
        focus: answer.focus,
        ...(isChoosing && page.chooser.marks),
      },
    };
    const legions = legionsIn(facts, page.look.seat || "public");
    this.#wantsMasterboard &&= Boolean(facts.battle);
    const empty = marks.terrain && { terrain: marks.terrain, pieces: [] };
    const battle = empty ?? (this.#wantsMasterboard ? undefined : battleIn(facts));
    const pointed = this.#pointed && { selected: this.#pointed, reveal: [this.#pointed] };
    const you = page.look.seat;
    const partners = page.look.seats.find(({ name }) => name === you)?.partners;
    const scene = { legions, battle, you, partners, ...marks, ...(!isChoosing && pointed) };
    byId("game").dataset.board = battle?.pieces.length ? "battle" : battle ? "ground" : "masterboard";
    byId("flip").hidden = !facts.battle;
    byId("flip").setAttribute("aria-label", battle ? "Show the masterboard" : "Show the battle");
    fill("flip", [symbol(battle ? "board" : "attack")]);
    this.#pointed = undefined;
    (this.#back ??= new Back(() => this.#closers(page))).follow();
    return speed ? this.#board.play(scene, motion, speed) : this.#board.show(scene);
  }

  #tap(page, place, about) {
    const isChoosing = page.isChoosing && !page.news.scene;
    if (page.busy || (isChoosing && page.chooser.tap(place))) return;
    this.#explain(page, about && { ...about, whyNot: isChoosing && page.chooser.whyNot(place) });
  }

  #pointOut(page, marker) {
    [this.#pointed, this.#wantsMasterboard] = [marker, true];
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

  dropRefusal() {
    if (this.#trouble?.kind === "unfit") this.showTrouble();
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
