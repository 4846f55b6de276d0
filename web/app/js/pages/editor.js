// The position editor. It arranges a view, which the server turns into a position if the rules allow.

import { gameInfo, get, post } from "../api.js";
import { Board, styles } from "../board/board.js";
import { button, describeError, field, isTyping, segments } from "../controls.js";
import { openNewGame } from "../dialogs/newgame.js";
import { html, refill, svg } from "../dom.js";
import { Draft } from "../edit/draft.js";
import { redoIcon } from "../edit/toolbar.js";
import { keyName } from "../game/keys.js";
import { sideName, t } from "../i18n.js";
import { copyPosition } from "../panels/record.js";

/**
 * @typedef {import("../types/node.js").NodeView} NodeView
 * @typedef {import("../types/position.js").View} View
 * @typedef {import("../types/catalogue.js").Setup} Setup
 * @typedef {{side: number, kind: string}} Brush
 */

/** @type {Brush} */
const eraser = { side: -1, kind: "" };
/** A set of minishogi has two pieces of each kind. */
const fullHand = 2;
/** @type {Map<string, -1 | 1>} */
const historyKeys = new Map([
  ["Ctrl+z", -1],
  ["Ctrl+Shift+z", 1],
  ["Ctrl+y", 1],
]);

/** @type {import("./pages.js").Page["open"]} */
export async function open([id, node], signal) {
  /** @type {NodeView} */
  const nodeView = await get(`games/${encodeURIComponent(id)}`, { node }, signal);
  return new Editor(nodeView, await Draft.open(nodeView, signal), signal).element;
}

/**
 * A click on a stand adds a piece, and one more than the set has empties the place.
 * @type {(view: View, hand: Brush, brush: Brush) => void}
 */
function paintHand(view, hand, brush) {
  const all = view.hands[hand.side] ?? [];
  const others = all.filter((kind) => kind !== hand.kind);
  const full = all.length - others.length >= fullHand;
  view.hands[hand.side] = brush === eraser || full ? others : [...all, hand.kind];
}

/** @type {(view: View, name: string, brush: Brush) => void} */
function paintCell(view, name, brush) {
  const cell = view.cells.find((other) => other.name === name);
  if (cell) {
    const same = cell.side === brush.side && (cell.kind ?? "") === brush.kind;
    Object.assign(cell, same ? eraser : brush);
  }
}

/** @type {(view: View, from: string, to: string) => void} */
function carry(view, from, to) {
  const origin = view.cells.find(({ name }) => name === from);
  const target = view.cells.find(({ name }) => name === to);
  if (origin && target) {
    Object.assign(target, { side: origin.side, kind: origin.kind });
    Object.assign(origin, eraser);
  }
}

class Editor {
  #trouble = html("div", { class: "trouble", role: "alert" });
  #palette = html("div", { class: "palette", role: "group", "aria-label": t("editor.palette") });
  #tools = html("div", { class: "row" });

  /**
   * @param {NodeView} nodeView
   * @param {Draft} draft
   * @param {AbortSignal} signal
   */
  constructor(nodeView, draft, signal) {
    const { game } = nodeView;
    this.nodeView = nodeView;
    this.draft = draft;
    this.signal = signal;
    this.brushes = [0, 1].flatMap((side) => gameInfo(game).kinds.map((kind) => ({ side, kind })));
    this.brush = this.brushes[0];
    this.board = new Board(signal);
    this.board.game = game;
    this.board.onCell = (name) => this.#paint(name);
    this.board.onDrag = (from, to) => this.board.men.has(from) && this.#change(({ view }) => carry(view, from, to));
    this.turn = segments(
      "turn",
      [0, 1].map((side) => [`${side}`, sideName(game, side)]),
      "",
    );
    for (const input of this.turn.querySelectorAll("input")) {
      input.onchange = () => this.#change((now) => Object.assign(now, { side: Number(input.value) }));
      input.onclick = ({ detail }) => detail > 0 && input.blur(); // or the keys would stay with it
    }
    document.addEventListener("keydown", (event) => this.#press(event), { signal });
    this.element = html("div", { class: "screen simple" }, this.board.element, this.#card());
    this.#draw();
  }

  #card() {
    const { game, play, position } = this.nodeView;
    const live = !!play && play.phase !== "over";
    /** @type {(use: (setup: Setup) => unknown) => () => Promise<void>} */
    const withSetup = (use) => () => this.#check(async () => use(await this.#ask("compose")));
    const playOn = withSetup((setup) => openNewGame({ game, setup, notes: this.#notes }));
    return html(
      "section",
      { class: "card game stack" },
      html("h1", {}, t("do.edit")),
      html("p", { class: "faint" }, t(`editor.help.${position.view.style}`)),
      this.#palette,
      field(t("editor.turn"), this.turn),
      this.#tools,
      this.#trouble,
      html("hr"),
      html(
        "div",
        { class: "row" },
        !live && button("setUpHere", () => this.#check(() => this.#setUpHere()), { primary: true }),
        button(
          "study",
          withSetup((setup) => this.#study(setup)),
          { primary: live, label: t("editor.study") },
        ),
        button("continue", playOn),
        button("cancel", () => this.#leaveFor(`${this.nodeView.id}/${this.nodeView.node}`)),
      ),
    );
  }

  /** The node whose comment and marks the position keeps, until it is cleared. */
  get #notes() {
    const { id, node } = this.nodeView;
    return this.draft.now.cleared ? undefined : { id, node };
  }

  #draw() {
    const { board, draft, nodeView } = this;
    const { view, side } = draft.now;
    board.show({ position: "", to_play: side, legal: [], view });
    const marks = nodeView.markup?.filter(({ shape }) => shape !== "owner") ?? [];
    board.setSigns("markup", this.#notes ? marks : []);
    for (const input of this.turn.querySelectorAll("input")) {
      input.checked = Number(input.value) === side;
    }
    const copy = async () => copyPosition(nodeView.game, await this.#ask("compose"));
    refill(this.#trouble);
    refill(this.#palette, ...[...this.brushes, eraser].map((brush) => this.#brushButton(brush)));
    refill(
      this.#tools,
      button("undoEdit", () => this.#travel(-1), { icon: "undo", bare: true, disabled: !draft.canTravel(-1) }),
      button("redoEdit", () => this.#travel(1), { icon: redoIcon, bare: true, disabled: !draft.canTravel(1) }),
      button("clear", () => this.#clear(), { icon: "remove" }),
      button("copyPosition", () => this.#check(copy), { icon: "copy" }),
    );
  }

  /** @param {Brush} brush */
  #brushButton(brush) {
    const { game, position } = this.nodeView;
    const pressed = brush === this.brush;
    const pick = () => {
      this.brush = brush;
      this.#draw();
    };
    if (brush === eraser) {
      return button("erase", pick, { icon: "close", bare: true, pressed });
    }
    const label = `${sideName(game, brush.side)} ${brush.kind && t(`piece.${brush.kind}`)}`;
    const choice = button(`brush-${brush.side}${brush.kind}`, pick, { label, bare: true, pressed });
    choice.append(svg("svg", { viewBox: "-54 -54 108 108" }, styles[position.view.style].man(brush, false)));
    return choice;
  }

  /** @param {Parameters<Draft["change"]>[0]} edit */
  #change(edit) {
    this.draft.change(edit);
    this.#draw();
  }

  /** @param {-1 | 1} way */
  #travel(way) {
    this.draft.travel(way);
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const way = historyKeys.get(keyName(event));
    if (way && !isTyping(event)) {
      event.preventDefault();
      this.#travel(way);
    }
  }

  /** @param {string} name of a cell, or of a place on a stand */
  #paint(name) {
    const hand = this.board.places.get(name)?.hand;
    this.#change(({ view }) => (hand ? paintHand(view, hand, this.brush) : paintCell(view, name, this.brush)));
  }

  #clear() {
    this.#change((now) => {
      now.view.cells = now.view.cells.map((cell) => ({ ...cell, ...eraser }));
      now.view.hands = [[], []];
      now.view.tallies = [[], []];
      now.cleared = true;
    });
  }

  /** @param {"compose" | "setup"} route */
  #ask(route) {
    const { id, node } = this.nodeView;
    const { view, side } = this.draft.now;
    return post(`games/${id}/${route}`, { node, view, side }, this.signal);
  }

  /**
   * Does something that takes a legal position, and says beside the board why it could not.
   * @param {() => Promise<unknown>} action
   */
  async #check(action) {
    try {
      await action();
    } catch (error) {
      refill(this.#trouble, ...describeError(error));
      this.#trouble.scrollIntoView({ block: "nearest" });
    }
  }

  async #setUpHere() {
    const { id, node } = await this.#ask("setup");
    await this.#leaveFor(`${id}/${node}`);
  }

  /** @param {Setup} setup */
  async #study(setup) {
    const { id } = await post("games", { game: this.nodeView.game, setup, notes: this.#notes });
    await this.#leaveFor(id);
  }

  /** @param {string} place a game, and perhaps a node */
  async #leaveFor(place) {
    await this.draft.discard();
    location.hash = `#/game/${place}`;
  }
}
