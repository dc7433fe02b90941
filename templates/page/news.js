// What has happened since the reader's last move: played on the board, in short beside it, and in full in its panel.

import { byId, classes, html } from "../board/dom.js";
import { endingOf, replayLink } from "./ending.js";
import { ask } from "./judge.js";
import { button, heading, paragraph } from "./parts.js";
import { Playback, framesOf } from "./playback.js";
import { keptInBrowser } from "./storage.js";
import { heightOf, lineOf, pressOf, summaryOf, volleysOf } from "./told.js";

const MOST_UNASKED = 36; // Steps that are played without a tap.
const WATCHED = keptInBrowser("watched");

const linesOf = (...episodes) => episodes.flatMap(({ chapters }) => chapters.flatMap(({ lines }) => lines));
const endOf = (episode) => Math.max(...linesOf(episode).map((line) => line.log));

// Only this browser knows how far it has played. One that refuses storage plays the same again after a reload.
function watchedBefore() {
  const before = WATCHED.read();
  return Number.isInteger(before) && before > 0 && before < 2 ** 31 ? before : 0;
}

// Whatever only opens the next decision, such as a roll, would keep the reader from it. After a long absence,
// others' battles are left out too, and then the oldest steps.
function brisk(all, seat) {
  const frames = all.slice(0, all.findLastIndex(({ line }) => line.log && !line.die) + 1);
  const isOwn = ({ facts: { battle } }) => !battle || Object.values(battle.seats).includes(seat);
  const kept = frames.length > MOST_UNASKED ? frames.filter((frame, n) => !n || isOwn(frame)) : frames;
  return (kept.length > 1 ? kept : frames).slice(-MOST_UNASKED);
}

export class News {
  #page;
  #playback;
  #watched = watchedBefore();
  #since; // Set once the reader has asked for earlier news.
  #unseen = []; // Frames that wait to be played.
  #opened = new Map(); // Whether an episode of the panel is open, by its kind and its first log number.
  #scrolledFor; // The decision for which the strip was last taken back to its newest line.
  #showsEnding = false;
  #ending; // As the moment shows it, in JSON.

  constructor(page) {
    this.#page = page;
    this.#playback = new Playback(page);
  }

  get #episodes() {
    return this.#page.look.news.episodes;
  }

  // The fields by which a request says which news its answer is to hold.
  get wanted() {
    const mayMove = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    return { since: this.#since, watched: mayMove ? this.#watched : undefined };
  }

  get scene() {
    return this.#playback.scene;
  }

  // For the browser's Back, while the reader steps through the past.
  get closer() {
    return this.#playback.isPast && !this.#playback.isRunning && (() => this.#playback.end());
  }

  // Called with each new look, before the page is drawn.
  take(look, before) {
    const { unseen, ending } = look.news;
    const hasEnded = ending && ending.log !== before?.news.ending?.log;
    if (hasEnded) this.#showsEnding = ending.has_replay || ending.log > this.#watched;
    this.#watched = look.log;
    const frames = framesOf(unseen, linesOf(...look.news.episodes));
    if (this.#playback.isRunning) this.#playback.append(brisk(frames, look.seat));
    else if (!this.#playback.isPast) this.#unseen.push(...frames.slice(this.#unseen.length ? 1 : 0));
  }

  // Called whenever the page has been drawn. Somebody who is at work in another panel is shown it afterwards,
  // and somebody with a draft has seen the position.
  drawn() {
    const { tab, mover, look } = this.#page;
    const frames = tab === "move" ? brisk(this.#unseen.splice(0), look.seat) : [];
    const isInBattle = Boolean(this.#battle);
    byId("story").classList.toggle("in-battle", isInBattle);
    byId("story").classList.toggle("in-a-row", !isInBattle && (look.asked || byId("game").dataset.board === "ground"));
    const volleys = this.#battle?.summary.volleys ?? [];
    byId("game").style.setProperty("--dice", `${heightOf(volleys, look.seat)}px`);
    if (frames.length > 1 && !mover.answer.lines.length) this.#playback.play(frames);
    else this.follow();
  }

  // Marks the line that the board shows, and holds back what the board has yet to reach.
  follow() {
    const { log, isPast } = this.#playback;
    // Not before it has all been shown, or a reload would lose the rest.
    if (!isPast && this.#unseen.length < 2) WATCHED.write(this.#watched);
    for (const line of document.querySelectorAll(".story [data-line]")) {
      const isCurrent = isPast && Number(line.dataset.line) === log;
      line.setAttribute("aria-current", isCurrent && "step");
      if (isCurrent) line.closest("details").open = true;
      if (isCurrent) line.scrollIntoView({ block: "nearest" });
    }
    for (const each of document.querySelectorAll("#story [data-log]")) {
      each.classList.toggle("to-come", isPast && each.dataset.log > log);
    }
    const shown = isPast ? undefined : this.#page.look.decision;
    const current = isPast && document.querySelector("#story:not(.in-battle) .episode[data-log]:not(.to-come)");
    if (current) current.scrollIntoView({ block: "nearest", inline: "start" });
    else if (shown !== this.#scrolledFor) for (const id of ["story", "sheet"]) byId(id).scrollTo(0, 0);
    this.#scrolledFor = shown;
    this.#scrollDice();
    this.#drawEnding();
  }

  // If they do not all fit: to the roll that is being played, or else to the enemy's last volley.
  #scrollDice() {
    const box = document.querySelector("#story .volleys");
    const last = (selector) => [...box.querySelectorAll(selector)].at(-1);
    const wanted = box && (this.#playback.isPast ? last(".strike:not(.to-come)") : last(".enemy"));
    if (wanted) box.scrollTop += Math.min(wanted.getBoundingClientRect().top - box.getBoundingClientRect().top, 0);
  }

  #drawEnding() {
    const ending = this.#showsEnding && !this.#playback.isPast && this.#page.look.news.ending;
    if (JSON.stringify(ending) === this.#ending) return;
    this.#ending = JSON.stringify(ending);
    const ways = { close: () => this.#showEnding(false), watch: this.#new.length > 0 && (() => this.#replay(...this.#new)) };
    byId("moment").replaceChildren(ending ? endingOf(ending, ways) : "");
  }

  #showEnding(shows) {
    this.#showsEnding = shows;
    this.#drawEnding();
    (byId("close-ending") ?? byId("open-ending"))?.focus();
  }

  get #new() {
    return this.#episodes.filter((episode) => episode.is_new);
  }

  // The battle that is on, even if something such as a ruling has come since its last strike.
  get #battle() {
    const last = this.#new.findLast(({ kind }) => kind !== "other");
    return last?.kind === "battle" ? last : undefined;
  }

  get #latest() {
    return this.#new.length ? this.#new : this.#episodes;
  }

  get #press() {
    const row = (conversation) =>
      button(pressOf(conversation), () => this.#page.openPress(conversation.label),
        { class: "episode press", "data-seat": conversation.messages.at(-1).sender });
    return this.#page.look.conversations.filter((conversation) => conversation.is_unanswered).map(row);
  }

  #withFrames(use) {
    return this.#page.act(async () => {
      const lines = linesOf(...this.#episodes);
      const first = Math.min(...[...lines, ...this.#episodes].map(({ log }) => log));
      const { steps } = await ask("film", { since: Math.max(first - 1, 0) });
      use(framesOf(steps, lines));
    });
  }

  #replay(...episodes) {
    const after = Math.min(...episodes.map((episode) => episode.log)) - 1;
    const last = Math.max(...linesOf(...episodes).map((line) => line.log));
    this.#withFrames((frames) => this.#playback.play(frames, after, last));
  }

  #open(log) {
    this.#withFrames((frames) => this.#playback.open(frames, log));
  }

  // From the present, a step on begins with what is new, and a step back with the last thing that happened.
  step(by) {
    const [first] = this.#latest;
    if (first) this.#open(by > 0 ? first.log : Infinity);
  }

  #summary(episode) {
    const { seat, is_loss: isLoss } = episode.summary;
    const isUrgent = isLoss || (this.#battle && this.#new.indexOf(episode) > this.#new.indexOf(this.#battle));
    const looks = classes("episode replays", isLoss && "loss", isUrgent && "urgent");
    const attributes = { class: looks, "data-log": endOf(episode), "data-seat": seat };
    return button(summaryOf(episode, this.#page.look.seat), () => this.#replay(episode), attributes);
  }

  // A lost legion comes first, and then the newest. In a battle the dice need no heading, and a phone has no room for one.
  strip() {
    const { look } = this.#page;
    const { ending } = look.news;
    const isLoss = ({ summary }) => Boolean(summary.is_loss);
    const newest = [...this.#new].reverse().sort((a, b) => isLoss(b) - isLoss(a));
    const isInBattle = Boolean(this.#battle); // Only the dice of the battle that is on are shown.
    const row = (episode) => {
      const { volleys = [], text } = episode.summary;
      if (episode.kind === "battle") return [paragraph(text, "battle-note"), volleysOf(volleys, look.seat)];
      return [this.#summary(episode), !isInBattle && volleysOf(volleys, look.seat)];
    };
    const rows = newest.flatMap(row).filter(Boolean);
    const openNews = () => this.#page.openTab("news");
    const notices = ending?.has_replay ? [] : look.notices; // The last ones are about the last mail.
    const messages = [...notices.map((text) => button(text, openNews, { class: "notice" })), ...this.#press];
    const title = html("div", { class: "story-head" },
      heading(look.seat && !ending ? "Since your last move" : "Lately"),
      rows.length > 0 && button("Replay", () => this.#replay(...this.#new), { id: "replay", class: "replays" }),
      button("All news", openNews, { id: "all-news" }));
    const end = ending && html("div", { class: "ended" },
      button(ending.title, () => this.#showEnding(true), { id: "open-ending" }), replayLink(ending));
    return end || rows.length || messages.length ? [end, title, ...messages, ...rows].filter(Boolean) : [];
  }

  panel() {
    const { earlier } = this.#page.look.news;
    const item = (line) =>
      html("li", {}, button(lineOf(line), () => this.#open(line.log), { class: "line replays", "data-line": line.log }));
    const chapter = ({ title, lines }) => [title && html("h3", {}, title), html("ol", { class: "story" }, lines.map(item))];
    const inFull = (episode) => {
      const { kind, chapters, summary: { seat } } = episode;
      const [{ log }] = linesOf(episode);
      const toggle = ({ target }) => this.#opened.set(`${kind} ${log}`, target.open);
      return html("details", { class: "in-full", open: this.#opened.get(`${kind} ${log}`) ?? kind === "battle", toggle },
        html("summary", { class: "episode replays", "data-seat": seat }, summaryOf(episode, this.#page.look.seat)),
        [...chapters].reverse().flatMap(chapter));
    };
    const further = () => {
      this.#since = earlier;
      this.#page.lookAgain();
    };
    return [
      ...this.#page.look.notices.map((text) => paragraph(text, "notice")),
      ...this.#press,
      !this.#episodes.length && paragraph("Nothing has happened since your last move."),
      ...[...this.#episodes].reverse().map(inFull),
      earlier !== null && button("Earlier news", further, { id: "earlier" }),
    ];
  }

  bar() {
    const disabled = !this.#episodes.length;
    return [
      button("Step through", () => this.step(1), { id: "step-through", class: "replays grow", disabled }),
      button("Replay", () => this.#replay(...this.#latest), { id: "replay-all", class: "replays main grow", disabled }),
    ];
  }
}
