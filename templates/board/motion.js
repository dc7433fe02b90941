// Moves what is already drawn in its new place. Each function starts some animations, and returns them.

import { likenessOf, shape } from "./shapes.js";
import { arrowhead, gapBetween, toward } from "./trails.js";

const placed = ([x, y], size = 1) => ({ transform: `translate(${x}px, ${y}px) scale(${size})` });
const timing = (duration, delay = 0) => ({ duration, delay, easing: "ease-in-out", fill: "backwards" });
const LANDS_AFTER = 260; // Milliseconds from the start of a blow.

// An element that is there only while it moves.
function passing(stage, element, keyframes, options) {
  stage.append(element);
  const animation = element.animate(keyframes, { ...options, fill: "both" });
  animation.onfinish = () => element.remove();
  return animation;
}

export function leave(stage, { element, at }) {
  for (const name of ["data-at", "tabindex"]) element.removeAttribute(name);
  return passing(stage, element, [placed(at), { ...placed(at, 0.5), opacity: 0 }], timing(450));
}

const appear = ({ element, at }) => element.animate([{ ...placed(at, 0.3), opacity: 0 }, placed(at)], timing(300));

function travel({ mover, points }) {
  if (!mover) return [];
  if (points.length < 2) return [appear(mover)];
  mover.element.parentNode.append(mover.element); // over the counters that it passes
  const way = [placed(points[0]), ...points.slice(1, -1).map((point) => placed(point, 1.15)), placed(mover.at)];
  return [mover.element.animate(way, timing(250 + 130 * (points.length - 1)))];
}

function teleport({ mover, points: [from] }) {
  if (!mover) return [];
  return [mover.element.animate([placed(from), placed(from, 0), placed(mover.at, 0), placed(mover.at)], timing(800))];
}

function muster({ stage, mover, character }) {
  if (!mover) return [];
  const above = [mover.at[0], mover.at[1] - 38];
  const rises = [placed(mover.at, 0), { ...placed(above, 1.3), offset: 0.25 }, { ...placed(above, 1.3), offset: 0.75 }];
  return [passing(stage, shape("muster", above, likenessOf(character)), [...rises, placed(mover.at, 0)], timing(1000))];
}

function wound({ mover: { element, at }, hits }) {
  if (!hits) return [];
  const shaken = [0, -4, 4, -3, 2, 0].map((dx) => placed([at[0] + dx, at[1]]));
  const shown = [{ opacity: 0, ...placed([0, -22], 1.4) }, { opacity: 1, ...placed([0, 0]) }];
  const marks = [...element.querySelectorAll(".hits, .cross")].map((mark) => mark.animate(shown, timing(260, LANDS_AFTER)));
  return [element.animate(shaken, timing(320, LANDS_AFTER)), ...marks];
}

function strike(motion) {
  const { mover: target, striker } = motion;
  if (!target) return [];
  if (!striker) return wound(motion);
  const lunge = [placed(striker.at), placed(toward(striker.at, target.at, 20)), placed(striker.at)];
  return [striker.element.animate(lunge, timing(480)), ...wound(motion)];
}

function shoot(motion) {
  const { stage, mover: target, points: [from] } = motion;
  if (!target) return [];
  if (!gapBetween(from, target.at)) return wound(motion);
  const flight = [placed(from), placed(target.at)];
  return [passing(stage, arrowhead(target.at, from, "var(--last)"), flight, timing(LANDS_AFTER + 60)), ...wound(motion)];
}

export const MOTIONS = { move: travel, teleport, muster, strike, rangestrike: shoot, carry: shoot };
