// A line from a mistake's card, on the board with numbers, to step through. It changes no game unless it is kept.

import { pause, post } from "../api.js";
import { attempt, button, isTyping } from "../controls.js";
import { refill } from "../dom.js";
import { sideName, t } from "../i18n.js";
import { moveName } from "../notation.js";
import { drawWithField, inLine, numbered, stillApply } from "../proof/result.js";

/**
 * @import {GameScreen, Mode} from "../game/screen.js"
 * @import {Position, Sign} from "../types/position.js"
 * @typedef {{name: string, title: string, node: number, moves: string[], signs?: Sign[]}} Line
 *   Moves from a node, with the signs of what a proof of them assumes.
 */

/** Pieces cannot be numbered, so their line is played a move at a time. In milliseconds. */
const pieceDelay = 750;
const layer = "mistake-line";

/** @param {string} name of a line */
export const lineMode = (name) => `${layer} ${name}`;

/**
 * Plays moves from a node, as a variation.
 * @type {(screen: GameScreen, node: number, moves: string[]) => Promise<void>}
 */
export async function playVariation(screen, node, moves) {
  screen.setMode();
  await screen.play(moves[0], node);
  for (const move of moves.slice(1)) {
    await screen.play(move);
  }
}

/** @type {(screen: GameScreen, line: Line) => Promise<void>} */
export async function showLine(screen, line) {
  const { id, node } = screen.nodeView;
  /** @type {Position[]} */
  const positions = await post(`games/${id}/line`, { node: line.node, moves: line.moves }, screen.signal);
  if (screen.nodeView.node === node && !screen.mode?.hidesAnswers && positions.length > 0) {
    await new LineStepper(screen, line, positions).begin();
  }
}

class LineStepper {
  /** How many of the moves are on the board, from 1. */
  #shown = 1;
  #open = new AbortController();
  #playing = new AbortController();

  /**
   * @param {GameScreen} screen
   * @param {Line} line
   * @param {Position[]} positions after each move
   */
  constructor(screen, line, positions) {
    this.screen = screen;
    this.line = line;
    this.positions = positions;
    /** @type {Mode} */
    this.mode = {
      name: lineMode(line.name),
      status: () => this.#status(),
      actions: () => this.#actions(),
      onMove: screen.live ? undefined : (move) => attempt(() => this.#keep(move)),
      leave: () => {
        this.#open.abort();
        drawWithField(screen.board, layer, []);
      },
    };
  }

  async begin() {
    const { screen, positions } = this;
    screen.setMode(this.mode);
    addEventListener("keydown", (event) => this.#press(event), { capture: true, signal: this.#open.signal });
    this.#show(positions[0].view.style === "stones" ? positions.length : 1);

    const signal = AbortSignal.any([this.#open.signal, this.#playing.signal]);
    while (this.#shown < positions.length) {
      await pause(pieceDelay, signal);
      signal.throwIfAborted();
      this.#show(this.#shown + 1);
    }
  }

  /**
   * Takes the keys that otherwise step through the game.
   * @param {KeyboardEvent} event
   */
  #press(event) {
    const all = this.positions.length;
    const by = new Map([
      ["ArrowLeft", -1],
      ["ArrowRight", 1],
      ["Home", -all],
      ["End", all],
    ]).get(event.key);
    const modified = event.shiftKey || event.altKey || event.ctrlKey || event.metaKey;
    if (by && !modified && !isTyping(event)) {
      event.preventDefault();
      event.stopPropagation();
      this.#step(by);
    }
  }

  /** @param {number} by */
  #step(by) {
    this.#playing.abort();
    this.#show(Math.min(Math.max(this.#shown + by, 1), this.positions.length));
  }

  /** @param {number} count */
  #show(count) {
    const { screen, line, positions } = this;
    const stepped = count === this.#shown + 1;
    const position = positions[count - 1];
    const moves = line.moves.slice(0, count);
    this.#shown = count;
    this.mode.position = { ...inLine(position), signs: [] };
    screen.update(stepped);
    const assumed = stillApply(line.signs ?? [], positions[0], position, moves);
    drawWithField(screen.board, layer, [...assumed, ...numbered(moves, position)]);
  }

  /** @param {string[]} more moves after those shown */
  #keep(...more) {
    return playVariation(this.screen, this.line.node, [...this.line.moves.slice(0, this.#shown), ...more]);
  }

  #status() {
    const position = this.positions[this.#shown - 1];
    return t("mistake.step", {
      line: this.line.title,
      step: this.#shown,
      steps: this.positions.length,
      side: sideName(this.screen.nodeView.game, 1 - position.to_play),
      move: moveName(position.last ?? "", position),
    });
  }

  #actions() {
    const back = { label: t("do.back"), bare: true, disabled: this.#shown === 1 };
    const forward = { label: t("do.forward"), bare: true, disabled: this.#shown === this.positions.length };
    return [
      button("lineBack", () => this.#step(-1), { ...back, icon: "back" }),
      button("lineForward", () => this.#step(1), { ...forward, icon: "forward" }),
      ...(this.screen.live ? [] : [button("keepLine", () => this.#keep())]),
      button("done", () => this.screen.setMode(), { primary: true }),
    ];
  }
}

/**
 * Makes a button that plays a line out while the mouse is on it, and holds it on the board when pressed.
 * @type {(screen: GameScreen, line: Line, ...children: import("../dom.js").Child[]) => HTMLElement}
 */
export function lineButton(screen, line, ...children) {
  const isShown = () => screen.mode?.name === lineMode(line.name);
  const element = button(line.name, () => (isShown() ? screen.setMode() : showLine(screen, line)), {
    label: line.title,
  });
  refill(element, ...children);
  element.dataset.line = line.name;
  element.onpointerenter = ({ pointerType }) => {
    if (pointerType === "mouse" && !screen.mode) {
      screen.preview(line.moves, line.node);
    }
  };
  element.onpointerleave = () => screen.preview();
  return element;
}
