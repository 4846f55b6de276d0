// The list of moves: the line through the node shown, and nothing else. The tree has the variations.

import { html, redraw } from "../dom.js";
import { sideName, t } from "../i18n.js";
import { moveName, moveStyle } from "../notation.js";
import { gradeGlyphs, isFault } from "./grades.js";

/**
 * @typedef {import("./screen.js").GameScreen} GameScreen
 * @typedef {import("../types/node.js").Step} Step
 */

/** @type {Record<string, string>} */
export const answerGlyphs = { Correct: "✓", Wrong: "✗" };

/** @type {Record<string, string>} Annotations have the colours of the review's grades. */
const annotationTones = {
  "!": "praised",
  "!!": "praised",
  "!?": "praised",
  "?!": "inaccuracy",
  "?": "mistake",
  "??": "blunder",
};

/**
 * Returns what is thought of a move, as a sign and the class of its colour. The record's word comes before the review's.
 * @param {Step} step
 */
export function judgement({ annotation, grade = "", illegal }) {
  if (illegal) {
    return { glyph: "", tone: "illegal" };
  }
  if (annotation) {
    return { glyph: annotation, tone: annotationTones[annotation] };
  }
  return isFault(grade) ? { glyph: gradeGlyphs[grade], tone: grade } : { glyph: "", tone: "" };
}

/**
 * Pins the record's annotation of the move shown to its stone or piece.
 * @param {GameScreen} screen
 */
export function showAnnotation(screen) {
  screen.onChange(() => {
    const { board, mode, nodeView } = screen;
    const { move, side, annotation } = nodeView.line[screen.index];
    const signs = [];
    if (move && annotation && !mode?.hidesAnswers && !mode?.position) {
      const grade = annotationTones[annotation].replace("praised", "best");
      signs.push({ shape: "badge", cell: board.style.ends(move, side).to, tone: `grade-${grade}`, text: annotation });
    }
    board.setSigns("annotation", signs);
  });
}

/**
 * Names a node by its move, or by what it is.
 * @param {Step} step
 * @param {number} root
 */
function stepName(step, root) {
  if (step.move) {
    return moveName(step.move, step);
  }
  if (step.id === root) {
    return t("moves.start");
  }
  if (step.end) {
    return t("moves.end");
  }
  return t(step.setup ? "moves.setup" : "moves.comment");
}

/**
 * Describes a node in full, as "12 Black D4".
 * @param {import("../types/node.js").NodeView} nodeView
 * @param {Step} step
 */
export function describeStep({ game, root }, step) {
  const name = stepName(step, root);
  return step.move ? `${step.number} ${sideName(game, step.side)} ${name}` : name;
}

/**
 * Goes to the node of whatever is pressed in an element. A click would be lost whenever a saved comment or a new
 * grade had the element drawn again before the release, so only a click that no pointer made counts.
 * @param {HTMLElement} element
 * @param {GameScreen} screen
 */
export function visitOnPress(element, screen) {
  /** @param {MouseEvent} event */
  function visit({ target, button }) {
    const node = target instanceof Element && target.closest("[data-node]")?.getAttribute("data-node");
    if (node && button === 0) {
      screen.visit(Number(node));
    }
  }
  element.addEventListener("mousedown", visit);
  element.addEventListener("click", (event) => event.detail === 0 && visit(event));
}

/**
 * Returns the steps to list, with only what the list shows of each.
 * @param {GameScreen} screen
 */
function listedSteps({ nodeView, mode, index }) {
  const hidesAnswers = !!mode?.hidesAnswers;
  const line = hidesAnswers ? nodeView.line.slice(0, index + 1) : nodeView.line;
  return line
    .filter((step) => step.id !== nodeView.root || step.move || step.comment)
    .map(({ value: _, lead: __, others = [], hidden = 0, after = [], ...step }) => ({
      ...step,
      variations: hidesAnswers ? 0 : others.length + hidden + after.length,
    }));
}

/** @type {(screen: GameScreen, step: Step & {variations: number}) => HTMLElement} */
function entry({ nodeView }, step) {
  const { id, number, side, move, comment, answer, variations } = step;
  const { glyph, tone } = judgement(step);
  return html(
    "button",
    {
      class: `move side-${side} ${tone}`,
      "data-node": id,
      "data-column": move && (number - 1) % 4,
      "data-variations": variations > 0 && variations,
      title: variations > 0 && t("moves.variations", { count: variations }),
      tabindex: -1,
      "aria-label": describeStep(nodeView, step) + glyph,
    },
    move && html("small", {}, String(number)),
    stepName(step, nodeView.root) + glyph,
    answer && html("b", { class: `answer-${answer}` }, answerGlyphs[answer]),
    comment && html("i", { title: t("moves.comment") }),
  );
}

/** @param {string} game */
const placeholder = (game) =>
  html("p", { class: "faint" }, t("moves.none"), " ", html("a", { href: `#/learn/${game}` }, t("page.learn.title")));

/** @param {GameScreen} screen */
export function moveList(screen) {
  const list = html("div", { id: "moves", role: "group", "aria-label": t("moves.label"), tabindex: -1 });
  visitOnPress(list, screen);
  /** @type {HTMLElement | null} */
  let current = null;
  const centre = () => {
    list.scrollTop = current ? current.offsetTop - (list.clientHeight - current.offsetHeight) / 2 : 0;
  };
  // The comment and the tree take room from the list whenever they come.
  const resizing = new ResizeObserver(centre);
  resizing.observe(list);
  screen.signal.addEventListener("abort", () => resizing.disconnect());

  screen.onChange(() => {
    const { line, node, game } = screen.nodeView;
    const steps = listedSteps(screen);
    const blank = steps.length === 0 && line.length === 1;
    redraw(list, [steps, blank, moveStyle()], () =>
      blank ? [placeholder(game)] : steps.map((step) => entry(screen, step)),
    );
    /** @type {HTMLElement | null} */
    const now = list.querySelector(`[data-node="${node}"]`);
    if (now !== current) {
      current?.removeAttribute("aria-current");
      current = now;
      current?.setAttribute("aria-current", "step");
      centre();
    }
  });
  return list;
}
