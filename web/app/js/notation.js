// Moves as players write them. The server names minishogi's, since that takes the rules; the page picks the style.

import { post } from "./api.js";
import { hasKanji } from "./board/fonts.js";
import { html } from "./dom.js";
import { language, t } from "./i18n.js";
import { settings } from "./settings.js";

/**
 * @typedef {import("./types/position.js").Position} Position
 * @typedef {{names?: import("./types/position.js").MoveNames}} Context
 *   Anything from the server that mentions moves: a position, a step of the line or a verdict.
 */

const kanjiRanks = new Map([..."abcde"].map((rank, i) => [rank, "一二三四五"[i]]));
const sideMarks = ["▲", "△"];
/** The longest line that the server names. */
const longestLine = 200;
const linesKept = 500;

/** Returns "japanese", "western" or "usi". Without a setting, readers of kanji get the first. */
export function moveStyle() {
  if (settings.notation !== "auto") {
    return settings.notation;
  }
  return hasKanji && /^(ja|zh)/.test(language) ? "japanese" : "western";
}

/**
 * @param {string} move
 * @param {Context} [context] which Go and Wudao can do without
 */
export function moveName(move, context) {
  return move === "pass" ? t("move.pass") : (context?.names?.[move]?.[moveStyle()] ?? move);
}

/**
 * Returns the label of a rank of a shogi board, to match the moves.
 * @param {string} rank as in USI
 */
export const rankLabel = (rank) => (moveStyle() === "japanese" && kanjiRanks.get(rank)) || rank;

/**
 * Returns the name of a point or a square, to match the moves.
 * @param {string} cell
 */
export const cellName = (cell) => (/^\d[a-e]$/.test(cell) ? cell[0] + rankLabel(cell[1]) : cell);

/** @type {Map<string, string[]>} The lines that the server has named, since an analysis repeats them. */
const namedLines = new Map();

/** @type {(position: Position, moves: string[]) => string} */
const lineKey = ({ position, last }, moves) => [position, last, ...moves].join(" ");

/**
 * Names a line, if that can be done without asking.
 * @type {(position: Position, moves: string[]) => string[] | undefined}
 */
function knownLine(position, moves) {
  if (!position.names || moveStyle() === "usi" || moves.length < 2) {
    return moves.map((move) => moveName(move, position));
  }
  return namedLines.get(lineKey(position, moves));
}

/**
 * Names moves that are played in turn from a position.
 * @type {(position: Position, moves: string[]) => Promise<string[]>}
 */
export async function lineNames(position, moves) {
  const known = knownLine(position, moves);
  if (known) {
    return known;
  }
  const question = { position: position.position, moves: moves.slice(0, longestLine), style: moveStyle() };
  /** @type {string[]} */
  const names = await post("minishogi/notation", question);
  // Only the position knows whether the first move takes back on the square of the last.
  names[0] = moveName(moves[0], position);
  if (namedLines.size >= linesKept) {
    namedLines.clear();
  }
  namedLines.set(lineKey(position, moves), names);
  return names;
}

/**
 * Makes an element that shows a line played from a position, as soon as it has been named.
 * @param {Position} position
 * @param {string[]} moves
 * @param {number} skip how many of the first moves are left out
 */
export function lineView(position, moves, skip = 0) {
  const element = html("span");
  const marked = !!position.names && moveStyle() === "japanese";
  /** @param {string[]} names */
  const show = (names) => {
    const words = names.map((name, i) => (marked ? sideMarks[(position.to_play + i) % 2] + name : name));
    element.textContent = words.slice(skip).join(" ");
  };
  const known = knownLine(position, moves);
  if (known) {
    show(known);
  } else {
    lineNames(position, moves).then(show, () => show(moves));
  }
  return element;
}

/**
 * Returns the legal move that a person has typed, in any style.
 * @param {Position} position
 * @param {string} typed
 */
export function findMove({ legal, names }, typed) {
  /** @param {string} text */
  function fold(text) {
    const plain = text.normalize("NFKC").toLowerCase();
    const arabic = plain.replace(/[一二三四五]/g, (digit) => String("一二三四五".indexOf(digit) + 1));
    return arabic
      .replace(/[\s▲△☗☖]/g, "")
      .replace("竜", "龍")
      .replace("王", "玉");
  }
  const wanted = fold(typed);
  return legal.find((move) => [move, ...Object.values(names?.[move] ?? {})].some((name) => fold(name) === wanted));
}
