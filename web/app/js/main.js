// Wires the page together. The course of a game is in table.js.

import { showAnalysis, shownCandidates } from "./analysis.js";
import { fetchGames, fetchPosition, fetchRecord, Refusal } from "./api.js";
import { html, part } from "./dom.js";
import { hasKanji } from "./fonts.js";
import { freshMatch, lastGame, matchOf } from "./match.js";
import { showPanel } from "./panel.js";
import { pieceBoard } from "./pieces.js";
import { askForMatch } from "./setup.js";
import { stoneBoard } from "./stones.js";
import { Table } from "./table.js";

/**
 * @typedef {import("./api.js").GameInfo} GameInfo
 * @typedef {import("./match.js").Match} Match
 */

const boards = { stones: stoneBoard, pieces: pieceBoard };
const hints = part("hints", HTMLInputElement);

/** @type {Table | undefined} */
let table;
/** Cancels the match that is about to replace it. */
let opening = new AbortController();

/** @param {unknown} error or null to clear the last one */
function showProblem(error) {
  const message = error instanceof Error ? error.message : "";
  part("problem", HTMLElement).hidden = !message;
  part("problem-text", HTMLElement).textContent = message.charAt(0).toUpperCase() + message.slice(1);
  part("retry", HTMLElement).hidden = error instanceof Refusal;
}

/**
 * Puts a match on the board, if the server accepts it.
 * @param {GameInfo} info
 * @param {Match} match
 * @param {AbortSignal} [cancel]
 */
async function open(info, match, cancel) {
  opening.abort();
  opening = new AbortController();
  const superseded = opening.signal;
  // The engine may be needed to count the new game, so the old one lets go of it first.
  table?.pause();
  try {
    const signal = AbortSignal.any(cancel ? [superseded, cancel] : [superseded]);
    const position = await fetchPosition(match, signal);
    signal.throwIfAborted();
    show(info, match, position);
  } catch (error) {
    if (!superseded.aborted) {
      table?.resume();
      throw error;
    }
  }
}

/**
 * Opens the match in progress for a game, or a fresh one if the server refuses it.
 * @param {GameInfo} info
 */
async function reopen(info) {
  try {
    await open(info, matchOf(info));
  } catch (error) {
    if (error instanceof Refusal) {
      await open(info, freshMatch(info));
    }
    throw error;
  }
}

/**
 * @param {GameInfo} info
 * @param {Match} match
 * @param {import("./api.js").Position} position
 */
function show(info, match, position) {
  /** @type {import("./board.js").Board} */
  let board;
  table = new Table(match, position, {
    position(shown) {
      board = boards[shown.position.view.style](shown);
      part("board", HTMLElement).replaceChildren(board.element);
      showPanel(shown, info);
    },
    opinion({ opinion, personToMove, match: { moves } }) {
      showAnalysis(opinion, info);
      const current = personToMove && opinion?.ply === moves.length;
      board.showHints(current ? opinion.analysis.candidates.slice(0, shownCandidates) : []);
    },
    problem: showProblem,
  });
  table.hints = hints.checked;
  table.resume();
  showProblem(null);
  for (const tab of part("games", HTMLElement).children) {
    tab.setAttribute("aria-pressed", String(tab.id === `game-${info.name}`));
  }
  onClick("new-game", () => askForMatch(info, matchOf(info), (next, cancel) => open(info, next, cancel)));
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
function onClick(id, action) {
  part(id, HTMLElement).onclick = () => Promise.resolve(action()).catch(showProblem);
}

/** @param {Match} match */
async function download(match) {
  const href = URL.createObjectURL(await fetchRecord(match));
  html("a", { href, download: `kishi-${match.game}.sgf` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function start() {
  const games = await fetchGames();
  const tabs = games.map((info) => html("button", { id: `game-${info.name}`, type: "button" }, info.title));
  part("games", HTMLElement).replaceChildren(...tabs);
  for (const info of games) {
    onClick(`game-${info.name}`, () => reopen(info));
  }
  await reopen(games.find((info) => info.name === lastGame()) ?? games[0]);
}

part("kanji-name", HTMLElement).hidden = !hasKanji;
onClick("pass", () => table?.play("pass"));
onClick("undo", () => table?.undo());
onClick("resign", () => table?.resign());
onClick("download", () => table && download(table.match));
onClick("retry", start);
hints.onchange = () => table?.setHints(hints.checked);
start().catch(showProblem);
