// What the styles of board have in common.

import { svg } from "../dom.js";

/**
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {{name: string, x: number, y: number, hand?: {side: number, kind: string}}} Place
 *   The middle of a cell, or of the place for one kind of piece on a stand.
 * @typedef {{side: number, kind?: string, dead?: boolean, count?: number}} Man
 *   A stone or a piece. One on a stand has a count.
 * @typedef {object} Style
 * @property {(view: import("../types/position.js").View, look: {flipped: boolean, wide: boolean}) =>
 *   {box: Box, ground: SVGElement[], places: Place[]}} lay
 * @property {(man: Man, flipped: boolean) => SVGElement} man draws it around the origin
 * @property {(move: string, side: number) => {from?: string, to: string}} ends names a move's places
 * @property {(from: Place | undefined, to: string) => string} join writes the move between two places
 */

/** The width of a cell. */
export const unit = 100;

/** @type {(side: number, kind: string) => string} */
export const handPlace = (side, kind) => `${side}:${kind}`;

/** @param {{x: number, y: number}} place */
export const at = ({ x, y }) => `translate(${x} ${y})`;

/**
 * @param {string} name its class
 * @param {Place} place
 */
export const square = (name, { x, y, hand }) => {
  const width = hand ? 0.84 * unit : unit;
  return svg("rect", { class: name, x: x - width / 2, y: y - width / 2, width, height: width });
};

/** @type {(text: string, x: number, y: number, size: number) => SVGElement} */
export const label = (text, x, y, size) => svg("text", { class: "coordinate", x, y, "font-size": size }, text);

/**
 * Draws a slab with a straight grain. Lines cost far less to repaint than a noise filter.
 * @param {Box} box
 * @param {number} rx
 */
export function wood(box, rx) {
  let seed = 7;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const { y, width, height } = box;
  const grain = [0.0012, 0.0028, 0.007].map((thickness) => {
    const strands = Array.from({ length: 0.1 / thickness }, () => {
      const x = box.x + width * (0.015 + 0.97 * random());
      const sway = () => (x + width * 0.012 * (random() - 0.5)).toFixed(1);
      return `M${sway()} ${y}C${sway()} ${y + height / 3} ${sway()} ${y + height / 1.5} ${sway()} ${y + height}`;
    });
    return svg("path", { class: "grain", d: strands.join(""), "stroke-width": width * thickness });
  });
  return svg(
    "g",
    {},
    svg("rect", { class: "wood", ...box, rx }),
    ...grain,
    svg("rect", { ...box, rx, fill: "url(#sheen)" }),
  );
}
