// What both kinds of board have in common.

import { svg } from "./dom.js";

/** @typedef {{element: SVGElement, showHints: (candidates: import("./api.js").Candidate[]) => void}} Board */

/** The width of a cell, in the units of a board's picture. */
export const unit = 100;

/**
 * Returns the mark that gives a move's winning chance in per cent.
 * @param {string} transform
 * @param {number} radius
 * @param {number} winrate
 * @param {boolean} best
 */
export function hintDisc(transform, radius, winrate, best) {
  const text = svg("text", { "font-size": radius * 0.9 }, (100 * winrate).toFixed(0));
  return svg("g", { class: best ? "hint best" : "hint", transform }, svg("circle", { r: radius }), text);
}
