// The position editor. It arranges a view, which the server turns into a position if the rules allow.

import { gameInfo, get, post } from "../api.js";
import { Board, styles } from "../board/board.js";
import { button, describeError, field, segments } from "../controls.js";
import { openNewGame } from "../dialogs/newgame.js";
import { html, refill, svg } from "../dom.js";
import { sideName, t } from "../i18n.js";
import { copyPosition } from "../panels/record.js";

/** @type {import("./pages.js").Page["open"]} */
export async function open([id, node], signal) {
  /** @type {import("../types/node.js").NodeView} */
  const nodeView = await get(`games/${encodeURIComponent(id)}`, { node }, signal);
  const { game } = nodeView;
  const { view } = nodeView.position;
  let { to_play } = nodeView.position;
  /** @type {{id: number, node: number} | undefined} The comment and marks that the position keeps, until it is cleared. */
  let notes = { id: nodeView.id, node: nodeView.node };
  const board = new Board(signal);
  board.game = game;
  const trouble = html("div", { class: "trouble", role: "alert" });

  const brushes = [0, 1].flatMap((side) => gameInfo(game).kinds.map((kind) => ({ side, kind })));
  const eraser = { side: -1, kind: "" };
  let brush = brushes[0];
  const palette = html("div", { class: "palette", role: "group", "aria-label": t("editor.palette") });

  function draw() {
    view.cells = view.cells.map(({ name, side, kind, star }) => ({ name, side, kind, star, owner: -1 }));
    board.show({ position: "", to_play, legal: [], view });
    board.setSigns("markup", (notes && nodeView.markup?.filter(({ shape }) => shape !== "owner")) || []);
    refill(trouble);
    const pick = (/** @type {typeof brush} */ man) => () => {
      brush = man;
      draw();
    };
    const choices = brushes.map((man) => {
      const label = `${sideName(game, man.side)} ${man.kind && t(`piece.${man.kind}`)}`;
      const choice = button(`brush-${man.side}${man.kind}`, pick(man), { label, bare: true, pressed: man === brush });
      choice.append(svg("svg", { viewBox: "-54 -54 108 108" }, styles[view.style].man(man, false)));
      return choice;
    });
    refill(
      palette,
      ...choices,
      button("erase", pick(eraser), { icon: "close", bare: true, pressed: brush === eraser }),
    );
  }

  board.onCell = (name) => {
    const hand = board.places.get(name)?.hand;
    const cell = view.cells.find((other) => other.name === name);
    if (hand) {
      // A click adds a piece, and one more than the set has empties the place.
      const all = view.hands[hand.side] ?? [];
      const others = all.filter((kind) => kind !== hand.kind);
      view.hands[hand.side] = brush === eraser || all.length - others.length >= 2 ? others : [...all, hand.kind];
    } else if (cell) {
      Object.assign(cell, cell.side === brush.side && (cell.kind ?? "") === brush.kind ? eraser : brush);
    }
    draw();
  };
  const clear = () => {
    view.cells = view.cells.map((cell) => ({ ...cell, ...eraser }));
    view.hands = [[], []];
    view.tallies = [[], []];
    notes = undefined;
    draw();
  };

  /** @param {(setup: import("../types/catalogue.js").Setup) => unknown} use */
  const composed = (use) => async () => {
    try {
      await use(await post(`games/${nodeView.id}/compose`, { node: nodeView.node, view, side: to_play }, signal));
    } catch (error) {
      refill(trouble, ...describeError(error));
      trouble.scrollIntoView({ block: "nearest" });
    }
  };
  const study = composed(async (setup) => {
    location.hash = `#/game/${(await post("games", { game, setup, notes })).id}`;
  });

  const turn = segments(
    "turn",
    [0, 1].map((side) => [`${side}`, sideName(game, side)]),
    `${to_play}`,
  );
  turn.onchange = () => {
    to_play = 1 - to_play;
  };
  draw();
  const card = html(
    "section",
    { class: "card game stack" },
    html("h1", {}, t("do.edit")),
    html("p", { class: "faint" }, t(`editor.help.${view.style}`)),
    palette,
    field(t("editor.turn"), turn),
    html(
      "div",
      { class: "row" },
      button("clear", clear, { icon: "remove" }),
      button(
        "copyPosition",
        composed((setup) => copyPosition(game, setup)),
        { icon: "copy" },
      ),
    ),
    trouble,
    html("hr"),
    html(
      "div",
      { class: "row" },
      button("study", study, { primary: true }),
      button(
        "continue",
        composed((setup) => openNewGame({ game, setup, notes })),
      ),
      button("cancel", () => location.assign(`#/game/${nodeView.id}/${nodeView.node}`)),
    ),
  );
  return html("div", { class: "screen simple" }, board.element, card);
}
