// What has happened of late, to read and to step through on the board.

import { html } from "../board/dom.js";
import { marksOf, patched } from "../board/facts.js";
import { ask } from "./judge.js";
import { button, heading, paragraph, toldLine } from "./parts.js";

export class News {
  #page;
  #film; // Fetched only when somebody steps.
  #at; // The line that the board shows, if it is not showing the present.

  constructor(page) {
    this.#page = page;
  }

  get lines() {
    return this.#page.look.news.flatMap((chapter) => chapter.lines);
  }

  forget() {
    this.#film = this.#at = undefined;
  }

  // The position after the chosen line, if there is one.
  get scene() {
    if (this.#at === undefined) return undefined;
    const { log, text } = this.lines[this.#at];
    const steps = this.#film.steps.filter((step, n) => step.log <= log || !n);
    const facts = steps.reduce((sofar, step) => patched(sofar, step.changes), {});
    return { facts, marks: marksOf(steps.at(-1).focus), caption: text };
  }

  #show(at) {
    this.#page.act(async () => {
      this.#film ??= await ask("film", { since: this.#page.look.since });
      this.#at = at;
    });
  }

  step(by) {
    const to = this.#at === undefined ? (by > 0 ? 0 : this.lines.length - 1) : this.#at + by;
    if (this.lines.length && to >= 0) this.#show(to < this.lines.length ? to : undefined);
  }

  panel() {
    const { look } = this.#page;
    let count = 0;
    const item = (line) => {
      const at = count++;
      const attributes = { id: `line-${at}`, "aria-current": at === this.#at && "step" };
      return html("li", {}, button(toldLine(line), () => this.#show(at), attributes));
    };
    return [
      look.has_earlier && button("Earlier news", () => this.#page.lookFurtherBack(), { id: "earlier" }),
      !this.lines.length && paragraph("Nothing has happened since your last orders."),
      ...look.news.flatMap(({ title, lines }) => [title && heading(title), html("ol", { class: "story" }, lines.map(item))]),
    ];
  }

  bar() {
    const none = !this.lines.length;
    const past = this.#at !== undefined;
    return [
      button("‹", () => this.step(-1), { id: "step-back", "aria-label": "Previous step", disabled: none || this.#at === 0 }),
      button(past ? "Next ›" : "Step through ›", () => this.step(1), { id: "step-on", class: "main grow", disabled: none }),
      button("Now", () => this.#show(undefined), { id: "step-now", disabled: !past }),
    ];
  }
}
