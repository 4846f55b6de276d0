// Move numbers on the stones and pieces.

import { select } from "../controls.js";
import { t } from "../i18n.js";
import { changeSettings, settings } from "../settings.js";

/**
 * @typedef {import("./screen.js").GameScreen} GameScreen
 * @typedef {import("../types/position.js").Sign} Sign
 */

const choices = ["none", "recent", "all", "branch"];
const recentMoves = 5;

export function cycleNumbers() {
  changeSettings({ numbers: choices[(choices.indexOf(settings.numbers) + 1) % choices.length] });
}

/** @param {GameScreen} screen */
export function numbersChoice(screen) {
  const element = select(
    "numbers",
    choices.map((choice) => [choice, t(`numbers.${choice}`)]),
    settings.numbers,
  );
  element.ariaLabel = t("keys.numbers");
  element.onchange = () => {
    changeSettings({ numbers: element.value });
    element.blur(); // or the arrow keys would stay with it
  };
  screen.onChange(() => {
    element.value = settings.numbers;
  });
  return element;
}

/**
 * Returns the moves to number, up to the node shown, each with its number.
 * @param {GameScreen} screen
 */
function numberedMoves({ nodeView, index }) {
  const past = nodeView.line.slice(0, index + 1);
  const moves = past.filter(({ move }) => move);
  switch (settings.numbers) {
    case "recent":
      return moves.slice(-recentMoves);
    case "all":
      return moves;
    case "branch": {
      const start = past.findLastIndex(({ rank }) => rank);
      const inBranch = start < 0 ? [] : past.slice(start).filter(({ move }) => move);
      return inBranch.map((step, i) => ({ ...step, number: i + 1 }));
    }
    default:
      return [];
  }
}

/**
 * Numbers what is still where its move put it.
 * @param {GameScreen} screen
 */
function numberSigns(screen) {
  const { board } = screen;
  /** @type {Map<string, Sign>} */
  const signs = new Map();
  for (const { move = "", side, number, illegal } of numberedMoves(screen)) {
    const cell = board.style.ends(move, side).to;
    if (!illegal && board.men.get(cell)?.side === side) {
      signs.set(cell, { shape: "number", cell, text: String(number) });
    }
  }
  return [...signs.values()];
}

/** @param {GameScreen} screen */
export function showNumbers(screen) {
  screen.onChange(() => screen.board.setSigns("numbers", screen.mode?.position ? [] : numberSigns(screen)));
}
