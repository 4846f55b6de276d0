// Counting any position as it stands, with dead stones that the person can correct.

import { post } from "../api.js";
import { attempt, button } from "../controls.js";
import { sideName, t } from "../words.js";

/** @typedef {import("./table.js").Table} Table */

/**
 * Whether there is anything to count. While the players are counting, the board already is the count.
 * @param {Table} table
 */
export const offersTerritory = ({ frame, counting }) => !!frame.position.countable && !counting;

/** @param {Table} table */
export function toggleTerritory(table) {
  if (table.mode?.name === "territory") {
    return table.setMode();
  }
  const { id, game } = table.frame;
  /** Counts wait for one another, so that each of several quick clicks corrects the last. */
  let queue = Promise.resolve();

  /**
   * @param {number} node
   * @param {string} [cell]
   */
  async function count(node, cell) {
    const current = () => table.mode === mode && table.frame.node === node;
    if (!current()) {
      return;
    }
    const dead = mode.position?.view.cells.filter((stone) => stone.dead).map(({ name }) => name);
    try {
      const position = await post(`games/${id}/count`, { node, dead, cell }, table.signal);
      if (current()) {
        mode.position = position;
        table.update();
      }
    } catch (error) {
      if (current() && !mode.position) {
        table.setMode();
      }
      throw error;
    }
  }

  /** @param {string} [cell] */
  function recount(cell) {
    const { node } = table.frame;
    queue = queue.then(() => attempt(() => count(node, cell)));
  }

  /** @type {import("./table.js").Mode} */
  const mode = {
    name: "territory",
    status() {
      const { winner, margin = 0 } = mode.position?.outcome ?? {};
      if (winner === undefined) {
        return t("status.judging");
      }
      const lead = winner < 0 ? t("territory.even") : t("territory.lead", { side: sideName(game, winner), margin });
      return `${lead} ${t("status.counting")}`;
    },
    actions: () => [button("done", () => table.setMode(), { primary: true })],
    onCell: (cell) => mode.position && recount(cell),
    onFrame(before) {
      if (table.counting) {
        table.setMode();
      } else if (table.frame.node !== before.node) {
        mode.position = undefined;
        recount();
      }
    },
  };
  table.setMode(mode);
  recount();
}
