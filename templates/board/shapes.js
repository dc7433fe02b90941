// Fills the slots of the shapes in shapes.svg, as adjudicator/drawing/shapes.py does for a mail.

import { svg } from "./dom.js";

export let art; // What adjudicator/drawing/art.py gives.

function built([tag, { "data-if": needs, "data-shape": included, ...attributes }, text, children], slots) {
  if (needs?.split(" ").some((need) => Boolean(slots[need.replace("!", "")]) === need.startsWith("!"))) return false;
  const withSlots = (words) => words.replace(/\{(\w+)\}/g, (_, name) => slots[name] ?? "");
  const values = Object.fromEntries(Object.entries(attributes).map(([name, value]) => [name, withSlots(value)]));
  return svg(tag, values, withSlots(text), (included ? art.shapes[included] : children).map((child) => built(child, slots)));
}

export function useArt(given) {
  if (!art) document.body.append(svg("svg", { class: "unseen", "aria-hidden": true }, given.sprites.map((x) => built(x, {}))));
  art = given;
}

export const shape = (name, at, slots = {}, attributes = {}) =>
  svg("g", { transform: `translate(${at})`, ...attributes }, art.shapes[name].map((child) => built(child, slots)));

export const likenessOf = (name) => art.characters[name]?.likeness ?? { initials: "?" };

// An attacker is solid, and a defender pale.
export function paintOf(seat, isPale) {
  const { fill, ink, pale, deep } = art.seats[seat];
  return isPale ? { face: pale, ink: deep, edge: deep } : { face: fill, ink, edge: "#fff" };
}
