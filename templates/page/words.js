// A text box whose words the judge keeps. The box is made once, so that no drawing takes its cursor away.

import { html } from "../board/dom.js";

const PAUSE = 500; // Milliseconds without a key, after which the words are saved.
const FROM_BACKUP = "The judge has restored these words from a backup. You may have sent them since.";

export class Words {
  confirmed; // What the judge last said that it has: Words in adjudicator/web/responses.py.
  status = html("p", { class: "unsent-note" });
  #posted = new Set(); // Texts that the judge may have taken although its answer was lost.
  #timer;

  constructor(confirmed, attributes, save) {
    const input = () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => save(this), PAUSE);
      this.#showStatus();
    };
    this.box = html("textarea", { class: "unsent", rows: 3, ...attributes, input });
    this.box.value = confirmed.text;
    this.confirmed = confirmed;
    this.#showStatus();
  }

  get isSaved() {
    return this.box.value === this.confirmed.text;
  }

  // The request that saves what is in the box.
  post() {
    const { name: draft, revision } = this.confirmed;
    this.#posted.add(this.box.value);
    return { draft, revision, text: this.box.value };
  }

  // If another tab has written while this one had unsaved words, the box keeps both texts.
  // If the words were sent while more were being typed, it keeps only those that were added.
  take(confirmed) {
    const { text, revision } = confirmed;
    const own = this.box.value;
    if (text !== this.confirmed.text && !this.#posted.has(text)) {
      if (this.isSaved) this.box.value = text;
      else if (!text && own.startsWith(this.confirmed.text)) this.box.value = own.slice(this.confirmed.text.length).trimStart();
      else if (!own.includes(text)) this.box.value = `${text}\n\n${own}`.trim();
    }
    if (revision !== this.confirmed.revision) this.#posted.clear();
    this.confirmed = confirmed;
    this.#showStatus();
  }

  clear() {
    this.box.value = "";
    this.#showStatus();
  }

  #showStatus() {
    const saved = this.confirmed.is_from_backup ? FROM_BACKUP : "Not sent. Saved as a draft.";
    this.status.textContent = this.isSaved ? this.box.value && saved : "Not sent, and not saved yet.";
  }
}
