// A draft and the judge's menu for it: adjudicator/web/menus/model.py says what is in one.

import { classes, html } from "../board/dom.js";
import { symbol } from "../board/pictures.js";
import { card, opened, picks } from "./choices.js";
import { button, finalButton, paragraph, warning } from "./parts.js";
import { shownLegion } from "./rows.js";
import { keptInTab } from "./storage.js";

const placesOf = ({ at, also_at: others = [] }) => [at, ...others];
const nameOf = ({ revision, decision, roll }) => [revision, decision, roll].join();
const isPiece = ({ form }) => form === "piece";

export class Chooser {
  answer; // The judge's last word on the draft.
  #path = []; // The choices that are open, each inside the one before.
  #isByHand = false; // Whether the player opened them, and not the menu.
  #isTextOpen = false;
  #ticked = new Set();
  #warned = false;
  #isUnfolded = false;
  #halfMade; // The path and the ticks, for after a reload.
  #page;

  // `name` is the draft's, and `page` the Page that it is on.
  constructor(name, page) {
    [this.name, this.#page, this.#halfMade] = [name, page, keptInTab(name)];
  }

  // A choice that is half made stays open for as long as its draft and decision are the same.
  take(answer) {
    if (this.answer && nameOf(answer) === nameOf(this.answer)) return;
    const { choices = [], opens } = answer.menu;
    const kept = !this.answer && this.#halfMade.read();
    this.answer = answer;
    if (kept?.name === nameOf(answer)) this.#reopen(kept);
    else this.#open(opens === undefined ? [] : [choices[opens]], false);
  }

  #reopen({ labels, isByHand, ticked }) {
    const path = [];
    for (const label of labels) path.push((path.at(-1) ?? this.answer.menu).choices?.find((x) => x.label === label));
    this.#open(path.every(Boolean) ? path : [], isByHand && path.every(Boolean), ticked);
  }

  #keep() {
    const labels = this.#path.map(({ label }) => label);
    this.#halfMade.write({ name: nameOf(this.answer), labels, isByHand: this.#isByHand, ticked: [...this.#ticked] });
  }

  // For the browser's Back: one for each thing that the player has opened, the uppermost first.
  get closers() {
    return [...(this.#warned ? [() => this.#unwarn()] : []), ...(this.#isByHand ? this.#path : []).map(() => () => this.back())];
  }

  #unwarn() {
    this.#warned = false;
    this.#page.drawGuarded();
  }

  // Whether the panel has only the row of characters, and whatever the open one can do.
  get isAmongPieces() {
    const { needs_text: needsText, menu: { choices = [] } } = this.answer;
    return !needsText && choices.some(isPiece) && this.#path.slice(0, 1).every(isPiece);
  }

  // Whether nothing is open, and the board has all that has to be chosen.
  get isAtRest() {
    const { needs_text: needsText, menu: { choices = [] } } = this.answer;
    const hasCards = !choices.some(({ form }) => form === "legion") && choices.some(({ form }) => form !== "minor");
    return !this.#path.length && !needsText && !hasCards;
  }

  get isUntouched() {
    return !this.#isByHand && !this.answer.lines.length;
  }

  // The cards that go in the action bar, each with the path that it is on.
  get #quick() {
    const [first] = this.#path;
    const inBar = (choices = [], path = []) => choices.filter((choice) => choice.in_bar).map((choice) => [choice, path]);
    const isOuterShown = !first || (first.form === "piece" && this.#path.length === 1);
    return [...inBar(this.#path.at(-1)?.choices, this.#path), ...(isOuterShown ? inBar(this.answer.menu.choices) : [])];
  }

  // A question stands over its answers, where nothing can hide it.
  get #isPromptInBar() {
    if (!this.#path.length) return this.#quick.length > 1;
    return this.#path[0].form === "piece" && this.#path.at(-1).choices.some((choice) => choice.in_bar);
  }

  get isPicking() {
    return Boolean(this.#path.at(-1)?.pick);
  }

  get isInBar() {
    return this.#quick.length > 0;
  }

  // How a request names what is on the screen.
  get shown() {
    return { draft: this.name, revision: this.answer.revision, decision: this.answer.decision };
  }

  // Shown on the board: the open choice's places, and always the seat's own legions or characters.
  get marks() {
    const inner = (this.#path.at(-1)?.choices ?? []).filter((choice) => choice.at)
      .flatMap((choice) => placesOf(choice).map((at) => ({ ...choice, at })));
    const outer = (this.answer.menu.choices ?? []).filter(({ at }) => at && !inner.some((other) => other.at === at));
    const selected = this.#path[0]?.at;
    const reveal = (this.#path.length ? [...this.#path, ...inner] : outer).map(({ at }) => at);
    const within = this.#path.length > 0 && { close: true, focus: this.#path.slice(1).map(({ at }) => at) };
    return { targets: [...outer, ...inner], selected, reveal, terrain: this.#path.at(-1)?.battleland, ...within };
  }

  // Returns whether the tap chose something. A second tap on a choice puts it down.
  tap(place) {
    const inner = this.#path.at(-1)?.choices?.find((choice) => choice.at && placesOf(choice).includes(place));
    const outer = this.answer.menu.choices?.find(({ at }) => at && at === place);
    if (!inner && outer && outer === this.#path[0] && this.#isByHand) {
      this.#open([]);
      return false;
    }
    if (inner ?? outer) this.#choose(inner ?? outer, inner ? this.#path : []);
    return Boolean(inner ?? outer);
  }

  whyNot(place) {
    return this.#path[0]?.not_at?.[place];
  }

  back() {
    this.#open(this.#path.slice(0, -1));
    this.#page.draw();
  }

  // `does` is one of the words in adjudicator/web/requests.py.
  edit(does, lines) {
    return this.#page.edit(this, { ...this.shown, does, lines });
  }

  undo() {
    if (this.answer.can_undo) this.edit("undo");
  }

  // Puts lines in the place of one, or else at the end.
  write(lines, at = this.answer.lines.length) {
    return this.edit("write", [...this.answer.lines.slice(0, at), ...lines, ...this.answer.lines.slice(at + 1)]);
  }

  #open(path, isByHand = path.length > 0, ticked = []) {
    [this.#path, this.#isByHand, this.#ticked] = [path, isByHand, new Set(ticked)];
    this.#warned = this.#isUnfolded = false;
    this.#keep();
  }

  #choose(choice, within) {
    if (choice.alone) return this.edit("write", choice.write);
    if (choice.write) return this.write(choice.write, choice.line);
    this.#open([...within, choice]);
    this.#page.draw();
  }

  #cards(choices, within, attributes) {
    const cardOf = (choice) => card(choice, () => this.#choose(choice, within));
    const cards = choices.filter((choice) => !choice.in_bar && !choice.folded).map(cardOf);
    const rest = choices.filter((choice) => choice.folded).map(cardOf);
    const click = () => (this.#isUnfolded = !this.#isUnfolded);
    const fold = rest.length > 0 && html("details", { id: "rest", open: this.#isUnfolded },
      html("summary", { id: "show-rest", click }, `${rest.length} more, or tap one on the board`),
      html("div", { class: "choices" }, rest));
    return cards.length > 0 && html("div", { class: "choices", ...attributes }, cards, fold);
  }

  #legions(markers = []) {
    return markers.map((marker) => shownLegion(this.#page.art, this.answer, marker));
  }

  // An open legion or card comes first, and the others stay below it. An open piece stays in the row of pieces.
  choices() {
    const { warning: danger, prompt, choices = [], notes = [], shows } = this.answer.menu;
    const [first] = this.#path;
    const pieces = choices.filter(isPiece);
    const others = choices.filter((choice) => choice !== first && !["piece", "line"].includes(choice.form));
    const lines = choices.filter((choice) => choice !== first && choice.form === "line");
    const isAhead = (choice) =>
      (pieces.length ? choices.indexOf(choice) < choices.indexOf(pieces[0]) : !this.isInBar && choice.form !== "minor");
    const piece = (choice) => card(choice, () => this.#choose(choice, []), { "aria-pressed": String(choice === first) });
    const isPieceOpen = pieces.includes(first);
    return [
      danger && warning(danger),
      ...lines.map((choice) => card(choice, () => this.#choose(choice, []))),
      first && !isPieceOpen && this.#openChoice(),
      !first && !lines.length && !this.#isPromptInBar && prompt && html("p", { id: "prompt" }, prompt),
      html("div", { id: !first && "choices", class: "outer" },
        this.#cards(others.filter(isAhead), []),
        pieces.length > 0 && html("div", { class: "pieces" }, pieces.map(piece)),
        this.#legions(shows),
        isPieceOpen && this.#openChoice(),
        this.#cards(others.filter((choice) => !isAhead(choice)), [])),
      ...notes.map((note) => paragraph(note)),
    ];
  }

  #openChoice() {
    const open = this.#path.at(-1);
    const toggle = (n) => {
      if (!this.#ticked.delete(n)) this.#ticked.add(n);
      this.#keep();
      this.#page.draw();
    };
    if (open.pick) return html("div", { id: "open" }, picks(open.pick, this.#ticked, toggle));
    const prompt = html("p", { id: "prompt" }, open.prompt);
    const cards = this.#cards(open.choices, this.#path, { id: "choices" });
    const inFull =
      open.choices.filter((x) => x.in_bar && x.note).map((x) => html("p", {}, html("b", {}, x.label), `: ${x.note}`));
    if (this.#path[0].form === "piece") return html("div", { id: "open" }, !this.#isPromptInBar && prompt, cards, inFull);
    const head = opened(this.#path.findLast(({ counters }) => counters) ?? open, () => this.back());
    return html("div", { id: "open" }, head, this.#legions(open.shows), cards, prompt);
  }

  #confirmPick({ items, words, button: label, legal, count, none }) {
    const names = items.filter((_, n) => this.#ticked.has(n));
    const bits = [...this.#ticked].reduce((sum, n) => sum + 2 ** n, 0);
    const isLegal = legal ? legal.includes(bits) : count ? names.length === count : true;
    const order = names.length ? `${words} ${names.join(", ")}` : none;
    return button(label, () => this.write([order]), { id: "picked", class: "main", disabled: !(isLegal && order) });
  }

  // The order text is folded away, unless it has a line that nothing else shows.
  lines() {
    const { fault, lines, is_sent: isSent, needs_text: isNeeded } = this.answer;
    const row = (line, n) =>
      html("li", {},
        html("div", {}, html("code", {}, line), fault?.line === n && warning(fault.text)),
        button("✕", () => this.write([], n), { "aria-label": `Take back ${line}` }));
    const click = (event) => (this.#isTextOpen = !event.target.parentNode.open);
    const text = html("details", { id: "order-text", open: Boolean(isNeeded || this.#isTextOpen) },
      html("summary", { id: "show-text", click }, `${isSent ? "Sent, and on file" : "Your draft, not sent"} (${lines.length})`),
      html("ol", { id: "draft", class: isSent ? "sent" : "unsent" }, lines.map(row)));
    return lines.length ? [text] : [];
  }

  // A choice that is half made is not in the draft, so Send would leave it out, and is not offered.
  bar() {
    const { prompt } = this.#path.at(-1) ?? this.answer.menu;
    const quick = this.#quick.map(([choice, within]) => card(choice, () => this.#choose(choice, within)));
    const cards = quick.length > 0 && html("div", { id: "quick", class: "choices" }, quick);
    const question = this.#isPromptInBar && prompt && html("p", { id: "prompt" }, prompt);
    if (this.#isByHand || this.isPicking) return [cards, ...this.#backOrConfirm(question)];
    const { send, needs } = this.answer.menu;
    return [question, cards, ...(send || this.answer.can_undo || (needs && !cards) ? this.#undoOrSend() : [])];
  }

  #backOrConfirm(question) {
    const { pick, prompt, confirm, choices } = this.#path.at(-1);
    const back = button("‹ Back", () => this.back(), { id: "back", "aria-label": "Back" });
    const outcome = (words) => html("div", { id: "outcome" }, words);
    if (pick) return [back, outcome(paragraph(prompt)), this.#confirmPick(pick)];
    if (!confirm) return [back, outcome(question || paragraph(choices?.length ? "Choose above, or go back." : ""))];
    const take = () => this.#choose(choices[0], this.#path);
    return [back, outcome(paragraph(choices[0].label)), button(confirm, take, { id: "picked", class: "main" })];
  }

  // A Send with a warning takes a second tap, at the bar's other end, so that no run of taps on one spot gives both.
  #undoOrSend() {
    const { send, needs } = this.answer.menu;
    const warnings = send?.warnings ?? [];
    const press = async () => {
      if (warnings.length && !this.#warned) return this.#page.ifConnected(this.shown, () => (this.#warned = true));
      await this.#page.send(this.shown);
      if (!this.#warned) return;
      this.#warned = false; // The Send has failed, so the next one is asked about again.
      this.#page.draw();
    };
    const fatal = this.#warned && send?.fatal;
    const label = this.#warned ? fatal || "Send anyway" : (send?.label ?? "Send");
    const sending = finalButton(label, press,
      { id: "send", class: classes("main", fatal && "fatal"), disabled: !send, "aria-describedby": "final" });
    const undo = button(symbol("undo"), () => this.undo(), { id: "undo", "aria-label": "Undo", disabled: !this.answer.can_undo });
    return [
      html("div", { id: "warnings", class: fatal && "fatal", role: "alert" }, this.#warned && warnings.map(warning)),
      this.#warned ? sending : undo,
      html("div", { id: "outcome" },
        send?.summary && html("b", {}, send.summary), html("p", { id: "final" }, send?.final ?? needs)),
      // It is guarded like a final button, or a double tap would close the warning unread.
      this.#warned ? finalButton("Not yet", () => this.#unwarn(), { id: "not-yet" }) : sending,
    ];
  }
}
