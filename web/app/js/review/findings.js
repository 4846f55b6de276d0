// The slower parts of a mistake's card: asked for while it shows, and kept for when the person comes back.

import { ApiError, pause, post, Unreachable } from "../api.js";

/**
 * @import {GameScreen} from "../game/screen.js"
 * @import {Explanation, HumanChoice, Mistake, ProofAnswer} from "../types/mistake.js"
 * @typedef {{explanation?: Explanation, human?: HumanChoice[], answer?: ProofAnswer}} Found
 */

/** Slow work is not started for a mistake that is only stepped over. In milliseconds. */
const workDelay = 200;

export class Findings {
  /** @type {Found} What has arrived for the mistake that is followed. */
  found = {};
  /** Whether more is on its way. */
  busy = false;
  /** @type {Map<string, Found>} */
  #kept = new Map();
  #key = "";
  #running = new AbortController();

  /**
   * @param {GameScreen} screen
   * @param {() => void} onArrival
   */
  constructor(screen, onArrival) {
    this.screen = screen;
    this.onArrival = onArrival;
  }

  /**
   * Turns to a mistake, or to none, and cancels the work on any other.
   * @param {Mistake} [mistake]
   */
  follow(mistake) {
    const { nodeView, connected } = this.screen;
    const subject = mistake && connected && [nodeView.position.position, nodeView.ranks, questionOf(mistake)];
    const key = subject ? JSON.stringify(subject) : "";
    if (key === this.#key) {
      return;
    }
    this.#key = key;
    this.#running.abort();
    this.#running = new AbortController();
    this.found = this.#kept.get(key) ?? {};
    this.busy = !!subject;
    if (subject) {
      this.#kept.set(key, this.found);
      this.#ask(mistake, this.found, AbortSignal.any([this.#running.signal, this.screen.signal]));
    }
  }

  /** @type {(mistake: Mistake, found: Found, signal: AbortSignal) => Promise<void>} */
  async #ask(mistake, found, signal) {
    const { id, ranks } = this.screen.nodeView;
    const path = `games/${id}`;
    const question = questionOf(mistake);
    try {
      found.explanation ??= await post(`${path}/mistake`, question, signal);
      this.onArrival();
      if (found.explanation?.human && !found.human) {
        const { parent: node, move, best, side } = mistake;
        const moves = { node, moves: [move, best], ranks: [ranks[side], ranks[1 - side]] };
        await pause(workDelay, signal);
        found.human = await post(`${path}/human-choices`, moves, signal);
        this.onArrival();
      }
      if (found.explanation?.provable && !found.answer) {
        await pause(workDelay, signal);
        found.answer = await post(`${path}/mistake-proof`, question, signal);
      }
    } catch (error) {
      // Nobody asked for these, and the card stands without them.
      if (!(signal.aborted || error instanceof ApiError || error instanceof Unreachable)) {
        throw error;
      }
    }
    if (!signal.aborted) {
      this.busy = false;
      this.onArrival();
    }
  }
}

/** @param {Mistake} mistake */
const questionOf = ({ parent, move, reply, best, line, reason }) => ({ node: parent, move, reply, best, line, reason });
