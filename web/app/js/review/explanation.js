// The rows of a mistake's card that say what it cost, and what other people do.

import { button } from "../controls.js";
import { html } from "../dom.js";
import { rankText } from "../facts.js";
import { percent, t, whole } from "../i18n.js";
import { moveName } from "../notation.js";

/**
 * @import {Child} from "../dom.js"
 * @import {Explanation, HumanChoice, Material, Mistake, Place} from "../types/mistake.js"
 * @typedef {{shaded: boolean, toggleShading: () => void}} Shading
 */

/** Fewer points than these are within the error of the estimates. */
const leastRest = 2;
/** These kinds say no more than the verdict's reason, or than the material does. */
const unnamedKinds = ["other", "missed-mate", "allowed-mate", "threw-win", "lost-material", "missed-material"];

/** @type {(mistake: Mistake, found: import("./findings.js").Found, shading: Shading) => Child[]} */
export function costView({ reason, points_lost: lost }, { explanation, answer }, shading) {
  const { kind = "other", places, material } = explanation ?? {};
  const provedKind = answer?.proof?.proved && kind.endsWith("-mate");
  return [
    (provedKind || !unnamedKinds.includes(kind)) && html("span", { class: "kind" }, t(`mistake.kind.${kind}`)),
    !!reason && !provedKind && html("span", {}, t(`review.${reason}`)),
    places && placesView(lost === undefined ? places : withRest(places, lost), shading),
    material && html("span", {}, materialText(material)),
  ];
}

/**
 * Adds what the places leave of the points lost, such as the worth of sente, so that the figures add up.
 * @type {(places: Place[], lost: number) => Place[]}
 */
function withRest(places, lost) {
  const rest = places.reduce((left, { points }) => left - points, -lost);
  return Math.abs(rest) < leastRest ? places : [...places, { name: "rest", points: rest }];
}

/**
 * Names the places, on a button that switches their shading.
 * @type {(places: Place[], shading: Shading) => HTMLElement}
 */
function placesView(places, { shaded, toggleShading }) {
  const element = button("shading", toggleShading, { pressed: shaded, label: "" });
  element.title = t("mistake.shading");
  element.replaceChildren(...places.map(placeView));
  return element;
}

/** @type {(place: Place, index: number) => HTMLElement} */
function placeView({ name, points }, index) {
  const figure = `${points < 0 ? "−" : "+"}${Math.round(Math.abs(points))}`;
  const withUnit = index === 0 && figure !== "−1";
  const amount = withUnit ? t("network.points", { points: figure }) : figure;
  const shade = points < 0 ? "lost" : "gained";
  return html(
    "span",
    { class: name === "rest" ? "faint" : `shade ${shade}` },
    `${t(`mistake.place.${name}`)} ${amount}`,
  );
}

/** @param {Material} material */
function materialText({ missed, lost, won }) {
  const list = (/** @type {string[]} */ kinds) => kinds.map((kind) => t(`piece.${kind}`)).join(t("mistake.comma"));
  const isTrade = lost.length > 0 && won.length > 0;
  const key = `mistake.material.${missed ? "missed" : "lost"}${isTrade ? ".trade" : ""}`;
  return t(key, { lost: list(lost), won: list(won) });
}

/** @type {(mistake: Mistake, explanation: Explanation) => Child[]} */
export function mastersView(mistake, explanation) {
  const { masters } = explanation;
  if (!masters) {
    return [];
  }
  const roles = new Map([
    [mistake.best, "better"],
    [mistake.move, "played"],
  ]);
  const choices = masters.moves.map(({ move, count }) => {
    const role = roles.get(move);
    return html(
      "span",
      { class: "count", "data-role": role },
      html("b", {}, moveName(move, explanation)),
      role && ` ${t(`mistake.role.${role}`)}`,
      masters.source !== "book" && ` ${t("mistake.times", { count: whole(count) })}`,
    );
  });
  const source = t(`mistake.masters.${masters.source}`, { total: whole(masters.total) });
  return [html("span", { class: "faint" }, source), ...choices];
}

/**
 * Says how often people play the two moves, at the player's rank and at a stronger one.
 * @param {HumanChoice[]} choices
 */
export function humanView(choices = []) {
  const sentences = choices.map(({ rank, chances: [played, better] }, i) => {
    const values = { rank: rankText(rank), played: percent(played), better: percent(better) };
    return i === 0 ? t("mistake.human", values) : t("mistake.human.stronger", values);
  });
  return html("span", {}, sentences.join(" "));
}
