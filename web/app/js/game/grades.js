// The review's grades on the board: a badge on the move just played, and a dot on each of the few before it.

import { settingEvents, settings } from "../settings.js";

/**
 * @typedef {import("./screen.js").GameScreen} GameScreen
 * @typedef {import("../types/position.js").Sign} Sign
 */

/** @type {Record<string, string>} A grade is never told by its colour alone. */
export const gradeGlyphs = { best: "★", good: "✓", inaccuracy: "?!", mistake: "?", blunder: "??" };

/** How many of the latest moves are marked. Pieces move on, so a mark on an older one would mislead. */
const markedMoves = { stones: 6, pieces: 2 };

/** @param {string} [grade] */
export const isFault = (grade = "") => ["inaccuracy", "mistake", "blunder"].includes(grade);

/**
 * Whether the person wants the engine's opinion of the game. While it is played they must ask.
 * @param {GameScreen} screen
 */
export const wantsOpinion = ({ live, analysing, panel }) => !live || analysing || panel === "review";

/**
 * @param {GameScreen} screen
 * @returns {Sign[]}
 */
function gradeSigns({ board, nodeView, index }) {
  const { style } = nodeView.position.view;
  const recent = nodeView.line.slice(Math.max(index + 1 - markedMoves[style], 0), index + 1).reverse();
  const seen = new Set();
  return recent.flatMap(({ move, side, grade }, age) => {
    const cell = move ? board.style.ends(move, side).to : "";
    const standing = board.men.get(cell)?.side === side && !seen.has(cell);
    seen.add(cell);
    if (!grade || !standing) {
      return [];
    }
    const sign = { cell, tone: `grade-${grade}`, text: gradeGlyphs[grade] };
    if (age === 0) {
      return { ...sign, shape: "badge" };
    }
    if (style === "pieces") {
      return isFault(grade) ? { ...sign, shape: "badge", strength: 0.7 } : [];
    }
    return { ...sign, shape: "grade-dot", text: isFault(grade) ? sign.text : "" };
  });
}

/** @param {GameScreen} screen */
export function showGrades(screen) {
  function draw() {
    const { mode } = screen;
    const shown = settings.grades && wantsOpinion(screen) && !mode?.hidesAnswers && !mode?.position;
    screen.board.setSigns("grades", shown ? gradeSigns(screen) : []);
  }
  screen.onChange(draw);
  settingEvents.addEventListener("change", draw, { signal: screen.signal });
}
