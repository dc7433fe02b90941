// A draft and the judge's menu for it: adjudicator/web/menus/model.py says what is in one.

import { classes, html } from "../board/dom.js";
import { button, finalButton, heading, labelled, paragraph, warning } from "./parts.js";

export class Chooser {
  answer; // The judge's last word on the draft.
  #path = []; // The choices that are open, each inside the one before.
  #ticked = new Set();
  #warned = false;
  #page;

  // `name` is the draft's, and `page` the Page that it is on.
  constructor(name, page) {
    [this.name, this.#page] = [name, page];
  }

  // A choice that is half made stays open for as long as its draft and decision are the same.
  take(answer) {
    if (["revision", "decision", "roll"].every((key) => answer[key] === this.answer?.[key])) return;
    const { choices = [], opens } = answer.menu;
    this.answer = answer;
    this.#open(opens === undefined ? [] : [choices[opens]]);
  }

  // How a request names what is on the screen.
  get shown() {
    return { draft: this.name, revision: this.answer.revision, decision: this.answer.decision };
  }

  // Shown on the board: the open choice's places, and always the seat's own legions or characters.
  get marks() {
    const inner = (this.#path.at(-1)?.choices ?? []).filter((choice) => choice.at);
    const outer = (this.answer.menu.choices ?? []).filter(({ at }) => at && !inner.some((other) => other.at === at));
    const selected = this.#path[0]?.at;
    const reveal = (this.#path.length ? [...this.#path, ...inner] : outer).map(({ at }) => at);
    const within = this.#path.length > 0 && { close: true, focus: this.#path.slice(1).map(({ at }) => at) };
    return { targets: [...outer, ...inner], selected, reveal, terrain: this.#path.at(-1)?.battleland, ...within };
  }

  // Returns whether the place meant anything.
  tap(place) {
    const inner = this.#path.at(-1)?.choices?.find(({ at }) => at && at === place);
    const outer = this.answer.menu.choices?.find(({ at }) => at && at === place);
    if (inner) this.#choose(inner, this.#path);
    else if (outer && outer === this.#path[0]) this.back();
    else if (outer) this.#choose(outer, []);
    return Boolean(inner ?? outer);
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

  #open(path) {
    [this.#path, this.#warned] = [path, false];
    this.#ticked.clear();
  }

  #choose(choice, within) {
    if (choice.write) return this.write(choice.write, choice.line);
    this.#open([...within, choice]);
    this.#page.fresh = [];
    this.#page.draw();
  }

  choices() {
    const open = this.#path.at(-1);
    const { prompt, choices = [], pick, notes = [] } = open ?? this.answer.menu;
    const row = (choice) =>
      button(labelled(choice.label, choice.note, choice.symbol), () => this.#choose(choice, this.#path), {
        class: classes("choice", (choice.note?.length ?? 0) > 40 && "wide", !choice.note && choice.label.length < 4 && "small"),
      });
    return [
      this.answer.menu.warning && warning(this.answer.menu.warning),
      html("div", { class: "prompt" },
        open && button("‹ Back", () => this.back(), { id: "back" }),
        html("p", { id: "prompt" }, prompt)),
      pick ? this.#picks(pick) : html("div", { id: "choices", class: "choices" }, choices.map(row)),
      ...notes.map((note) => paragraph(note)),
    ];
  }

  #picks({ items, notes = [] }) {
    const toggle = (n) => {
      if (!this.#ticked.delete(n)) this.#ticked.add(n);
      this.#page.draw();
    };
    const item = (name, n) =>
      button(labelled(name, notes[n], this.#ticked.has(n) && "done"), () => toggle(n), {
        id: `pick-${n}`,
        class: classes("choice", !notes[n] && "small"),
        "aria-pressed": String(this.#ticked.has(n)),
      });
    return html("div", { id: "choices", class: "choices picks" }, items.map(item));
  }

  #confirmPick({ items, words, button: label, legal, count, none }) {
    const names = items.filter((_, n) => this.#ticked.has(n));
    const bits = [...this.#ticked].reduce((sum, n) => sum + 2 ** n, 0);
    const isLegal = legal ? legal.includes(bits) : count ? names.length === count : true;
    const order = names.length ? `${words} ${names.join(", ")}` : none;
    return button(label, () => this.write([order]), { id: "picked", class: "main", disabled: !(isLegal && order) });
  }

  lines() {
    const { fault, lines, is_sent: isSent } = this.answer;
    const row = (line, n) =>
      html("li", {},
        html("div", {}, html("code", {}, line), fault?.line === n && warning(fault.text)),
        button("✕", () => this.write([], n), { "aria-label": `Take back ${line}` }));
    const list = html("ol", { id: "draft", class: isSent ? "sent" : "unsent" }, lines.map(row));
    return lines.length ? [heading(isSent ? "Sent, and on file" : "Your draft, not sent"), list] : [];
  }

  // A Send with a warning takes a second tap.
  bar() {
    const { send, needs } = this.answer.menu;
    const { pick } = this.#path.at(-1) ?? {};
    const warnings = send?.warnings ?? [];
    const press = () => {
      if (this.#warned || !warnings.length) return this.#page.send(this.shown);
      this.#warned = true;
      this.#page.drawGuarded();
    };
    const label = this.#warned ? "Send anyway" : (send?.label ?? "Send");
    if (!(send || needs || pick || this.answer.can_undo)) return [];
    return [
      html("div", { id: "warnings", role: "alert" }, this.#warned && warnings.map(warning)),
      button("Undo", () => this.undo(), { id: "undo", disabled: !this.answer.can_undo }),
      html("div", { id: "final" }, paragraph(pick ? `${this.#ticked.size} chosen.` : (send?.final ?? needs))),
      pick
        ? this.#confirmPick(pick)
        : finalButton(label, press, { id: "send", class: "main", disabled: !send, "aria-describedby": "final" }),
    ];
  }
}
