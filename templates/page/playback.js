// Shows the past on the board, step by step, with a caption and its own buttons.

import { byId, html } from "../board/dom.js";
import { marksOf, patched } from "../board/facts.js";
import { button } from "./parts.js";
import { lineOf } from "./told.js";

// In milliseconds.
const PAUSE = 380; // After each step's motion.
const DICE_FALL = 400;
const BLINK = 500; // A tap this soon after the past has gone was still aimed at it.
const AT_EASE = 10; // Up to this many steps are played at their own speed, and more of them faster,
const FASTEST = 4; // but never more than this many times as fast.

const HELD_BACK = "#game:not([data-tab=news]) :is(#panel, #bar), #story"; // What news.css hides meanwhile.

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const inSight = () =>
  document.hidden && new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));

// Each step with its position and its line of news. The first is the position before the others.
export function framesOf(steps, lines) {
  let facts = {};
  const frames = steps.map(({ log, changes, focus, abandoned, ruling, lines: [own] }) => {
    facts = patched(facts, changes);
    const line = (!ruling && lines.find((each) => each.log === log)) || { text: own?.text };
    return { log, facts, focus, line, abandoned };
  });
  return frames.filter((frame, n) => !n || !frame.abandoned);
}

export class Playback {
  #page;
  #frames = [];
  #at; // The frame that the board shows, unless it shows the present.
  #run; // Stands for the run that is going on, so that one which has been stopped can tell.
  #told; // The line in the caption.
  #blink;
  #wasPastAtPress = false;
  #caption = html("div", { class: "line" });
  #buttons = {
    pause: button("Pause", () => this.stopAt(this.#at), { id: "pause" }),
    skip: button("Skip", () => this.end(), { id: "skip" }),
    back: button("‹", () => this.step(-1), { id: "step-back", "aria-label": "Previous step" }),
    on: button("›", () => this.step(1), { id: "step-on", "aria-label": "Next step" }),
    play: button("Play", () => this.#play(this.#frames.length), { id: "step-play" }),
    now: button("Back to now", () => this.end(), { id: "step-now", class: "main" }),
  };
  #element;

  constructor(page) {
    this.#page = page;
    const { pause: hold, skip, back, on, play, now } = this.#buttons;
    this.#element = html("div", { id: "playback", role: "group", "aria-label": "What has happened", hidden: true },
      html("div", { id: "playing" }, this.#caption, hold, skip), html("div", { id: "stepping" }, back, on, play, now));
    byId("game").prepend(this.#element);
    const listen = (type, listener) => addEventListener(type, listener, { capture: true });
    listen("pointerdown", () => (this.#wasPastAtPress = this.isPast || Boolean(this.#blink)));
    listen("click", (event) => this.#click(event));
    listen("keydown", (event) => this.#key(event));
  }

  get isPast() {
    return this.#at !== undefined;
  }

  get isRunning() {
    return Boolean(this.#run);
  }

  get log() {
    return this.#frames[this.#at]?.log;
  }

  // What the board shows in the place of the present.
  get scene() {
    if (!this.isPast) return undefined;
    const { facts, focus, line: { motion } } = this.#frames[this.#at];
    const marks = motion?.path ? { last: [motion], reveal: [...motion.path].reverse() } : marksOf(focus?.slice(-1));
    return { facts, marks };
  }

  // Plays the frames after the log number `after`, up to the log number `last`.
  play(frames, after = 0, last = Infinity) {
    this.#frames = frames;
    this.#at = Math.max(frames.findLastIndex((frame) => frame.log <= after), 0);
    this.#play(last === Infinity ? last : frames.findLastIndex((frame) => frame.log <= last) + 1);
  }

  // For play that arrives while earlier play is being shown.
  append(frames) {
    this.#frames = [...this.#frames, ...frames.slice(1)];
  }

  open(frames, log) {
    this.#frames = frames;
    this.stopAt(Math.max(frames.findLastIndex((frame) => frame.log <= log), 0));
  }

  stopAt(at, speed) {
    [this.#run, this.#at] = [undefined, at];
    this.#show(this.#frames[at].line, speed);
  }

  step(by) {
    const to = Math.max(this.#at + by, 0);
    if (to < this.#frames.length) this.stopAt(to, by > 0 ? 1 : 0);
    else this.end();
  }

  end() {
    if (!this.isPast) return;
    if (!this.#run) this.#page.guard.raise(); // The stepping buttons lay over Send.
    this.#run = this.#at = undefined;
    clearTimeout(this.#blink);
    this.#blink = setTimeout(() => (this.#blink = undefined), BLINK);
    this.#show();
  }

  async #play(end) {
    const run = (this.#run = {});
    const first = this.#at;
    const left = () => Math.min(end, this.#frames.length) - 1 - this.#at;
    const speed = Math.min(Math.max(left() / AT_EASE, 1), FASTEST);
    const goesOn = async (...waits) => {
      for (const wait of waits) if (this.#run === run) await wait();
      return this.#run === run;
    };
    this.#show({ text: "" });
    while (await goesOn(inSight, () => pause((this.#at === first ? PAUSE / 2 : PAUSE) / speed))) {
      if (left() <= 0) return (await goesOn(() => pause(PAUSE))) && this.end();
      const { line } = this.#frames[this.#at + 1];
      if (line.strike || line.die) this.#tell(line);
      await goesOn(() => (line.strike || line.die) && pause(DICE_FALL / speed), () => {
        this.#at += 1;
        return this.#show(line, speed);
      });
    }
    return undefined;
  }

  // Without a `speed`, nothing moves.
  #show(line, speed) {
    const hadFocus = this.#element.contains(document.activeElement);
    this.#element.hidden = !this.isPast;
    this.#element.className = this.#run ? "running" : "stopped";
    this.#caption.setAttribute("aria-live", this.#run ? "off" : "polite"); // A run is too quick to be read aloud.
    if (line) this.#tell(line);
    const nextInFocus = this.isPast ? this.#buttons[this.#run ? "skip" : "on"] : byId("panel");
    if (hadFocus && !document.activeElement.offsetWidth) nextInFocus.focus({ preventScroll: true });
    this.#page.news.follow();
    return this.#page.drawBoard(line?.motion, speed);
  }

  #tell(line) {
    if (line === this.#told) return;
    this.#told = line;
    this.#caption.replaceChildren(html("div", { "data-seat": line.seat }, lineOf(line)));
  }

  // No tap may write or send an order while the present is out of sight.
  #click(event) {
    const { target } = event;
    const wasPast = this.isPast || (event.detail > 0 && this.#wasPastAtPress);
    const skips = this.#run && this.#caption.contains(target);
    if (!wasPast || (!skips && target.closest("#playback, .replays, #frame button"))) return;
    const isOnBoard = target.closest("#frame");
    if (isOnBoard && this.isPast && !this.#run) return; // The screen only says what is there.
    if (isOnBoard || target.closest(`.final, ${HELD_BACK}`)) event.stopPropagation();
    this.end();
  }

  // The page's other keys act on the present, so they go back to it.
  #key(event) {
    if (!this.isPast || event.target.matches("textarea")) return;
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by) this.step(by);
    else if (/^(?:Escape|[1-9uz])$/.test(event.key)) this.end();
    if (!by && event.key !== "Escape") return;
    event.preventDefault();
    event.stopPropagation();
  }
}
