// What is always in sight: the heading, the scores and the way to each panel.

import { classes, html } from "../board/dom.js";
import { die, picture, symbol } from "../board/pictures.js";
import { button, dot } from "./parts.js";

export function tabsOf({ seat, may_plan: mayPlan, conversations }) {
  const hasPress = conversations.some((x) => x.is_unanswered);
  return [
    { name: "move", label: seat ? "Play" : "Board" },
    { name: "news", label: "News" },
    seat && { name: "plan", label: "Plan", disabled: !mayPlan },
    { name: "legions", label: "Legions" },
    { name: "chart", label: "Musters" },
    seat && { name: "press", label: hasPress ? "Press ✉" : "Press", isNew: hasPress },
    seat && { name: "more", label: "More" },
  ].filter(Boolean);
}

// On a phone the first two are icons, and the others are in a menu.
export function tabs(page, isMenuOpen, toggleMenu) {
  const all = tabsOf(page.look);
  const icons = { move: html("i", { class: "symbol", "aria-hidden": true }, "✕"), news: symbol("news") };
  const [move, news, ...others] = all.map(({ name, label, disabled }) =>
    button([icons[name], html("span", {}, label)], () => page.openTab(name), {
      id: `tab-${name}`,
      "aria-pressed": String(name === page.tab),
      disabled,
    }));
  const isNew = all.some((tab) => tab.isNew);
  return [
    move,
    news,
    button(symbol("menu"), toggleMenu, {
      id: "menu",
      class: isNew && "new",
      "aria-label": isNew ? "Menu, with unanswered press" : "Menu",
      "aria-expanded": String(isMenuOpen),
    }),
    html("div", { id: "other-tabs" }, others, html("a", { id: "my-games", href: "../../" }, "My games")),
  ];
}

export const brand = () => [picture("Titan"), html("b", {}, "Titan")];

export const rolled = ({ roll }) => [roll > 0 && die(roll, true)];

export const when = ({ subtitle, time_left: left, due }) =>
  [html("span", {}, subtitle), left && html("span", { title: due || false }, ` · ${left}`)];

// Partners stand side by side.
export function scores({ seats, seat: you }) {
  const score = ({ name, score: points, partners, is_mover: isMover, is_out: isOut }) => {
    const who = name === you ? "You" : partners.includes(you) ? "Partner" : name;
    const unseen = [who !== name && name, isMover && "whose turn it is", isOut && "out"].filter(Boolean).join(", ");
    return html("span", { class: classes("score", isMover && "mover", isOut && "out"), "data-seat": name },
      dot(name), html("b", {}, who), unseen && html("span", { class: "unseen" }, ` (${unseen})`), ` ${points}`);
  };
  const teams = seats.map((seat) => seats.filter((x) => x === seat || seat.partners.includes(x.name)));
  return teams
    .filter(([first], n) => first === seats[n])
    .map((team) => html("li", { class: team.length > 1 && "pair" }, team.map(score)));
}
