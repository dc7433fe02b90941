// What a tapped thing does, and the muster chart. The words are those of adjudicator/web/guide.py.

import { classes, html } from "../board/dom.js";
import { emblem, picture } from "../board/pictures.js";
import { button, heading, paragraph } from "./parts.js";
import { shownLegion } from "./rows.js";

const entry = ({ title, text }) => html("p", {}, html("b", {}, `${title}. `), text);

function ladder({ terrain, rungs }, explain) {
  const rung = ({ name, needs, left, legions }) => {
    const by = legions.length ? `, which ${legions.join(", ")} could muster` : "";
    return [
      needs > 0 && html("span", { class: "needs", "aria-label": `${needs} of them muster` }, `${needs}›`),
      button([picture(name), html("small", {}, name), html("small", {}, `${left} left`)],
        () => explain({ kind: "character", name, legions }),
        { class: classes("rung", legions.length && "within", !left && "gone"), "aria-label": `${name}, ${left} left${by}` }),
    ];
  };
  return html("div", { class: "ladder", role: "group", "aria-label": terrain },
    html("span", { class: "terrain" }, emblem(terrain), html("small", {}, terrain)), rungs.flatMap(rung));
}

export const chartPanel = ({ look }, explain) => [
  heading("What each land musters"),
  paragraph("One musters its like, or any to its left. It takes the number shown to muster the next."
    + (look.seat ? " A legion of yours could muster those that are lit." : ""), "quiet"),
  ...look.chart.map((each) => ladder(each, explain)),
];

// `about` is what the board says was tapped, or else a character.
export function explanation({ guide, look, art, chooser: { answer } }, about, explain) {
  const { kind, name, marker, land, sign, edge, ground, hex, legions = [] } = about;
  const terrain = land && art.masterboard.lands[land].terrain;
  const place = () => [entry(guide.lands[land]), ladder(look.chart.find((x) => x.terrain === terrain), explain)];
  const hazard = () => entry({ ...guide.hazards[ground], title: `${hex}, ${ground}` });
  const character = () => html("div", { class: "character" }, picture(name), entry(guide.characters[name]));
  const parts = {
    legion: () => [marker in answer.legions && shownLegion(art, answer, marker), ...place()],
    land: place,
    sign: () => [entry(guide.signs[sign]), ...place()],
    piece: () => [character(), ground !== "plain" && hazard()],
    hex: () => [hazard()],
    edge: () => [entry({ ...guide.hazards[edge], title: `${guide.hazards[edge].title}, ${about.top} above ${about.foot}` })],
    character: () => [character(), legions.length > 0 && paragraph(`${legions.join(", ")} could muster it in that land.`)],
  };
  return [
    button("✕", () => explain(), { id: "close-about", "aria-label": "Close the explanation" }),
    about.whyNot && html("p", {}, html("b", {}, about.whyNot)),
    ...parts[kind](),
  ];
}
