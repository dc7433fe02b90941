// Keeps a tap that was aimed at one button from landing on another that makes something final.
// Such buttons have the class "final". While the guard is up they are dimmed, and do nothing.
// Any other control only ignores the second tap of a pair, if the first has brought it under the finger.

const SETTLING = 1000; // Milliseconds. Longer than the slowest double tap.
const DOUBLE_TAP = 500; // Milliseconds from the drawing of the first tap's result.
const FINGER = 12; // Pixels by which the second tap of a pair may miss the first.

const finals = () => [...document.querySelectorAll(".final")];
const controlOf = ({ target }) => target.closest("button, summary, a, textarea");

// The board is no button, and what a tap on it does can change with each drawing.
function isSameControl(one, other) {
  return Boolean(one && other && (one === other || (one.id && one.id === other.id)));
}

export class Guard {
  #timer;
  #isUp = false;
  #wasUpAtPress = false;
  #tap; // The last tap, until the page has drawn its result.
  #recent; // That tap from then on, for as long as another would make a double tap of it.
  #recentTimer;
  #recentAtPress;

  constructor() {
    const listen = (type, listener) => document.addEventListener(type, listener, { capture: true });
    listen("pointerdown", () => ([this.#wasUpAtPress, this.#recentAtPress] = [this.#isUp, this.#recent]));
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
    if (this.#tap) this.#remember(this.#tap);
    this.#tap = undefined;
  }

  #remember(tap) {
    this.#recent = tap;
    clearTimeout(this.#recentTimer);
    this.#recentTimer = setTimeout(() => (this.#recent = undefined), DOUBLE_TAP);
  }

  #isStray(tap) {
    const first = this.#recentAtPress;
    const isNear = first && Math.hypot(tap.clientX - first.clientX, tap.clientY - first.clientY) < 2 * FINGER;
    return isNear && !isSameControl(controlOf(first), controlOf(tap));
  }

  #set(isUp) {
    this.#isUp = isUp;
    for (const button of finals()) button.setAttribute("aria-disabled", isUp);
  }

  #click(event) {
    const isPointer = event.detail > 0;
    if (event.target.closest(".final") && (this.#isUp || (isPointer && this.#wasUpAtPress))) event.stopPropagation();
    else if (isPointer && this.#isStray(event)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (isPointer) this.#tap = event;
  }

  // A key that is held down presses a button once.
  #key(event) {
    if (!event.repeat || !["Enter", " "].includes(event.key) || event.target.matches("textarea")) return;
    event.preventDefault();
    event.stopPropagation();
  }
}
