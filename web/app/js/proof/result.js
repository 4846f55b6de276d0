// A prover's results, in words and in colour.

import { html } from "../dom.js";
import { sideName, t } from "../i18n.js";

/** @import {Position, Sign} from "../types/position.js" */
/** @typedef {{result: string, side: number, plies?: number}} Finding As game.Finding. */

/** @type {(game: string, finding: Finding) => string} */
export const findingText = (game, { result, side, plies = 0 }) =>
  t(`proof.result.${result}`, { side: side < 0 ? "" : sideName(game, side), plies });

/** @param {Finding} finding */
export const badge = ({ result }) =>
  html("span", { class: "proof-badge", "data-result": result }, t(`proof.short.${result}`));

/**
 * Returns a position as a line of play shows it. Stones are numbered, and pieces have the last move lit.
 * @param {Position} position
 */
export const inLine = (position) => (position.view.style === "stones" ? { ...position, last: undefined } : position);

/**
 * Numbers the stones of a line that are still on the board.
 * @param {string[]} moves
 * @param {Position} position after them
 * @returns {Sign[]}
 */
export function numbered(moves, { view }) {
  const stones = new Set(view.cells.filter(({ side }) => side >= 0).map(({ name }) => name));
  return [...new Map(moves.map((cell, i) => [cell, { shape: "label", cell, text: String(i + 1) }])).values()].filter(
    ({ cell }) => stones.has(cell),
  );
}

/**
 * Keeps the signs of a proof's assumptions that still apply after some moves: the region, and those on unchanged cells.
 * @type {(signs: Sign[], origin: Position, position: Position, moves: string[]) => Sign[]}
 */
export function stillApply(signs, origin, position, moves) {
  /** @type {(position: Position, cell: string) => number | undefined} */
  const sideOn = ({ view }, cell) => view.cells.find(({ name }) => name === cell)?.side;
  return signs.filter(
    ({ shape, cell }) => shape === "fill" || (sideOn(position, cell) === sideOn(origin, cell) && !moves.includes(cell)),
  );
}

/**
 * Draws signs on a layer, with the filled cells beneath the men.
 * @type {(board: import("../board/board.js").Board, layer: string, signs: Sign[]) => void}
 */
export function drawWithField(board, layer, signs) {
  const fills = signs.filter(({ shape }) => shape === "fill");
  const marks = signs.filter(({ shape }) => shape !== "fill");
  board.setSigns(`${layer}-field`, fills, { tint: true });
  board.setSigns(layer, marks);
}
