// Drawing signs: a record's markup, the engine's candidates, overlays.

import { svg } from "../dom.js";
import { at, square } from "./surface.js";

/**
 * @typedef {import("../types/position.js").Sign} Sign
 * @typedef {import("./surface.js").Place} Place
 */

/** @type {Record<string, () => SVGElement>} */
const shapes = {
  ring: () => svg("circle", { class: "stroke", r: 46 }),
  circle: () => svg("circle", { class: "stroke", r: 23 }),
  latest: () => svg("circle", { class: "solid", r: 11 }),
  square: () => svg("rect", { class: "stroke", x: -21, y: -21, width: 42, height: 42 }),
  triangle: () => svg("path", { class: "stroke", d: "M0-28 25 16H-25Z" }),
  cross: () => svg("path", { class: "stroke", d: "M-19-19 19 19M19-19-19 19" }),
  dot: () => svg("circle", { class: "solid", r: 13 }),
  owner: () => svg("rect", { class: "solid", x: -16, y: -16, width: 32, height: 32, rx: 4 }),
  disc: () => svg("circle", { class: "solid", r: 44 }),
  label: () => svg("circle", { class: "backing", r: 36 }),
  number: () => svg("circle", { class: "backing", r: 36 }),
  "grade-dot": () => svg("circle", { class: "solid", r: 23 }),
};

/** @type {Record<string, number>} The largest type for the text of each shape, if not the usual. */
const typeSizes = { label: 56, number: 48, "grade-dot": 32 };
const usualTypeSize = 36;

/** The shapes that would hide one another in the middle of a stone. */
const centred = new Set(["latest", "grade-dot", "number", "label", "circle", "square", "triangle", "cross"]);

/**
 * Draws a disc on the shoulder of a stone or a piece, which leaves its middle to other signs.
 * @param {Place} place
 * @param {string} text
 * @param {1 | -1} side the right or the left
 */
const badge = (place, text, side) =>
  svg(
    "g",
    { transform: at({ x: place.x + 33 * side, y: place.y - 33 }) },
    svg(
      "g",
      { class: "pin" },
      svg("circle", { class: "solid", r: 30 }),
      svg("text", { "font-size": Math.min(40, 84 / text.length) }, text),
    ),
  );

/**
 * @param {Sign} sign
 * @param {Place} place
 * @param {Place | undefined} end of a line or an arrow
 * @param {number} beneath the side of the stone on the place, or -1
 */
export function drawSign(sign, place, end, beneath) {
  const { shape, text, note, tone, strength } = sign;
  const group = svg("g", {
    class: `sign ${shape} ${tone ? `tone-${tone}` : `on-${beneath}`}`,
    opacity: strength || undefined,
    "data-at": sign.cell,
    "data-centred": centred.has(shape),
  });
  if (shape === "fill") {
    group.append(square("solid", place));
  } else if (shape === "badge" || shape === "tag") {
    group.append(badge(place, text ?? "", shape === "badge" ? 1 : -1));
  } else if (end) {
    group.append(...connector(shape === "arrow", place, end, text));
  } else if (shapes[shape]) {
    const size = Math.min(typeSizes[shape] ?? usualTypeSize, 125 / Math.max(text?.length ?? 0, 1));
    group.setAttribute("transform", at(place));
    group.append(
      shapes[shape](),
      text ? svg("text", { y: note ? -9 : 0, "font-size": size }, text) : "",
      note ? svg("text", { class: "note", y: 21, "font-size": 20 }, note) : "",
    );
  }
  return group;
}

/**
 * @param {boolean} headed
 * @param {Place} from
 * @param {Place} to
 * @param {string} [text]
 */
function connector(headed, from, to, text) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const transform = `${at(from)} rotate(${(angle * 180) / Math.PI})`;
  // The head stops short of the middle, so that arrows to one cell stay apart.
  const tip = length - 16;
  const d = headed
    ? `M20-4.5H${tip - 24}V-14L${tip} 0 ${tip - 24} 14V4.5H20Z`
    : `M0-4H${length}a4 4 0 0 1 0 8H0a4 4 0 0 1 0-8`;
  const middle = { x: from.x + (tip - 38) * Math.cos(angle), y: from.y + (tip - 38) * Math.sin(angle) };
  return [
    svg("path", { class: "solid", d, transform }),
    text
      ? svg(
          "g",
          { transform: at(middle) },
          svg("circle", { class: "solid", r: 13 }),
          svg("text", { "font-size": Math.min(13, 36 / text.length) }, text),
        )
      : "",
  ];
}
