// The course of a match: the person's moves, the engine's replies and its analysis.

import { fetchPosition, Refusal, search } from "./api.js";
import { save } from "./match.js";

/**
 * @typedef {import("./match.js").Match} Match
 * @typedef {import("./api.js").Position} Position
 * @typedef {{analysis: import("./api.js").Analysis, side: number, ply: number}} Opinion
 *   An analysis for the side to move after so many moves.
 * @typedef {object} Watcher
 * @property {(table: Table) => void} position
 * @property {(table: Table) => void} opinion
 * @property {(error: unknown) => void} problem is given null when the trouble has passed
 */

const hintMilliseconds = 30_000;

export class Table {
  /** Whether to analyse on the person's turn. */
  hints = false;
  /** @type {Opinion | null} */
  opinion = null;
  #watcher;
  /** Cancels the search in progress. */
  #searching = new AbortController();
  /** @type {AbortController | null} Cancels a change that the server has yet to accept. */
  #pending = null;

  /**
   * @param {Match} match
   * @param {Position} position that of the match
   * @param {Watcher} watcher
   */
  constructor(match, position, watcher) {
    this.match = match;
    this.position = position;
    this.#watcher = watcher;
  }

  /** @returns {import("./api.js").Outcome | null} */
  get outcome() {
    const { resigned } = this.match;
    return resigned === undefined ? this.position.outcome : { winner: 1 - resigned, reason: "resignation" };
  }

  get personToMove() {
    return !this.outcome && this.position.toMove === this.match.person;
  }

  get counting() {
    return this.position.counting && this.match.resigned === undefined;
  }

  /** The number of moves that undo keeps, or -1 if the person has done nothing yet. */
  get undoPoint() {
    const { moves, person, resigned } = this.match;
    return resigned === person ? moves.length : this.position.moves.findLastIndex((move) => move.side === person);
  }

  /** Shows the match, and sets the engine to whatever it should be doing. */
  resume() {
    save(this.match);
    this.#watcher.position(this);
    this.#think();
  }

  /** Stops all work for this match. */
  close() {
    this.#searching.abort();
    this.#pending?.abort();
  }

  /** @param {string} move */
  play(move) {
    if (this.personToMove && !this.#pending) {
      this.#change({ moves: [...this.match.moves, move] });
    }
  }

  undo() {
    if (this.undoPoint >= 0) {
      this.opinion = null;
      this.#change({ moves: this.match.moves.slice(0, this.undoPoint), resigned: undefined, dead: undefined });
    }
  }

  resign() {
    this.#change({ resigned: this.match.person });
  }

  /**
   * Marks the chain through a point as dead, or as alive again.
   * @param {import("./api.js").Cell} cell
   */
  toggleDead(cell) {
    const others = this.position.view.cells.filter((other) => other.dead && other.chain !== cell.chain);
    this.#change({ dead: [...others, ...(cell.dead ? [] : [cell])].map((stone) => stone.name) });
  }

  /** @param {boolean} wanted */
  setHints(wanted) {
    this.hints = wanted;
    if (this.personToMove && !this.#pending) {
      this.opinion = null;
      this.#think();
    }
  }

  /**
   * Applies a change if the server accepts it. Otherwise the match stays as it was.
   * @param {Partial<Match>} change
   */
  async #change(change) {
    this.close();
    const pending = new AbortController();
    const match = { ...this.match, ...change };
    this.#pending = pending;
    try {
      const position = await fetchPosition(match, pending.signal);
      pending.signal.throwIfAborted();
      [this.match, this.position, this.#pending] = [match, position, null];
      this.#watcher.problem(null);
      this.resume();
    } catch (error) {
      if (!pending.signal.aborted) {
        this.#pending = null;
        this.#watcher.problem(error);
        if (error instanceof Refusal && this.personToMove) {
          this.#think();
        }
      }
    }
  }

  async #think() {
    this.#searching.abort();
    this.#searching = new AbortController();
    const { signal } = this.#searching;
    const { match, personToMove } = this;
    const side = this.position.toMove;
    this.#watcher.opinion(this);
    if (this.outcome || (personToMove && !this.hints)) {
      return;
    }
    try {
      const milliseconds = personToMove ? hintMilliseconds : match.milliseconds;
      const result = await search({ ...match, milliseconds, analysis: personToMove }, signal, (analysis) => {
        this.opinion = { analysis, side, ply: match.moves.length };
        this.#watcher.opinion(this);
      });
      if (!personToMove && !signal.aborted) {
        this.#change(result.resign ? { resigned: side } : { moves: [...match.moves, result.best] });
      }
    } catch (error) {
      if (!signal.aborted) {
        this.#watcher.problem(error);
      }
    }
  }
}
