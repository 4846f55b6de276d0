// Counting any position as it stands, with dead stones that the person can correct.

import { post } from "../api.js";
import { attempt, button } from "../controls.js";
import { sideName, t } from "../words.js";

/** @param {import("./table.js").Table} table */
export async function toggleTerritory(table) {
  if (table.mode?.name === "territory") {
    return table.setMode();
  }
  const { id, node, game } = table.frame;
  /** @param {object} marks */
  const count = async (marks) => {
    mode.position = await post(`games/${id}/count`, { node, ...marks }, table.signal);
    table.update();
  };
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
    onCell(cell) {
      const dead = mode.position?.view.cells.filter((stone) => stone.dead).map(({ name }) => name);
      attempt(() => dead && count({ dead, cell }));
    },
  };
  table.setMode(mode);
  await count({});
}
