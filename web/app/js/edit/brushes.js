// The tools that work on the board: marks, and stones to set up. A click, a tap or Enter does one cell, and a drag many.

import { attempt } from "../controls.js";
import { t } from "../i18n.js";
import { askText, setUp } from "./actions.js";

/**
 * @typedef {import("../game/screen.js").GameScreen} GameScreen
 * @typedef {import("../game/screen.js").Tool} Tool
 */

const longestLabel = 12;

/** @type {(screen: GameScreen, mark: string, cells: string[], text?: string) => Promise<void>} */
const sendMark = (screen, mark, cells, text) => attempt(() => screen.edit("mark", () => ({ mark, cells, text })));

/**
 * Returns a handler of clicks that passes over the stands of a shogi board.
 * @type {(screen: GameScreen, handle: (cell: string) => unknown) => Tool["onCell"]}
 */
const onBoard = (screen, handle) => (cell) => !screen.board.places.get(cell)?.hand && handle(cell);

/**
 * A shape, or the eraser.
 * @type {(screen: GameScreen, name: string, mark?: string) => Tool}
 */
export const shapeTool = (screen, name, mark = name) => ({
  name,
  onCell: onBoard(screen, (cell) => sendMark(screen, mark, [cell])),
  onRegion: (cells) => sendMark(screen, mark, cells),
});

/**
 * The next letter or number.
 * @type {(screen: GameScreen, name: string) => Tool}
 */
export const seriesTool = (screen, name) => ({
  name,
  onCell: onBoard(screen, (cell) => sendMark(screen, name, [cell])),
});

/** @type {(screen: GameScreen, name: string) => Tool} */
export function labelTool(screen, name) {
  /** @param {string} cell */
  async function write(cell) {
    const old = screen.nodeView.markup?.find((sign) => sign.shape === "label" && sign.cell === cell);
    const answer = await askText(t("do.label"), { value: old?.text ?? "", maxlength: longestLabel, removable: !!old });
    if (answer && (answer.text || old)) {
      await sendMark(screen, name, [cell], answer.text);
    }
  }
  return { name, onCell: onBoard(screen, write) };
}

/**
 * An arrow or a line, which is dragged, or picked one end after the other.
 * @type {(screen: GameScreen, name: string) => Tool}
 */
export function connectorTool(screen, name) {
  /** @type {Tool} */
  const tool = {
    name,
    onCell: onBoard(screen, (cell) => {
      const from = tool.chosen?.node === screen.nodeView.node ? tool.chosen.cell : "";
      tool.chosen = from ? undefined : { cell, node: screen.nodeView.node };
      screen.update();
      if (from && from !== cell) {
        sendMark(screen, name, [from, cell]);
      }
    }),
    onDrag: (from, to) => {
      tool.chosen = undefined;
      sendMark(screen, name, [from, to]);
    },
  };
  return tool;
}

/**
 * Sets up stones of a side, or with -1 takes stones off. Stones that are all there already are taken off too.
 * @type {(screen: GameScreen, name: string, side: number) => Tool}
 */
export function stoneTool(screen, name, side) {
  /** @param {string[]} names */
  function arranged(names) {
    const { view } = screen.nodeView.position;
    const present = view.cells.every((cell) => !names.includes(cell.name) || cell.side === side);
    const placed = present ? -1 : side;
    const cells = view.cells.map((cell) => (names.includes(cell.name) ? { ...cell, side: placed } : cell));
    return { view: { ...view, cells } };
  }
  const place = (/** @type {string[]} */ names) => attempt(() => setUp(screen, () => arranged(names)));
  return { name, onCell: (cell) => place([cell]), onRegion: place };
}

/**
 * Shows the end of an arrow that waits for the other.
 * @param {GameScreen} screen
 */
export function showChosenEnd({ board, tool, nodeView }) {
  const chosen = tool?.chosen?.node === nodeView.node ? [tool.chosen] : [];
  board.setSigns(
    "tool",
    chosen.map(({ cell }) => ({ shape: "fill", cell, tone: "chosen" })),
  );
}
