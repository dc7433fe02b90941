// The browser's Back closes what the reader has opened, one thing at a time, before it leaves the game.
// Each open thing has an entry in the history, made at the tap: browsers pass over entries that no tap has made.

const depth = () => history.state?.depth ?? 0;

export class Back {
  #closers;
  #isUnwinding = false;

  // `closers()` gives a function for each open thing, the uppermost first.
  constructor(closers) {
    this.#closers = closers;
    addEventListener("popstate", () => {
      const isReaders = !this.#isUnwinding;
      this.#isUnwinding = false;
      if (isReaders && closers().length > depth()) closers()[0]();
      this.follow();
    });
  }

  // After each drawing.
  follow() {
    if (this.#isUnwinding) return;
    const open = this.#closers().length;
    for (let n = depth() + 1; n <= open; n += 1) history.pushState({ depth: n }, "");
    this.#isUnwinding = depth() > open;
    if (this.#isUnwinding) history.go(open - depth());
  }
}
