// A prover's results, in words and in colour.

import { html } from "../dom.js";
import { sideName, t } from "../i18n.js";

/** @typedef {{result: string, side: number, plies?: number}} Finding As game.Finding. */

/** @type {(game: string, finding: Finding) => string} */
export const findingText = (game, { result, side, plies = 0 }) =>
  t(`proof.result.${result}`, { side: side < 0 ? "" : sideName(game, side), plies });

/** @param {Finding} finding */
export const badge = ({ result }) =>
  html("span", { class: "proof-badge", "data-result": result }, t(`proof.short.${result}`));

/**
 * Returns a position as a line of play shows it. Stones are numbered, and pieces have the last move lit.
 * @param {import("../types/position.js").Position} position
 */
export const inLine = (position) => (position.view.style === "stones" ? { ...position, last: undefined } : position);

/**
 * Numbers the stones of a line that are still on the board.
 * @param {string[]} moves
 * @param {import("../types/position.js").Position} position after them
 * @returns {import("../types/position.js").Sign[]}
 */
export function numbered(moves, { view }) {
  const stones = new Set(view.cells.filter(({ side }) => side >= 0).map(({ name }) => name));
  return [...new Map(moves.map((cell, i) => [cell, { shape: "label", cell, text: String(i + 1) }])).values()].filter(
    ({ cell }) => stones.has(cell),
  );
}
