// The screen of an open game: the node shown, the commands, and keeping up with the server.

import { ApiError, get, pause, post } from "../api.js";
import { Board } from "../board/board.js";
import { playMoveSound } from "../board/sound.js";
import { announce, attempt, confirmed } from "../controls.js";
import { sideName, t } from "../i18n.js";
import { movesAreATab } from "../layout.js";
import { moveName } from "../notation.js";

/**
 * @typedef {import("../types/node.js").NodeView} NodeView
 * @typedef {import("../types/position.js").Position} Position
 *
 * @typedef {object} Mode
 *   Takes over the board, the status line and the buttons, until it is left or the person goes to another node.
 * @property {string} name
 * @property {() => string} status
 * @property {() => HTMLElement[]} actions
 * @property {Board["onMove"]} [onMove]
 * @property {Board["onCell"]} [onCell]
 * @property {Board["onRegion"]} [onRegion]
 * @property {Position} [position] shown in place of the node's
 * @property {boolean} [hidesAnswers] hides the moves to come and the engine's opinion
 * @property {(before: NodeView) => void} [onNodeView] told of each new node view, before it is drawn
 * @property {() => void} [leave] must not navigate
 *
 * @typedef {object} Tool
 *   What the board does in place of taking moves, while a record is edited. It lasts from node to node.
 * @property {string} name
 * @property {Board["onCell"]} onCell
 * @property {Board["onRegion"]} [onRegion]
 * @property {Board["onDrag"]} [onDrag] draws the sign of the tool's name meanwhile
 * @property {{cell: string, node: number}} [chosen] the first of two cells that it takes
 */

/** A hidden page asks this seldom. That keeps a review going, and uses no connection meanwhile. */
const hiddenPause = 10_000;
/** For this long after a game has ended under the person's hand, a move is late, and not a variation. */
const lateness = 2000;

export class GameScreen extends EventTarget {
  /** @type {Mode | undefined} */
  mode;
  /** Whether the editing tools are shown. */
  editing = false;
  /** @type {Tool | undefined} */
  tool;
  /** @type {Set<string>} The overlays that are switched on. */
  overlays = new Set();
  /** The key of the open panel. */
  panel = "";
  /** Whether the person has asked for the engine's opinion. */
  analysing = false;
  /** The engine that analyses and reviews: an outside one's name, or "" for Kishi's. */
  engine = "";
  /** @type {import("../types/review.js").Candidate[]} The engine's opinion of the node shown. */
  candidates = [];
  /** @type {Map<string, Board["onRegion"]>} What a panel, while it is open, does with a dragged rectangle. */
  regionHandlers = new Map();
  connected = true;
  /** Whether the game has ended while the page showed something else, and its end has not been seen. */
  endUnseen = false;
  /** When the node view arrived, by performance.now. */
  received = performance.now();
  /** @type {Position | undefined} */
  #preview;
  #previewing = new AbortController();
  #asked = 0;
  #addressing = 0;
  /** @type {Promise<void> | undefined} */
  #loading;
  /** @type {string[]} The moves that the server has yet to answer. */
  #unanswered = [];
  /** @type {Promise<void> | undefined} The end of the moves, edits and visits that wait for one another. */
  #queue;
  #lateUntil = 0;
  /** Clicks on dead stones wait for one another, since each must have seen the last. */
  #marking = Promise.resolve();

  /**
   * @param {NodeView} nodeView
   * @param {AbortSignal} signal ends the screen's life
   */
  constructor(nodeView, signal) {
    super();
    this.nodeView = nodeView;
    this.signal = signal;
    /** The node last asked for, which keys may have taken past the one shown. */
    this.wanted = nodeView.node;
    this.board = new Board(signal);
    this.board.game = nodeView.game;
    const [black, white] = nodeView.play?.players ?? [];
    this.board.flipped = nodeView.position.view.style === "pieces" && !!black && !white;
    signal.addEventListener("abort", () => this.mode?.leave?.());
  }

  /**
   * Calls a listener whenever anything that the screen shows has changed.
   * @param {() => void} listener
   */
  onChange(listener) {
    this.addEventListener("change", listener);
  }

  /** Whether the game is still being played or counted. */
  get live() {
    return !!this.nodeView.play && this.nodeView.play.phase !== "over";
  }

  /** Whether the node shown is where the game stands. */
  get atHead() {
    return this.nodeView.node === this.nodeView.play?.head;
  }

  /** Whether the node shown is the one at which the dead stones are being agreed. */
  get counting() {
    return this.atHead && this.nodeView.play?.phase === "counting";
  }

  /** Whether a move made on the board now would count. */
  get canMove() {
    const { play, position } = this.nodeView;
    return !this.live || (this.atHead && play?.phase === "playing" && !play.paused && !play.players[position.to_play]);
  }

  /** The index in the line of the node shown. */
  get index() {
    return this.nodeView.line.findIndex(({ id }) => id === this.nodeView.node);
  }

  /** Whether the node shown is off the main line. */
  get inVariation() {
    return this.nodeView.line.slice(0, this.index + 1).some(({ rank }) => rank);
  }

  /** @returns {Partial<Pick<Board, "onMove" | "onCell" | "onRegion" | "onDrag">>} What takes the board's input. */
  get #handlers() {
    const counting = this.counting && !this.nodeView.busy;
    /** @type {Pick<Board, "onMove" | "onCell" | "onRegion">} */
    const usual = {
      onMove: this.canMove ? (move) => attempt(() => this.play(move)) : undefined,
      onCell: counting ? (cell) => this.count("dead", { cell }) : undefined,
      onRegion: this.regionHandlers.get(this.panel),
    };
    return this.mode ?? this.tool ?? usual;
  }

  /** Draws the board afresh, and tells the listeners. */
  update(animate = false) {
    const { board, mode, nodeView } = this;
    this.endUnseen &&= !this.atHead || !!mode;
    const { onMove, onCell, onRegion, onDrag } = this.#handlers;
    Object.assign(board, { onMove, onCell, onRegion, onDrag });
    board.dragShape = this.tool?.name ?? "";
    const position = mode?.position ?? nodeView.position;
    board.element.classList.toggle("previewing", !!this.#preview);
    board.show(this.#preview ?? position, animate);
    board.setSigns("overlays", position.signs ?? []);
    board.setSigns("markup", mode?.hidesAnswers || mode?.position ? [] : (nodeView.markup ?? []));
    this.dispatchEvent(new Event("change"));
  }

  /**
   * Tells the listeners for "candidates" what the engine thinks.
   * @param {import("../types/review.js").Candidate[]} candidates
   */
  setCandidates(candidates) {
    this.candidates = candidates;
    this.dispatchEvent(new Event("candidates"));
  }

  /** @param {Mode} [mode] */
  setMode(mode) {
    const old = this.mode;
    this.mode = mode;
    this.#endPreview();
    old?.leave?.();
    this.update();
  }

  /** Brings the moves, the comment and the editing tools into view, where they are one of the tabs. */
  showMoves() {
    if (movesAreATab()) {
      this.panel = "moves";
    }
    this.update();
  }

  /** @param {string} key */
  toggleOverlay(key) {
    if (!this.overlays.delete(key)) {
      this.overlays.add(key);
    }
    return this.refresh();
  }

  /**
   * Goes to a node at the person's wish, which ends any mode.
   * @param {number | undefined} node
   */
  visit(node) {
    this.travel(() => node);
  }

  /**
   * Visits a node that is picked once the moves and edits before have been answered.
   * @param {() => number | undefined} pick
   */
  travel(pick) {
    const leave = async () => this.#leaveFor(pick());
    attempt(() => (this.#queue ? this.#enqueue(leave) : leave()));
  }

  /**
   * Visits a node that can be picked only when the last one asked for is shown.
   * @param {() => number | undefined} pick
   */
  travelFromWanted(pick) {
    attempt(() => this.inTurn(async () => this.#leaveFor(pick())));
  }

  /** @param {number | undefined} node */
  #leaveFor(node) {
    if (node !== undefined) {
      this.setMode();
      attempt(() => this.go(node));
      this.dispatchEvent(new Event("visit"));
    }
  }

  /**
   * Shows a node. While one is on its way, only the last of those asked for is fetched next.
   * @param {number} node
   */
  async go(node) {
    this.wanted = node;
    this.#loading ??= this.#catchUp();
    await this.#loading;
  }

  /** Waits for any node that is on its way. */
  async whenLoaded() {
    await this.#queue;
    await this.#loading;
  }

  async #catchUp() {
    try {
      for (let asked = -1; asked !== this.wanted; ) {
        asked = this.wanted;
        await this.#load(asked);
      }
    } finally {
      this.#loading = undefined;
      this.wanted = this.nodeView.node;
    }
  }

  /** Fetches the node again, or the newest move if the page was following the game. */
  async refresh() {
    // A node that is on its way comes first, or its answer would be dropped as the older one.
    while (this.#loading) {
      await Promise.allSettled([this.#loading]);
    }
    await this.#load(this.live && this.atHead ? undefined : this.wanted);
  }

  /** @param {number | undefined} node */
  async #load(node) {
    const ticket = ++this.#asked;
    const query = { node, toward: this.nodeView.end, overlays: [...this.overlays].join() };
    const nodeView = await get(`games/${this.nodeView.id}`, query, this.signal);
    if (ticket === this.#asked) {
      const playing = this.nodeView.play?.phase === "playing";
      if (playing && nodeView.play?.phase === "over") {
        this.#lateUntil = performance.now() + lateness;
      }
      this.#accept(nodeView);
    }
  }

  /** @param {NodeView} nodeView */
  #accept(nodeView) {
    const before = this.nodeView;
    this.endUnseen ||= this.live && nodeView.play?.phase === "over";
    this.nodeView = nodeView;
    this.received = performance.now();
    if (!this.#loading) {
      this.wanted = nodeView.node;
    }
    const [step, parent] = [nodeView.line[this.index], nodeView.line[this.index - 1]];
    const stepped = parent?.id === before.node && !!step.move;
    if (nodeView.node !== before.node) {
      this.#endPreview();
      announce(step.move ? `${step.number} ${sideName(nodeView.game, step.side)} ${moveName(step.move, step)}` : "");
    }
    if (stepped && step.move !== "pass") {
      playMoveSound();
    }
    this.board.game = nodeView.game;
    // Safari limits how often the address may change.
    clearTimeout(this.#addressing);
    const [left, address] = [
      location.hash,
      `#/game/${nodeView.id}${this.live && this.atHead ? "" : `/${nodeView.node}`}`,
    ];
    this.#addressing = setTimeout(() => location.hash === left && history.replaceState(null, "", address), 150);
    this.mode?.onNodeView?.(before);
    this.update(stepped);
  }

  /**
   * Changes the game, at the node shown.
   * @param {string} name
   * @param {object} details
   */
  async command(name, details = {}) {
    const { id, revision, node, end } = this.nodeView;
    try {
      const body = { revision, node, toward: end, overlays: [...this.overlays], ...details };
      const nodeView = await post(`games/${id}/${name}`, body, this.signal);
      this.#asked++;
      this.#accept(nodeView);
    } catch (error) {
      this.update();
      if (error instanceof ApiError && error.key === "error.stale") {
        await this.refresh();
        if (name === "move" && this.#late) {
          throw new Error(t("error.late"));
        }
      }
      // A click on a square out of a piece's reach only puts the piece down.
      if (!(error instanceof ApiError && error.key === "illegal.reach")) {
        throw error;
      }
    }
  }

  /**
   * Gives a command once the node asked for has come, and those before it are done, however fast the person is.
   * @param {string} name
   * @param {() => object | Promise<object>} details are worked out when its turn comes
   */
  edit(name, details = () => ({})) {
    return this.inTurn(async () => this.command(name, await details()));
  }

  /**
   * Gives some other work its turn, at the node that was last asked for.
   * @param {() => Promise<void>} work
   */
  inTurn(work) {
    return this.#enqueue(async () => {
      await Promise.allSettled([this.#loading]);
      await work();
    });
  }

  /**
   * Does some work after all that is waiting, or at once if nothing is.
   * @param {() => Promise<void>} work
   */
  #enqueue(work) {
    const done = this.#queue ? this.#queue.then(work) : work();
    const end = Promise.allSettled([done]).then(() => {
      if (this.#queue === end) {
        this.#queue = undefined;
      }
    });
    this.#queue = end;
    return done;
  }

  /**
   * Gives a command of the count, once those before it are done.
   * @param {"dead" | "accept"} name
   */
  count(name, details = {}) {
    this.#marking = this.#marking.then(() => attempt(() => this.command(name, details)));
  }

  /**
   * Deletes the line from the node shown, or moves it among the variations. The main line of a finished
   * game is changed only in a copy, which is then shown.
   * @param {"remove" | "promote" | "raise" | "lower"} name
   * @param {() => Promise<void>} [first] must succeed before anything is changed
   */
  async rewrite(name, first) {
    try {
      await this.inTurn(async () => {
        await first?.();
        await this.command(name);
      });
    } catch (error) {
      if (!(error instanceof ApiError && error.key === "error.finished")) {
        throw error;
      }
      if (await confirmed("changeCopy")) {
        const { id, node } = this.nodeView;
        const copy = await post(`games/${id}/${name}`, { node, copy: true }, this.signal);
        location.hash = `#/game/${copy.id}/${copy.node}`;
      }
    }
  }

  get #late() {
    return this.atHead && performance.now() < this.#lateUntil;
  }

  /**
   * @param {string} move
   * @param {number} [node] where, if not at the node shown
   */
  async play(move, node) {
    // A person who enters a record may be quicker than the server. In a game, the turn has yet to come.
    if (this.live ? this.#unanswered.length > 0 : this.#unanswered.includes(move)) {
      this.update();
      return;
    }
    if (this.#late) {
      this.update();
      throw new Error(t("error.late"));
    }
    this.#unanswered.push(move);
    const send = () => this.command("move", { move, node: node ?? this.nodeView.node });
    await this.#enqueue(send).finally(() => this.#unanswered.shift());
  }

  /**
   * Fetches the position after each of some moves from a node, without changing the game.
   * @param {string[]} moves
   * @returns {Promise<Position[]>}
   */
  variation(moves, node = this.nodeView.node, signal = this.signal) {
    return post(`games/${this.nodeView.id}/variation`, { node, moves }, signal);
  }

  /**
   * Plays a variation out on the board, and keeps it there until this is called with none.
   * @param {string[]} [moves]
   */
  preview(moves, node = this.nodeView.node) {
    const showing = !!this.#preview;
    this.#endPreview();
    if (showing) {
      this.update();
    }
    if (moves) {
      const signal = AbortSignal.any([this.signal, this.#previewing.signal]);
      attempt(() => this.#playOut(moves, node, signal));
    }
  }

  #endPreview() {
    this.#previewing.abort();
    this.#previewing = new AbortController();
    this.#preview = undefined;
    this.board.setSigns("preview", []);
  }

  /** @type {(moves: string[], node: number, signal: AbortSignal) => Promise<void>} */
  async #playOut(moves, node, signal) {
    const positions = await this.variation(moves.slice(0, 16), node, signal);
    /** @type {Map<string, import("../types/position.js").Sign>} */
    const numbers = new Map();
    for (const [i, position] of positions.entries()) {
      if (signal.aborted) {
        return;
      }
      const stones = position.view.style === "stones";
      numbers.set(moves[i], { shape: "label", cell: moves[i], text: String(i + 1) });
      this.#preview = { ...position, legal: [], last: stones ? undefined : position.last };
      this.update(true);
      this.board.setSigns(
        "preview",
        [...numbers.values()].filter(({ cell }) => this.board.men.has(cell)),
      );
      await pause(stones ? 280 : 750, signal);
    }
  }

  /** Follows changes made by the engine, the clock and other pages, and outlasts a restart of the server. */
  async watch() {
    let woken = new AbortController();
    document.addEventListener("visibilitychange", () => woken.abort(), { signal: this.signal });
    // A command's answer ends any wait or rest, since the engine's reply comes next.
    let seen = "";
    this.onChange(() => this.nodeView.stamp !== seen && woken.abort());
    while (!this.signal.aborted) {
      woken = new AbortController();
      const signal = AbortSignal.any([this.signal, woken.signal]);
      let rest = 0;
      try {
        seen = this.nodeView.stamp;
        const { stamp, waited } = await get(
          `games/${this.nodeView.id}/changes`,
          { seen: document.hidden || !this.connected ? "" : seen },
          signal,
        );
        while (this.#unanswered.length > 0) {
          await pause(5);
        }
        if (stamp !== this.nodeView.stamp || !this.connected) {
          this.connected = true;
          await this.refresh();
        } else if (!waited) {
          rest = this.nodeView.busy ? 60 : 700;
        }
      } catch (error) {
        if (error instanceof ApiError && error.key === "error.noGame") {
          throw error;
        }
        if (!signal.aborted) {
          this.connected = false;
          this.update();
          rest = 700;
        }
      }
      await pause(document.hidden ? hiddenPause : rest, signal);
    }
  }
}
