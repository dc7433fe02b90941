// The board page. It knows no rule: each tap edits a draft of order text, and the judge says what that leads to.

import { byId } from "../board/dom.js";
import { Page } from "./page.js";
import { Screen } from "./screen.js";
import { tabsOf } from "./top.js";

const POLL_EVERY = 4000;

const screen = new Screen();
const page = new Page(screen);

function onKey(event) {
  const { key, target } = event;
  const isUndo = key === "u" || (key === "z" && (event.ctrlKey || event.metaKey));
  if (!page.look || page.busy || target.matches("textarea")) return;
  if (event.altKey || (!isUndo && (event.ctrlKey || event.metaKey))) return;
  const tab = tabsOf(page.look)[Number(key) - 1];
  if (tab && !tab.disabled) page.openTab(tab.name);
  else if (key === "Escape") screen.escape(page);
  else if (page.isChoosing && isUndo) page.chooser.undo();
  else if (page.tab === "news" && key in { ArrowLeft: 0, ArrowRight: 0 }) page.news.step(key === "ArrowLeft" ? -1 : 1);
  else return;
  event.preventDefault();
}

document.addEventListener("keydown", onKey);
document.addEventListener("visibilitychange", () => (document.hidden ? page.saveWords() : page.comeBack()));
for (const returning of ["online", "pageshow"]) addEventListener(returning, () => page.poll());
addEventListener("beforeunload", (event) => Object.values(page.words).every((words) => words.isSaved) || event.preventDefault());
byId("game").addEventListener("click", (event) => page.busy && event.stopPropagation(), { capture: true });
byId("game").addEventListener("click", (event) => screen.tapCounter(page, event));
byId("flip").addEventListener("click", () => screen.flip(page));
setInterval(() => page.poll(), POLL_EVERY);
page.start();
