// Counting any position as it stands, with dead stones that the person can correct.

import { post } from "../api.js";
import { attempt, button } from "../controls.js";
import { sideName, t } from "../i18n.js";

/** @typedef {import("./screen.js").GameScreen} GameScreen */

/**
 * Whether there is anything to count. While the players are counting, the board already is the count.
 * @param {GameScreen} screen
 */
export const offersTerritory = ({ nodeView, counting }) => !!nodeView.position.countable && !counting;

/** @param {GameScreen} screen */
export function toggleTerritory(screen) {
  if (screen.mode?.name === "territory") {
    return screen.setMode();
  }
  const { id, game } = screen.nodeView;
  /** Counts wait for one another, so that each of several quick clicks corrects the last. */
  let queue = Promise.resolve();

  /**
   * @param {number} node
   * @param {string} [cell]
   */
  async function count(node, cell) {
    const current = () => screen.mode === mode && screen.nodeView.node === node;
    if (!current()) {
      return;
    }
    const dead = mode.position?.view.cells.filter((stone) => stone.dead).map(({ name }) => name);
    try {
      const position = await post(`games/${id}/count`, { node, dead, cell }, screen.signal);
      if (current()) {
        mode.position = position;
        screen.update();
      }
    } catch (error) {
      if (current() && !mode.position) {
        screen.setMode();
      }
      throw error;
    }
  }

  /** @param {string} [cell] */
  function recount(cell) {
    const { node } = screen.nodeView;
    queue = queue.then(() => attempt(() => count(node, cell)));
  }

  /** @type {import("./screen.js").Mode} */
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
    actions: () => [button("done", () => screen.setMode(), { primary: true })],
    onCell: (cell) => mode.position && recount(cell),
    onNodeView(before) {
      if (screen.counting) {
        screen.setMode();
      } else if (screen.nodeView.node !== before.node) {
        mode.position = undefined;
        recount();
      }
    },
  };
  screen.setMode(mode);
  recount();
}
