// The position in the position editor. Each change can be undone, and is sent until the server has it.

import { get, pause, request, Unreachable } from "../api.js";
import { attempt, notify } from "../controls.js";
import { t } from "../i18n.js";

/**
 * @typedef {{view: import("../types/position.js").View, side: number, cleared: boolean}} Arrangement
 *   One that has been cleared no longer has the comment and marks of its node.
 */

const retryPause = 1500;

export class Draft {
  /** @type {Arrangement[]} */
  #history;
  #index;
  /** @type {Arrangement | null | undefined} What the server is yet to be told. Null deletes the draft. */
  #unsent;
  /** @type {Promise<void> | undefined} */
  #sending;

  /**
   * Returns the draft that was left at a node, or else one that begins with its position.
   * @param {import("../types/node.js").NodeView} nodeView
   * @param {AbortSignal} signal
   */
  static async open({ id, node, position }, signal) {
    const cells = position.view.cells.map(({ name, side, kind, star }) => ({ name, side, kind, star, owner: -1 }));
    const start = { view: { ...position.view, cells }, side: position.to_play, cleared: false };
    const left = await get(`games/${id}/draft`, { node }, signal);
    const draft = new Draft(id, node, left ? [start, left] : [start]);
    addEventListener("pagehide", () => draft.#unsent !== undefined && draft.#send(draft.#unsent), { signal });
    return draft;
  }

  /**
   * @param {number} id
   * @param {number} node
   * @param {Arrangement[]} history
   */
  constructor(id, node, history) {
    this.id = id;
    this.node = node;
    this.#history = history;
    this.#index = history.length - 1;
  }

  get now() {
    return this.#history[this.#index];
  }

  /** @param {-1 | 1} way back or forward */
  canTravel(way) {
    return !!this.#history[this.#index + way];
  }

  /** @param {-1 | 1} way */
  travel(way) {
    if (this.canTravel(way)) {
      this.#index += way;
      this.#save(this.#index > 0 ? this.now : null);
    }
  }

  /** @param {(copy: Arrangement) => void} edit */
  change(edit) {
    const copy = structuredClone(this.now);
    edit(copy);
    this.#history = [...this.#history.slice(0, this.#index + 1), copy];
    this.travel(1);
  }

  /** Ends the draft, which has been used or given up. */
  async discard() {
    this.#save(null);
    await this.#sending;
  }

  /** @param {Arrangement | null} draft */
  #save(draft) {
    this.#unsent = draft;
    this.#sending ??= attempt(() => this.#deliver()).finally(() => {
      this.#sending = undefined;
    });
  }

  async #deliver() {
    let warned = false;
    while (this.#unsent !== undefined) {
      const sent = this.#unsent;
      try {
        await this.#send(sent);
        this.#unsent = this.#unsent === sent ? undefined : this.#unsent;
      } catch (error) {
        if (!(error instanceof Unreachable)) {
          throw error;
        }
        if (!warned) {
          notify(t("editor.unsaved"));
        }
        warned = true;
        await pause(retryPause);
      }
    }
  }

  /** @param {Arrangement | null} draft */
  #send(draft) {
    const body = JSON.stringify({ node: this.node, draft });
    return request(`games/${this.id}/draft`, { method: "POST", body, keepalive: true });
  }
}
