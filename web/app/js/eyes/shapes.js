// What the atlas's two views share: addresses, labels and the small picture of a shape.

import { html, svg } from "../dom.js";
import { has, t } from "../i18n.js";

/**
 * @typedef {{shape: string, tuple: string, status: string, attacker_first: string, defender_first: string,
 *   attack_points: string[], defence_points: string[], islands?: string[], name?: string}} Entry
 *   As "kishi go eyes --json" gives it.
 */

export const places = ["centre", "side", "corner"];
export const libertyCounts = ["0", "1", "2"];

/** @type {(place: string, liberties: string, shape: string) => string} */
export const fightAddress = (place, liberties, shape) =>
  `#/eyes/play/${place}/${liberties}/${shape.replaceAll("/", "-").replaceAll("#", "x").replaceAll(".", "o")}`;

/** @param {string} part of a fight's address */
export const shapeIn = (part) => part.replaceAll("-", "/").replaceAll("x", "#").replaceAll("o", ".");

/** @param {string} tuple */
export const tupleText = (tuple) => `(${tuple.replaceAll(",", ", ")})`;

/** @param {Entry} entry */
export function shapeName({ name = "" }) {
  const key = `eyes.name.${name.replaceAll(" ", "-")}`;
  return has(key) ? t(key) : "";
}

/** @param {string} status or outcome */
export const badge = (status) =>
  html("span", { class: "eye-badge", "data-status": status }, t(`eyes.status.${status}`));

/** Draws the mark of a vital point, for a legend. */
export const vitalMark = (/** @type {string} */ kind) =>
  svg("svg", { class: "eye-key", viewBox: "-0.5 -0.5 1 1", "aria-hidden": true }, vital(kind, 0, 0));

/** @type {(kind: string, cx: number, cy: number) => SVGElement} */
const vital = (kind, cx, cy) => svg("circle", { class: `eye-${kind}`, cx, cy, r: kind === "attack" ? 0.19 : 0.33 });

/**
 * Draws a shape in its wall, with the edges that it touches and its vital points.
 * @param {Entry} entry
 * @param {string} place
 * @param {number} lines the least to show, so that pictures side by side have one scale
 */
export function picture({ shape, attack_points, defence_points, islands = [] }, place, lines) {
  const rows = shape.split("/");
  const [width, height] = [rows[0].length, rows.length];
  const side = Math.max(lines, width + (place === "corner" ? 1 : 2), height + (place === "centre" ? 2 : 1));
  const left = place === "corner" ? 0 : (side - width) >> 1;
  const top = place === "centre" ? (side - height) >> 1 : side - height;
  /** @type {(x: number, y: number) => string} */
  const name = (x, y) => `${String.fromCharCode(97 + x - left)}${height - y + top}`;
  /** @type {(x: number, y: number) => boolean} */
  const inShape = (x, y) => rows[y - top]?.[x - left] === ".";

  const near = [-1, 0, 1];
  const all = [...Array(side).keys()];
  let area = "";
  const marks = all.flatMap((y) =>
    all.flatMap((x) => {
      if (inShape(x, y)) {
        const kinds = [
          defence_points.includes(name(x, y)) && "defence",
          attack_points.includes(name(x, y)) && "attack",
        ];
        area += `M${x - 0.5} ${y - 0.5}h1v1h-1z`;
        return kinds.flatMap((kind) => (kind ? vital(kind, x, y) : []));
      }
      const stone = islands.includes(name(x, y)) || near.some((dx) => near.some((dy) => inShape(x + dx, y + dy)));
      return stone ? svg("circle", { cx: x, cy: y, r: 0.475, fill: "url(#stone-0)" }) : [];
    }),
  );

  // Lines run off the picture, except at an edge of the board.
  const [margin, last] = [0.8, side - 1];
  const [from, to] = [place === "corner" ? 0 : -2, place === "centre" ? side + 1 : last];
  const across = (/** @type {number} */ y) => `M${from} ${y}H${side + 1}`;
  const down = (/** @type {number} */ x) => `M${x} -2V${to}`;
  const grid = [-1, ...all].map((i) => across(i) + (i < from ? "" : down(i))).join("");
  const edges = `${place === "centre" ? "" : across(last)}${place === "corner" ? down(0) : ""}`;
  const span = last + 2 * margin;
  const x = place === "corner" ? -margin : left + (width - 1 - span) / 2;
  const y = place === "centre" ? top + (height - 1 - span) / 2 : -margin;
  return svg(
    "svg",
    { viewBox: `${x} ${y} ${span} ${span}`, "aria-hidden": true },
    svg("path", { class: "eye-area", d: area }),
    svg("path", { class: "lines", d: grid, "stroke-width": 0.03, opacity: 0.7 }),
    svg("path", { class: "lines", d: edges, "stroke-width": 0.09, "stroke-linecap": "square" }),
    ...marks,
  );
}
