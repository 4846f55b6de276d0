// What a problem from my games says of the game that it comes from.

import { html } from "../dom.js";
import { rulesText } from "../facts.js";
import { cost, t } from "../i18n.js";
import { moveName } from "../notation.js";

/**
 * @typedef {import("../types/position.js").Position} Position
 * @typedef {{loss: number, points_lost?: number}} Cost
 * @typedef {{game: number, node: number, rules?: string, played?: string, cost?: Cost}} Origin
 *   Its game is 0 if that has been deleted.
 */

/**
 * Reports whether a cost would not be written as zero.
 * @param {Cost} cost
 */
export const isWorthSaying = ({ loss, points_lost }) =>
  points_lost === undefined ? loss >= 0.005 : points_lost >= 0.05;

/**
 * Gives what the board does not show of a game of Go: the rules, the komi, the captures and a pass.
 * @type {(origin: Origin, position: Position) => HTMLElement | false}
 */
export function conditions({ rules }, { view, last }) {
  if (!rules) {
    return false;
  }
  /** @type {(side: number, key: string) => number} */
  const tally = (side, key) => view.tallies[side]?.find((entry) => entry.key === key)?.value ?? 0;
  const facts = [
    rulesText(rules),
    t("tally.komi", { value: tally(1, "komi") }),
    t("trainer.captures", { black: tally(0, "captured"), white: tally(1, "captured") }),
    last === "pass" && t("trainer.passed"),
  ];
  return html("span", {}, facts.filter(Boolean).join(" · "));
}

/** @param {Origin} origin */
export const gameLink = ({ game, node }) =>
  game > 0 && html("a", { href: `#/game/${game}/${node}` }, t("trainer.openGame"));

/** @type {(origin: Origin, start: Position) => string} */
export const playedText = ({ played = "", cost: lost = { loss: 0 } }, start) =>
  t("trainer.played", { move: moveName(played, start), cost: cost(lost) });
