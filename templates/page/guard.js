// Keeps a tap that was aimed at one button from landing on another that makes something final.
// Such buttons have the class "final". While the guard is up they are dimmed, and do nothing.

const SETTLING = 1000; // Milliseconds. Longer than the slowest double tap.
const FINGER = 12; // Pixels by which the second tap of a pair may miss the first.

const finals = () => [...document.querySelectorAll(".final")];

export class Guard {
  #timer;
  #isUp = false;
  #wasUpAtPress = false;
  #tap; // The last tap, until the page has drawn its result.

  constructor() {
    const listen = (type, listener) => document.addEventListener(type, listener, { capture: true });
    listen("pointerdown", () => (this.#wasUpAtPress = this.#isUp));
    listen("keydown", (event) => this.#key(event));
    listen("click", (event) => this.#click(event));
  }

  raise() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#set(false), SETTLING);
    this.#set(true);
  }

  // After each drawing, which may have put a final button under the finger.
  check() {
    const isUnderFinger = (button) => {
      const { left, right, top, bottom } = button.getBoundingClientRect();
      const { clientX: x, clientY: y } = this.#tap;
      return x > left - FINGER && x < right + FINGER && y > top - FINGER && y < bottom + FINGER;
    };
    if (this.#tap && finals().some(isUnderFinger)) this.raise();
    else this.#set(this.#isUp);
    this.#tap = undefined;
  }

  #set(isUp) {
    this.#isUp = isUp;
    for (const button of finals()) button.setAttribute("aria-disabled", isUp);
  }

  #click(event) {
    const isPointer = event.detail > 0;
    if (event.target.closest(".final") && (this.#isUp || (isPointer && this.#wasUpAtPress))) event.stopPropagation();
    else if (isPointer) this.#tap = event;
  }

  // A key that is held down presses a button once.
  #key(event) {
    if (!event.repeat || !["Enter", " "].includes(event.key) || event.target.matches("textarea")) return;
    event.preventDefault();
    event.stopPropagation();
  }
}
