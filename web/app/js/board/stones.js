// How a board of stones on the crossings of lines looks.

import { svg } from "../dom.js";
import { label, unit, wood } from "./surface.js";

/** @type {import("./surface.js").Style} */
export const stones = {
  lay(view, { flipped }) {
    const { columns, rows, cells } = view;
    const [right, bottom] = [(columns.length - 1) * unit, (rows.length - 1) * unit];
    const x = (/** @type {number} */ i) => (flipped ? right - i * unit : i * unit);
    const y = (/** @type {number} */ i) => (flipped ? bottom - i * unit : i * unit);
    // Labels and lines keep their size on the screen, however many lines there are.
    const span = Math.max(columns.length, rows.length) + 1;
    const [size, stroke] = [1.75 * span, 0.14 * span];
    const margin = 52 + 1.9 * size;
    const offset = margin - 1.05 * size;
    const box = { x: -margin, y: -margin, width: right + 2 * margin, height: bottom + 2 * margin };
    const places = cells.map(({ name }, i) => ({
      name,
      x: x(i % columns.length),
      y: y(Math.floor(i / columns.length)),
    }));
    const lines = [...columns.map((_, i) => `M${x(i)} 0V${bottom}`), ...rows.map((_, i) => `M0 ${y(i)}H${right}`)];
    const ground = [
      wood(box, size / 2),
      svg("path", { class: "lines", d: lines.join(""), "stroke-width": stroke }),
      svg("rect", { class: "lines", width: right, height: bottom, "stroke-width": 1.9 * stroke }),
      ...places
        .filter((_, i) => cells[i].star)
        .map((place) => svg("circle", { class: "star", cx: place.x, cy: place.y, r: 4.5 + 1.8 * stroke })),
      ...[-offset, bottom + offset].flatMap((edge) => columns.map((text, i) => label(text, x(i), edge, size))),
      ...[-offset, right + offset].flatMap((edge) => rows.map((text, i) => label(text, edge, y(i), size))),
    ];
    return { box, ground, places };
  },

  man: ({ side, dead }) =>
    svg(
      "g",
      { class: `stone side-${side}${dead ? " dead" : ""}` },
      !dead && svg("circle", { r: 54, cx: 2.5, cy: 5, fill: "url(#shadow)" }),
      svg("circle", { class: "body", r: 47.5, fill: `url(#stone-${side})` }),
    ),

  ends: (move) => ({ to: move }),
  join: (_, to) => to,
};
