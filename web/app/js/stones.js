// A board of stones on the crossings of lines.

import { hintDisc, unit } from "./board.js";
import { svg } from "./dom.js";

/**
 * @typedef {import("./table.js").Table} Table
 * @typedef {import("./api.js").Cell} Cell
 * @typedef {import("./board.js").Board} Board
 */

/**
 * @param {Table} table
 * @returns {Board}
 */
export function stoneBoard(table) {
  const { columns, rows, cells } = table.position.view;
  const [right, bottom] = [(columns.length - 1) * unit, (rows.length - 1) * unit];
  // Labels keep their size on the screen, however many lines there are.
  const labelSize = 2.1 * (Math.max(columns.length, rows.length) + 1);
  const margin = 55 + 1.9 * labelSize;
  const labelOffset = -margin + labelSize;
  /** @param {number} i */
  const at = (i) => `translate(${(i % columns.length) * unit} ${Math.floor(i / columns.length) * unit})`;
  /** @type {(text: string, x: number, y: number) => SVGElement} */
  const label = (text, x, y) => svg("text", { class: "label", x, y, "font-size": labelSize }, text);

  const frame = { x: -margin, y: -margin, width: right + 2 * margin, height: bottom + 2 * margin };
  const lines = [
    ...columns.map((_, x) => `M${x * unit} 0V${bottom}`),
    ...rows.map((_, y) => `M0 ${y * unit}H${right}`),
  ];
  const hints = svg("g");
  const element = svg(
    "svg",
    { viewBox: Object.values(frame).join(" "), "aria-label": "Board" },
    svg("defs", {}, shade(0, "#5a5a5e", "#0e0e10"), shade(1, "#ffffff", "#d8d5cc")),
    svg("rect", { class: "wood", ...frame, rx: labelSize / 2 }),
    svg("path", { class: "lines", d: lines.join("") }),
    ...columns.map((text, x) => label(text, x * unit, bottom - labelOffset)),
    ...rows.map((text, y) => label(text, labelOffset, y * unit)),
    ...cells.map((cell, i) => point(table, cell, at(i))),
    hints,
  );

  /** @type {Board["showHints"]} */
  const showHints = (candidates) => {
    const marks = candidates.map(({ move, winrate }, rank) => {
      const i = cells.findIndex((cell) => cell.name === move);
      return i < 0 ? [] : hintDisc(at(i), 42, winrate, rank === 0);
    });
    hints.replaceChildren(...marks.flat());
  };
  return { element, showHints };
}

/**
 * @param {number} side
 * @param {string} light
 * @param {string} dark
 */
function shade(side, light, dark) {
  return svg(
    "radialGradient",
    { id: `shade-${side}`, cx: 0.35, cy: 0.3, r: 0.75 },
    svg("stop", { offset: 0, "stop-color": light }),
    svg("stop", { offset: 1, "stop-color": dark }),
  );
}

/**
 * @param {Table} table
 * @param {Cell} cell
 * @param {string} transform
 */
function point(table, cell, transform) {
  const { legal, moves, toMove } = table.position;
  const occupied = cell.side >= 0;
  const playable = table.personToMove && legal.includes(cell.name);
  const markable = table.counting && occupied;
  const group = svg(
    "g",
    { transform, class: (playable || markable) && "open", "data-cell": cell.name },
    svg("rect", { class: "target", x: -unit / 2, y: -unit / 2, width: unit, height: unit }),
    cell.star && svg("circle", { class: "star", r: 8 }),
    occupied && !cell.dead && svg("circle", { class: "shadow", r: 47, cx: 2, cy: 4 }),
    occupied && svg("circle", { class: `stone-${cell.side}${cell.dead ? " dead" : ""}`, r: 47 }),
    occupied && moves.at(-1)?.text === cell.name && svg("circle", { class: "last-stone", r: 22 }),
    playable && svg("circle", { class: `ghost stone-${toMove}`, r: 47 }),
    cell.owner >= 0 && svg("rect", { class: `owner-${cell.owner}`, x: -15, y: -15, width: 30, height: 30 }),
  );
  group.addEventListener("click", () => {
    if (markable) {
      table.toggleDead(cell.name);
    } else if (!occupied) {
      // An illegal point is sent too, so that the server can say what is wrong with it.
      table.play(cell.name);
    }
  });
  return group;
}
