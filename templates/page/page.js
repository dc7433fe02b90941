// What the page holds, and all that it asks of the judge. screen.js draws it.
// It holds only what the judge has confirmed, and never repeats a request by itself, except to save words.

import { Chooser } from "./chooser.js";
import { Trouble, ask } from "./judge.js";
import { News } from "./news.js";
import { nextGame } from "./next.js";
import { Words } from "./words.js";

const NOT_TAKEN = "That tap was not taken, because the game or your draft had changed. This is how it stands now.";
const NOT_SENT = "Not sent: the judge cannot be reached. Your draft is kept. Send it again when the judge is back.";
const IN_DOUBT = "The judge has not answered, so it is not known whether that was sent. Sending again is safe: it counts once.";
const NEVER_ARRIVED = "Not sent: your last Send failed. Your draft is kept, and you can send it again.";
const TOO_LATE = "Not sent: your last Send failed, and the game has changed since.";
const ARRIVED = "Your last Send did arrive.";
const AS_TYPED = { autocapitalize: "off", autocorrect: "off", spellcheck: "false" };
const TYPED = { id: "typed", "aria-label": "Orders", placeholder: "help", ...AS_TYPED };

export class Page {
  art;
  guide;
  look; // The game as the judge last showed it.
  tab;
  reader; // The label of the conversation that is open.
  receipt;
  nextGame; // The link to it, after a Send that leaves nothing to decide here.
  busy = false;
  news = new News(this);
  mover = new Chooser("move", this);
  planner = new Chooser("plan", this);
  words = {}; // The text boxes, by the names of their drafts.
  #queue = Promise.resolve();
  #screen;
  #failedSend; // What a Send named, from when it fails until its fate has been told.

  constructor(screen) {
    this.#screen = screen;
  }

  get chooser() {
    return this.tab === "plan" ? this.planner : this.mover;
  }

  get isChoosing() {
    return this.tab === "move" || this.tab === "plan";
  }

  draw() {
    this.#screen.draw(this);
  }

  drawBoard(motion, speed) {
    return this.#screen.drawBoard(this, motion, speed);
  }

  get guard() {
    return this.#screen.guard;
  }

  // For a change that the reader may not expect, or that gives a button a new meaning.
  drawGuarded() {
    this.#screen.guard.raise();
    this.draw();
  }

  // One request at a time, so that no answer overtakes a later one.
  #inTurn(work) {
    const turn = this.#queue.then(work).catch((trouble) => {
      if (!trouble.kind) throw trouble;
      this.#screen.showTrouble(trouble);
    });
    this.#queue = turn.catch(() => {});
    return turn;
  }

  // A tap on choices that are about to change is dropped.
  async act(work) {
    if (this.busy) return;
    this.#screen.showBusy((this.busy = true));
    await this.#inTurn(async () => {
      await work();
      this.#screen.showTrouble();
      this.draw();
    }).finally(() => this.#screen.showBusy((this.busy = false)));
  }

  start() {
    return this.act(async () => {
      if (!this.art) [this.art, this.guide] = await Promise.all([ask("art"), ask("guide")]);
      await this.#lookAgain();
      const unanswered = this.look.conversations.find((conversation) => conversation.is_unanswered);
      this.reader = unanswered?.label;
      this.tab = "move";
    });
  }

  async poll() {
    if (this.busy || document.hidden) return;
    if (!this.look) return this.start();
    let stamp;
    try {
      ({ stamp } = await ask("poll"));
    } catch (trouble) {
      if (!trouble.kind) throw trouble;
      return this.#screen.showPollTrouble(trouble);
    }
    this.#screen.showPollTrouble();
    await this.#inTurn(async () => {
      if (this.#failedSend) await this.#tellFate();
      if (stamp === this.look.stamp) return;
      const before = this.look.stamp;
      await this.#lookAgain();
      if (this.look.stamp !== before) this.drawGuarded();
    });
    await this.saveWords();
  }

  openTab(tab) {
    return this.act(async () => {
      if (tab === "plan") await this.#lookAgain({ roll: this.planner.answer?.roll ?? 0 });
      [this.tab, this.receipt] = [tab === "plan" && !this.look.plan ? "move" : tab, undefined];
    });
  }

  // The reader may have played that game meanwhile, in another tab.
  comeBack() {
    if (this.nextGame) this.nextGame.replaceWith((this.nextGame = nextGame()));
    return this.poll();
  }

  closeTab() {
    [this.tab, this.receipt] = ["move", undefined];
    this.draw();
  }

  openRoll(roll) {
    return this.act(() => this.#lookAgain({ roll }));
  }

  openPress(label) {
    this.reader = label;
    return this.openTab("press");
  }

  openConversation(label) {
    [this.reader, this.receipt] = [label, undefined];
    this.#screen.dropRefusal();
    this.draw();
  }

  lookAgain() {
    return this.act(() => this.#lookAgain());
  }

  // `tap` names the draft that was on the screen when it was made.
  edit(chooser, tap) {
    return this.act(() => this.#edit(chooser, tap));
  }

  addTyped() {
    const { mover, words: { typed } } = this;
    const text = typed.box.value;
    const tap = { ...mover.shown, lines: [...mover.answer.lines, text] };
    return this.act(async () => {
      if (!(await this.#edit(mover, tap))) return;
      if (typed.box.value === text) typed.clear();
      this.tab = "move";
      this.saveWords();
    });
  }

  saveWords() {
    return this.#inTurn(async () => {
      const unsaved = Object.values(this.words).filter((words) => !words.isSaved);
      for (const words of unsaved) await this.#save(words);
      if (unsaved.length) this.#screen.showTrouble();
    });
  }

  // For the first of two taps on Send, which counts only if the judge can be reached.
  ifConnected(shown, change) {
    return this.act(async () => {
      await this.#beforeSending(shown, () => ask("poll"));
      [this.#failedSend, this.receipt] = [undefined, undefined];
      change();
      this.#screen.guard.raise();
    });
  }

  send(shown) {
    return this.act(() => this.#send(shown));
  }

  // For a button that has an order of its own, such as a switch.
  sendOrder(order, offer) {
    return this.send({ order, offer, decision: this.look.decision });
  }

  sendWords(words) {
    const [seen, { decision }] = [words.box.value, this.look];
    return this.act(async () => {
      await this.#beforeSending({}, () => this.#save(words));
      const { name: draft, revision, text } = words.confirmed;
      if (text === seen) await this.#send({ draft, revision, decision });
      else this.receipt = { problem: "Nothing was sent, because the words had changed. Read them again." };
    });
  }

  // Which news, and which part of the plan, an answer is to hold.
  get #wanted() {
    return { ...this.news.wanted, roll: this.tab === "plan" ? (this.planner.answer.roll ?? 0) : undefined };
  }

  async #lookAgain(wanted) {
    this.#take(await ask("look", { ...this.#wanted, ...wanted }));
  }

  async #edit(chooser, tap) {
    const taken = await this.#post("draft", tap, chooser);
    this.receipt = taken ? undefined : { problem: NOT_TAKEN };
    return taken;
  }

  async #save(words) {
    while (!words.isSaved) await this.#post("words", words.post(), words);
  }

  async #post(path, edit, holder) {
    const { taken, draft, look, stamp } = await ask(path, { ...this.#wanted, ...edit, stamp: this.look.stamp });
    if (look) {
      this.#take(look);
      this.drawGuarded();
    } else {
      holder.take(draft);
      this.look.stamp = stamp;
    }
    return taken;
  }

  // If this fails, the Send itself has not left, though an earlier one may have.
  async #beforeSending(shown, work) {
    try {
      await work();
    } catch (trouble) {
      if (trouble.kind !== "lost") throw trouble;
      throw this.#failure(shown, false);
    }
  }

  #failure(shown, hasLeft, cause) {
    const mayHaveArrived = hasLeft || this.#failedSend?.mayHaveArrived;
    if (hasLeft || !mayHaveArrived) this.#failedSend = { shown, mayHaveArrived, cause, decision: this.look.decision };
    return new Trouble("lost", cause ?? (mayHaveArrived ? IN_DOUBT : NOT_SENT));
  }

  // The banner goes when the judge is back, and that alone would look as if all were well.
  async #tellFate() {
    const { shown, decision, cause } = this.#failedSend;
    const hasArrived = await ask("arrived", shown);
    await this.#lookAgain();
    this.#failedSend = undefined;
    const problem = this.look.decision === decision ? NEVER_ARRIVED : TOO_LATE;
    this.receipt = hasArrived ? { notes: [ARRIVED] } : { problem, notes: [cause] };
    this.drawGuarded();
  }

  async #send(shown) {
    const isOnline = navigator.onLine;
    try {
      const { receipt, look } = await ask("send", { ...this.#wanted, ...shown });
      this.#take(look);
      [this.receipt, this.#failedSend] = [receipt, undefined];
      this.nextGame = !look.asked && nextGame();
    } catch (trouble) {
      if (trouble.kind === "lost") throw this.#failure(shown, isOnline);
      // The judge can fail after it has taken the orders, while it makes its answer.
      if (["failed", "storage"].includes(trouble.kind)) throw this.#failure(shown, true, trouble.message);
      if (trouble.kind === "busy") throw new Trouble("busy", `Not sent. ${trouble.message}`);
      throw trouble;
    } finally {
      this.#screen.guard.raise();
    }
  }

  #take(look) {
    const before = this.look;
    this.look = look;
    this.mover.take(look.move);
    if (look.plan) this.planner.take(look.plan);
    this.#takeWords(look.typed, TYPED);
    for (const { label, unsent } of look.conversations) {
      if (unsent) this.#takeWords(unsent, { id: "press", "aria-label": `Your message to ${label}`, placeholder: `To ${label}` });
    }
    this.news.take(look, before);
    if (!before) return;
    if (look.decision !== before.decision) this.receipt = undefined;
    if (look.asked) this.nextGame = undefined;
    if (look.asked && !before.asked && !["more", "press"].includes(this.tab)) this.tab = "move";
    if (this.tab === "plan" && !look.may_plan) this.tab = "move";
  }

  #takeWords(confirmed, attributes) {
    this.words[confirmed.name] ??= new Words(confirmed, attributes, () => this.saveWords());
    this.words[confirmed.name].take(confirmed);
  }
}
