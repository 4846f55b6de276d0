// The players, the status line, the buttons and the list of moves.

import { html, part } from "./dom.js";

/**
 * @typedef {import("./table.js").Table} Table
 * @typedef {import("./api.js").GameInfo} GameInfo
 */

/**
 * @param {Table} table
 * @param {GameInfo} info
 */
export function showPanel(table, info) {
  const { position, match, outcome } = table;
  const players = info.sides.map((name, side) =>
    html(
      "div",
      { class: !outcome && side === position.toMove ? "player to-move" : "player" },
      html("span", { class: `disc side-${side}` }),
      `${name}: ${side === match.person ? "you" : "Kishi"}`,
      html("span", { class: "faint" }, position.view.notes[side]),
    ),
  );
  part("players", HTMLElement).replaceChildren(...players);
  part("status", HTMLElement).textContent = status(table, info);

  const pass = part("pass", HTMLButtonElement);
  pass.hidden = !position.legal.includes("pass");
  pass.disabled = !table.personToMove;
  part("undo", HTMLButtonElement).disabled = table.undoPoint < 0;
  part("resign", HTMLButtonElement).disabled = outcome !== null;
  part("download", HTMLButtonElement).hidden = !info.records;

  const moves = part("moves", HTMLElement);
  moves.replaceChildren(...position.moves.map((move) => html("li", {}, move.text)));
  moves.scrollTop = moves.scrollHeight;
}

/**
 * @param {Table} table
 * @param {GameInfo} info
 */
function status(table, info) {
  const { outcome, position } = table;
  if (outcome) {
    // A reason that comes with a margin is its unit, in the plural.
    const reason = outcome.margin === 1 ? outcome.reason.replace(/s$/, "") : outcome.reason;
    const how = outcome.margin ? `${outcome.margin} ${reason}` : reason;
    const verdict = outcome.winner < 0 ? "The game is a draw." : `${info.sides[outcome.winner]} wins by ${how}.`;
    return table.counting ? `${verdict} Click a group to mark it dead or alive.` : verdict;
  }
  if (!table.personToMove) {
    return "Kishi is thinking…";
  }
  if (position.legal.join() === "pass") {
    return "You have no move, so you must pass.";
  }
  if (position.moves.at(-1)?.text === "pass") {
    return "Kishi passed. Your move.";
  }
  return position.view.cells.some((cell) => cell.check) ? "Check. Your move." : "Your move.";
}
