// The evaluation graph: when it shows, what it says of a move, and seeking along it. plot.js draws it.

import { html, redraw, svg } from "../dom.js";
import { percent, sideName, t } from "../i18n.js";
import { moveName } from "../notation.js";
import { gradeGlyphs, isFault, wantsOpinion } from "./grades.js";
import { Plot } from "./plot.js";

/**
 * @typedef {import("./screen.js").GameScreen} GameScreen
 * @typedef {import("../types/node.js").Step} Step
 */

/** A line of fewer nodes has no shape to show. */
const shortestLine = 3;
/** A click within so many pixels of a mistake's mark goes to that mistake. */
const snapDistance = 7;

/**
 * Words a move and the values after it. They are also the legend of the two curves.
 * @param {string} game
 * @param {Step} step
 */
function readout(game, step) {
  const { number, move, grade = "", value, lead } = step;
  const name = move ? `${number}. ${moveName(move, step)}` : t("graph.move", { number });
  const parts = [html("b", {}, name, isFault(grade) && html("span", { class: grade }, ` ${gradeGlyphs[grade]}`))];
  if (value !== undefined) {
    const favourite = value < 0.5 ? 1 : 0;
    const values = { side: sideName(game, favourite), chance: percent(Math.max(value, 1 - value)) };
    parts.push(html("span", { class: "key chance" }, t("graph.chance", values)));
  }
  if (lead !== undefined) {
    const values = { side: sideName(game, lead < 0 ? 1 : 0), lead: Math.abs(lead).toFixed(1) };
    parts.push(html("span", { class: "key score" }, t(game === "go" ? "graph.points" : "graph.score", values)));
  }
  return parts;
}

/** @param {GameScreen} screen */
export function graphView(screen) {
  const curves = svg("g");
  const cursors = svg("g");
  const picture = html(
    "div",
    { class: "plot" },
    svg("svg", { role: "img", "aria-label": t("graph.label") }, curves, cursors),
  );
  const caption = html("div", { class: "readout" });
  const graph = html("div", { id: "graph" }, caption, picture);
  const withheld = html("p", { class: "faint withheld" }, t("graph.withheld"));
  const card = html("section", { class: "card graph" }, graph, withheld);
  let size = { width: 0, height: 0 };
  /** @type {Plot | undefined} */
  let plot;
  /** @type {number | undefined} The index in the line of the move under the pointer. */
  let hovered;

  function draw() {
    const { line, game, review } = screen.nodeView;
    const valued = line.filter(({ value }) => value !== undefined).length;
    const empty = line.length < shortestLine || (valued < 2 && !review.running);
    card.hidden = empty || !wantsOpinion(screen);
    // The card keeps its room, so that nothing moves when a mode begins.
    withheld.hidden = !screen.mode?.hidesAnswers;
    graph.hidden = card.hidden || !withheld.hidden;
    if (graph.hidden || size.width === 0) {
      return;
    }
    const points = line.map(({ number, side, value, lead, grade }) => ({ number, side, value, lead, grade }));
    const subject = { ...size, game, points, me: review.me, running: !!review.running };
    const drawn = new Plot(subject);
    plot = drawn;
    redraw(curves, subject, () => drawn.draw());
    drawCursors();
  }

  function drawCursors() {
    const { line, game } = screen.nodeView;
    const pointed = hovered !== undefined && line[hovered] ? hovered : screen.index;
    const { number, move, grade, value, lead } = line[pointed];
    redraw(caption, [number, move, grade, value, lead], () => readout(game, line[pointed]));
    cursors.replaceChildren(plot?.cursor(pointed, "pointed") ?? "", plot?.cursor(screen.index, "here") ?? "");
  }

  /** @param {PointerEvent} event */
  function point(event) {
    const { left, top } = picture.getBoundingClientRect();
    const at = { x: event.clientX - left, y: event.clientY - top };
    const dragging = event.type === "pointermove" && event.buttons === 1;
    const index = plot?.indexAt(at, dragging ? 0 : snapDistance);
    hovered = event.pointerType === "touch" ? undefined : index;
    const node = screen.nodeView.line[index ?? -1]?.id;
    if (event.buttons === 1 && picture.hasPointerCapture(event.pointerId) && node !== screen.wanted) {
      screen.visit(node);
    }
    drawCursors();
  }

  picture.onpointerdown = (event) => {
    picture.setPointerCapture(event.pointerId);
    point(event);
  };
  picture.onpointermove = point;
  picture.onpointerleave = () => {
    hovered = undefined;
    drawCursors();
  };
  // The keys go on from a click while the mouse still rests here.
  screen.addEventListener("visit", () => {
    hovered = undefined;
  });
  const resizing = new ResizeObserver(([{ contentRect }]) => {
    size = { width: contentRect.width, height: contentRect.height };
    draw();
  });
  resizing.observe(picture);
  screen.signal.addEventListener("abort", () => resizing.disconnect());
  screen.onChange(draw);
  return card;
}
