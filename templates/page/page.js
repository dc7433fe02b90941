// What the page holds, and all that it asks of the judge. screen.js draws it.

import { Chooser } from "./chooser.js";
import { ask } from "./judge.js";
import { Draft, Kept } from "./kept.js";
import { News } from "./news.js";

const FURTHER_BACK = 100;

export class Page {
  art;
  look; // The game as the judge last showed it.
  tab;
  roll = 0; // The part of the plan that is open.
  fresh = []; // The news that came with the last Send, or while the page was open.
  receipt;
  busy = false;
  news = new News(this);
  #since;
  #screen;

  // `screen` has draw(page), showBusy(busy) and showTrouble(trouble, retry).
  constructor(screen) {
    this.#screen = screen;
  }

  get chooser() {
    return this.tab === "plan" ? this.planner : this.mover;
  }

  draw() {
    this.#screen.draw(this);
  }

  // One thing at a time: a tap on choices that are about to change is dropped.
  async act(work) {
    if (this.busy) return;
    this.#screen.showBusy((this.busy = true));
    try {
      await work();
      this.#screen.showTrouble();
      this.draw();
    } catch (trouble) {
      if (!trouble.kind) throw trouble;
      this.#screen.showTrouble(trouble, () => this.act(work));
    } finally {
      this.#screen.showBusy((this.busy = false));
    }
  }

  start() {
    return this.act(async () => {
      this.art = await ask("art");
      let look = await ask("look");
      this.kept = new Kept(look.game, look.seat);
      // A reload is the same visit.
      this.#since = Number((sessionStorage[look.game] ??= this.kept.values.seen ?? 0));
      if (this.#since) look = await ask("look", { since: this.#since });
      this.drafts = Object.fromEntries(["move", "plan", "typed", "press"].map((name) => [name, new Draft(this.kept, name)]));
      this.mover = new Chooser(this.drafts.move, this);
      this.planner = new Chooser(this.drafts.plan, this);
      await this.#take(look);
      this.tab = look.asked || this.drafts.move.lines.length || this.kept.values.leftover ? "move" : "news";
    });
  }

  openTab(tab) {
    return this.act(async () => {
      if (tab === "plan") await this.#tryPlan();
      [this.tab, this.receipt] = [tab, undefined];
      this.news.forget();
    });
  }

  redraft() {
    [this.fresh, this.receipt] = [[], undefined];
    return this.act(async () => {
      await (this.tab === "plan" ? this.#tryPlan() : this.#tryMove());
      if (this.chooser.answer.stamp !== this.look.stamp) await this.#lookAgain();
    });
  }

  async poll() {
    if (this.busy || !this.look || document.hidden || document.activeElement.matches("textarea, select")) return;
    try {
      const { stamp } = await ask("poll");
      if (stamp !== this.look.stamp) await this.act(() => this.#lookAgain());
      else this.#screen.showReachable(true);
    } catch (trouble) {
      if (!trouble.kind) throw trouble;
      if (trouble.kind === "dead") await this.act(() => this.#lookAgain());
      else this.#screen.showReachable(false);
    }
  }

  lookFurtherBack() {
    this.#since = Math.max(this.look.since - FURTHER_BACK, 0);
    return this.act(() => this.#lookAgain());
  }

  suggestPlan() {
    return this.act(() => this.#tryPlan("suggested"));
  }

  addTyped() {
    const { typed, move } = this.drafts;
    move.write(typed.lines);
    typed.restart("");
    this.tab = "move";
    return this.redraft();
  }

  // Orders that were written for a decision that has since closed.
  settleLeftover(retry) {
    if (retry) this.drafts.move.edit(this.kept.values.leftover);
    this.kept.set({ leftover: undefined });
    return this.redraft();
  }

  send(chooser) {
    const { draft, answer } = chooser;
    const { adds = [] } = answer.menu.send;
    if (chooser === this.planner) return this.#send({ lines: adds }, draft, () => draft.restart(draft.decision, draft.lines));
    return this.#send({ lines: [...draft.lines, ...adds] }, draft, (returned) => {
      draft.restart(draft.decision);
      if (returned.length) this.kept.set({ leftover: returned });
    });
  }

  // The lines that did not run stay in their box.
  sendText(orders, draft) {
    return this.#send(orders, draft, (returned) => draft?.restart("", [returned.join("\n")]));
  }

  #send(orders, draft, whenTaken) {
    const request = { ...orders, id: draft?.id, moment: this.look.moment, terms: this.look.terms, since: this.#since };
    return this.act(async () => {
      const { receipt, look } = await ask("send", request);
      if (receipt.taken) whenTaken(receipt.returned);
      this.receipt = receipt;
      await this.#take(look);
    });
  }

  async #lookAgain() {
    await this.#take(await ask("look", { since: this.#since }));
  }

  async #take(look) {
    const before = this.look;
    const { move } = this.drafts;
    const decision = `${look.moment} ${JSON.stringify(look.terms)}`;
    if (look.sent_drafts.includes(move.id)) move.restart(decision); // It arrived, though the answer did not.
    if (move.decision !== decision) {
      if (move.lines.length) this.kept.set({ leftover: move.lines });
      move.restart(decision);
    }
    await this.#tryMove();
    this.look = look;
    this.kept.set({ seen: look.log });
    this.news.forget();
    if (before && look.log !== before.log) this.fresh = this.news.lines.filter((line) => line.log > before.log);
    if (before && look.asked && !before.asked && this.tab !== "more") this.tab = "move";
    if (this.tab === "plan" && !look.may_plan) this.tab = "move";
    if (this.tab === "plan") await this.#tryPlan();
  }

  async #tryMove() {
    this.mover.take(await ask("draft", { lines: this.drafts.move.lines }));
  }

  // A new turn's plan starts from the one on file, or else from the judge's suggestion.
  async #tryPlan(start) {
    const { plan } = this.drafts;
    const isNew = plan.decision !== this.look.planned_turn;
    const answer = await ask("plan", { lines: plan.lines, roll: this.roll, start: start ?? (isNew ? "filed" : undefined) });
    if (isNew) plan.restart(this.look.planned_turn);
    else if (start) plan.edit(answer.lines);
    this.planner.take(answer);
  }
}
