// The Progress page's report, as package progress sends it, and its losses in words.

import { dateText } from "../facts.js";
import { language, t } from "../i18n.js";

/**
 * @typedef {"points" | "chance"} Unit
 * @typedef {{from: string, to: string, games: number, game: number, node: number,
 *   lost: Record<string, number>}} Period
 * @typedef {{game: number, node: number, number: number, date: string, opponent: string, side: number,
 *   view: import("../types/position.js").View, move: string, better: string,
 *   names?: import("../types/position.js").MoveNames, loss: number, points_lost?: number,
 *   sequence?: string[], share?: number, elsewhere?: boolean}} Example
 * @typedef {{kind: string, count: number, lost: number, examples: Example[]}} Kind
 * @typedef {{count: number, lost: number, example: Example}} Corner
 * @typedef {{pending: number, unreviewed: number, reviewing: boolean, unclaimed: number, name?: string,
 *   failure?: string}} Missing
 * @typedef {{game: string, board: string, boards: Record<string, number>, unit: Unit, games: number,
 *   periods: Period[], recent: Period | null, earlier: Period | null, kinds: Kind[], corners: Corner[],
 *   missing: Missing}} Report
 */

export const phases = ["opening", "middle-game", "endgame"];

/**
 * Writes a loss as a number of points, or as a percentage.
 * @param {number} loss
 * @param {Unit} unit
 * @param {number} [digits] after the point, or else as few as it needs
 */
export function lossNumber(loss, unit, digits) {
  return loss.toLocaleString(language, {
    style: unit === "chance" ? "percent" : "decimal",
    minimumFractionDigits: digits ?? 0,
    maximumFractionDigits: digits ?? 2,
  });
}

/** @type {(loss: number, unit: Unit) => string} */
export const lossText = (loss, unit) =>
  unit === "chance" ? lossNumber(loss, unit, 0) : t("network.points", { points: lossNumber(loss, unit, 1) });

/** @param {Period} period */
export const periodText = ({ from, to }) => (from === to ? dateText(from) : `${dateText(from)} – ${dateText(to)}`);
