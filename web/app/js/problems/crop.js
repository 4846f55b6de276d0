// Showing only the part of a board that a problem is in, as books do.

import { unit } from "../board/surface.js";
import { svg } from "../dom.js";

/**
 * @typedef {import("../types/position.js").View} View
 * @typedef {[from: number, to: number]} Span of lines, without the last
 * @typedef {{columns: Span, rows: Span}} Window
 */

/**
 * Returns the window that holds the stones of some views of one board, with a margin.
 * @param {View[]} views all but the first of which get a margin of one line
 * @param {number} aspect the most that one side may exceed the other
 * @param {number} fewest lines either way
 * @returns {Window}
 */
export function windowOn(views, margin = 2, aspect = 1.3, fewest = 8) {
  const [width, height] = [views[0].columns.length, views[0].rows.length];
  /** @type {(line: (cell: number) => number, size: number) => Span} */
  const span = (line, size) => {
    const lines = views.flatMap(({ cells }, n) =>
      cells.flatMap(({ side }, i) => (side < 0 ? [] : [line(i) - (n ? 1 : margin), line(i) + 1 + (n ? 1 : margin)])),
    );
    return [Math.max(Math.min(...lines), 0), Math.min(Math.max(...lines), size)];
  };
  /** @type {(span: Span, least: number, size: number) => Span} */
  const widened = ([from, to], least, size) => {
    const length = Math.min(Math.max(to - from, Math.ceil(least)), size);
    const start = Math.max(Math.min(from - ((length - (to - from)) >> 1), size - length), 0);
    // A lone line is not worth cutting off.
    return [start === 1 ? 0 : start, start + length === size - 1 ? size : start + length];
  };
  const [columns, rows] = [span((i) => i % width, width), span((i) => Math.floor(i / width), height)];
  const least = Math.max(fewest, (columns[1] - columns[0]) / aspect, (rows[1] - rows[0]) / aspect);
  return { columns: widened(columns, least, width), rows: widened(rows, least, height) };
}

/** @type {(view: View) => Window} */
export const wholeOf = ({ columns, rows }) => ({ columns: [0, columns.length], rows: [0, rows.length] });

/**
 * Returns the smallest square window that holds some cells with a margin, or the whole board if none is on it.
 * @param {View} view
 * @param {string[]} names of the cells
 * @param {number} fewest lines either way
 * @returns {Window}
 */
export function windowAround(view, names, fewest) {
  const cells = view.cells.map((cell) => ({ ...cell, side: names.includes(cell.name) ? 0 : -1 }));
  return cells.some(({ side }) => side === 0) ? windowOn([{ ...view, cells }], 2, 1, fewest) : wholeOf(view);
}

/** @type {(view: View, window: Window) => View} */
export function cropped(view, { columns, rows }) {
  const width = view.columns.length;
  const within = (/** @type {Span} */ [from, to], /** @type {number} */ line) => line >= from && line < to;
  return {
    ...view,
    columns: view.columns.slice(...columns),
    rows: view.rows.slice(...rows),
    cells: view.cells.filter((_, i) => within(columns, i % width) && within(rows, Math.floor(i / width))),
  };
}

/**
 * Draws the sides of a window: a heavy line where the board ends, and lines that run on where it does not.
 * @type {(view: View, window: Window) => SVGElement[]}
 */
export function edges(view, { columns, rows }) {
  const [width, height] = [columns[1] - columns[0], rows[1] - rows[0]];
  const [right, bottom] = [(width - 1) * unit, (height - 1) * unit];
  const ends = [columns[0] === 0, columns[1] === view.columns.length, rows[0] === 0, rows[1] === view.rows.length];
  const [x0, x1, y0, y1] = [0, right, 0, bottom].map((at, i) => (ends[i] ? at : at + (i % 2 ? 0.42 : -0.42) * unit));
  const heavy = [`M0 ${y0}V${y1}`, `M${right} ${y0}V${y1}`, `M${x0} 0H${x1}`, `M${x0} ${bottom}H${x1}`];
  const stubs = [
    ...Array.from({ length: width }, (_, i) => `M${i * unit} ${y0}V0M${i * unit} ${bottom}V${y1}`),
    ...Array.from({ length: height }, (_, i) => `M${x0} ${i * unit}H0M${right} ${i * unit}H${x1}`),
  ];
  const stroke = 0.14 * (Math.max(width, height) + 1);
  const border = heavy.filter((_, i) => ends[i]).join("");
  return [
    svg("path", { class: "lines", d: stubs.join(""), "stroke-width": stroke }),
    svg("path", { class: "lines", d: border, "stroke-width": 2.6 * stroke, "stroke-linecap": "square" }),
  ];
}
