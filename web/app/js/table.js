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
  /** Cancels everything else. */
  #life = new AbortController();
  /** Settles when the changes asked for so far have been made or refused. */
  #changes = Promise.resolve();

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
    if (this.#life.signal.aborted) {
      this.#life = new AbortController();
    }
    save(this.match);
    this.#watcher.position(this);
    this.#think();
  }

  /** Stops all work for this match, until it is resumed. */
  pause() {
    this.#searching.abort();
    this.#life.abort();
  }

  /** @param {string} move */
  play(move) {
    if (this.personToMove) {
      this.#changeFrom(this.match, { moves: [...this.match.moves, move] });
    }
  }

  undo() {
    this.#change(() => {
      if (this.undoPoint < 0) {
        return null;
      }
      this.opinion = null;
      return { moves: this.match.moves.slice(0, this.undoPoint), resigned: undefined, dead: undefined };
    });
  }

  resign() {
    this.#change(() => (this.outcome ? null : { resigned: this.match.person }));
  }

  /**
   * Marks the chain through a point as dead, or as alive again.
   * @param {string} point
   */
  toggleDead(point) {
    this.#change(() => {
      const dead = this.position.view.cells.filter((cell) => cell.dead);
      const chain = dead.find((cell) => cell.name === point)?.chain;
      const others = dead.filter((cell) => cell.chain !== chain).map((cell) => cell.name);
      return this.counting ? { dead: chain ? others : [...others, point] } : null;
    });
  }

  /** @param {boolean} wanted */
  setHints(wanted) {
    this.hints = wanted;
    if (this.personToMove) {
      this.opinion = null;
      this.#think();
    }
  }

  /**
   * Makes a change that is meant for one state of the match, unless that has passed.
   * @param {Match} match
   * @param {Partial<Match>} change
   */
  #changeFrom(match, change) {
    this.#change(() => (this.match === match ? change : null));
  }

  /**
   * Makes a change after those before it, if the server accepts it. Otherwise the match stays as it was.
   * @param {() => Partial<Match> | null} decide is asked for the change when its turn comes
   */
  #change(decide) {
    const { signal } = this.#life;
    this.#changes = this.#changes.then(async () => {
      const change = signal.aborted ? null : decide();
      if (!change) {
        return;
      }
      this.#searching.abort();
      const match = { ...this.match, ...change };
      try {
        const position = await fetchPosition(match, signal);
        signal.throwIfAborted();
        [this.match, this.position] = [match, position];
        this.#watcher.problem(null);
        this.resume();
      } catch (error) {
        if (!signal.aborted) {
          this.#watcher.problem(error);
          if (error instanceof Refusal && this.personToMove) {
            this.#think();
          }
        }
      }
    });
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
      const result = await search(match, { milliseconds, analysis: personToMove }, signal, (analysis) => {
        this.opinion = { analysis, side, ply: match.moves.length };
        this.#watcher.opinion(this);
      });
      if (!personToMove && !signal.aborted) {
        this.#changeFrom(match, result.resign ? { resigned: side } : { moves: [...match.moves, result.best] });
      }
    } catch (error) {
      if (!signal.aborted) {
        this.#watcher.problem(error);
      }
    }
  }
}
