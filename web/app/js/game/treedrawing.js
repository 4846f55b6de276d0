// How the tree of variations looks: a stone for each move, with signs for what the record and the review say of it.

import { svg } from "../dom.js";
import { t } from "../i18n.js";
import { answerGlyphs, describeStep, judgement } from "./movelist.js";

/**
 * @typedef {import("../types/node.js").GraphNode} GraphNode
 * @typedef {import("../types/node.js").NodeView} NodeView
 * @typedef {{columns: number[], rows: number[]}} Sight The first and the last of each that are drawn.
 */

/** In pixels. A finger needs more room. */
export const cellSize = matchMedia("(pointer: coarse)").matches ? 34 : 28;
/** A node is drawn for a cell of this size, and scaled. */
const unit = 28;

/** @param {GraphNode} node */
export const centreOf = ({ column, row }) => ({ x: (column + 0.7) * cellSize, y: (row + 0.7) * cellSize });

/**
 * Draws the part of a graph that is in sight.
 * @param {GraphNode[]} nodes
 * @param {Sight} sight
 * @param {NodeView} nodeView
 */
export function drawGraph(nodes, { columns, rows }, nodeView) {
  const line = new Map(nodeView.line.map((step) => [step.id, step]));
  const edges = { line: "", other: "", folded: "" };
  const stones = [];
  for (const [i, node] of nodes.entries()) {
    const parent = nodes[node.parent];
    const inColumns = node.column >= columns[0] && node.column <= columns[1];
    // An edge may come from above the rows in sight, and end below them.
    if (!inColumns || node.row < rows[0] || (parent ?? node).row > rows[1]) {
      continue;
    }
    if (parent) {
      edges[line.has(node.id) ? "line" : "other"] += edge(parent, node);
    }
    if (node.row <= rows[1]) {
      const graded = line.has(node.id) ? { ...node, grade: line.get(node.id)?.grade } : node;
      stones.push(drawNode(graded, nodeView));
      edges.folded += node.folded ? fold(node, nodes[i + 1]?.parent === i) : "";
    }
  }
  const kinds = /** @type {const} */ (["folded", "other", "line"]);
  return [...kinds.map((kind) => svg("path", { class: `edge edge-${kind}`, d: edges[kind] })), ...stones];
}

/**
 * Goes down the parent's column, and then across to the child.
 * @type {(parent: GraphNode, child: GraphNode) => string}
 */
function edge(parent, child) {
  const from = centreOf(parent);
  const to = centreOf(child);
  return `M${from.x} ${from.y}V${Math.max(to.y - cellSize, from.y)}L${to.x} ${to.y}`;
}

/**
 * Begins an edge toward the children that are left out: beside one that is shown, or straight on.
 * @type {(node: GraphNode, goesOn: boolean) => string}
 */
function fold(node, goesOn) {
  const { x, y } = centreOf(node);
  return goesOn ? `M${x} ${y}l${0.55 * cellSize} ${0.55 * cellSize}` : `M${x} ${y}h${0.95 * cellSize}`;
}

/** @param {GraphNode} node */
function body({ move, number, end }) {
  if (move) {
    const text = move === "pass" ? "–" : String(number);
    return [svg("circle", { class: "body", r: 9.5 }), svg("text", { "font-size": text.length > 2 ? 8.5 : 10 }, text)];
  }
  return [svg("path", { class: "body", d: end ? "M-4-4h8v8h-8z" : "M0-8 8 0 0 8-8 0z" })];
}

/** @type {(node: GraphNode, nodeView: NodeView) => string} */
function tooltip(node, nodeView) {
  const lines = [
    describeStep(nodeView, node) + judgement(node).glyph,
    node.answer && t(`do.answer${node.answer}`),
    node.figure && t("tree.figure"),
    node.folded && t("moves.more", { count: node.folded }),
    node.excerpt,
  ];
  return lines.filter(Boolean).join("\n");
}

/** @type {(node: GraphNode, nodeView: NodeView) => SVGElement} */
function drawNode(node, nodeView) {
  const { x, y } = centreOf(node);
  const { glyph, tone } = judgement(node);
  const { answer = "" } = node;
  const half = unit / 2;
  return svg(
    "g",
    {
      class: `node side-${node.side} ${tone}`,
      transform: `translate(${x} ${y}) scale(${cellSize / unit})`,
      "data-node": node.id,
      "aria-current": node.id === nodeView.node && "step",
    },
    svg("title", {}, tooltip(node, nodeView)),
    svg("rect", { class: "target", x: -half, y: -half, width: unit, height: unit, rx: 7 }),
    ...body(node),
    !!glyph && svg("text", { class: "glyph", x: 10, y: -11 }, glyph),
    !!answer && svg("text", { class: `glyph answer-${answer}`, x: 10, y: 9 }, answerGlyphs[answer]),
    node.comment && svg("circle", { class: "has-comment", cx: -8, cy: -8, r: 3.4 }),
    node.marks && svg("path", { class: "has-marks", d: "M-8.5 4l4.5 7.5h-9z" }),
    node.figure && svg("path", { class: "has-figure", d: "M-10-12.5h-3v25h3" }),
  );
}
