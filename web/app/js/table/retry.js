// Trying again at a mistake that the review found.

import { post } from "../api.js";
import { attempt, button } from "../controls.js";
import { cost, moveName, t } from "../words.js";

/**
 * @param {import("./table.js").Table} table
 * @param {import("../types.js").Verdict & {node: number, parent: number}} mistake
 */
export async function retry(table, mistake) {
  const { board } = table;
  let remark = t("retry.ask", { move: moveName(mistake.move) });
  /** @type {(move: string, tone: string) => void} */
  const mark = (move, tone) => board.setSigns("retry", [board.moveSign(move, { tone, strength: 0.6 }, mistake.side)]);

  /** @param {string} move */
  async function judge(move) {
    [mode.position] = await table.variation([move]).finally(() => table.update());
    mode.onMove = undefined;
    remark = t("notice.thinking");
    table.update(true);
    try {
      const body = { node: mistake.parent, move, engine: table.engine };
      // The review has already spoken about two of the moves.
      const known = { [mistake.move]: mistake, [mistake.best]: { grade: "best", loss: 0 } }[move];
      const verdict = known ?? (await post(`games/${table.frame.id}/judge`, body, table.signal));
      const right = verdict.grade === "best" || verdict.grade === "good";
      remark = t(right ? `retry.${verdict.grade}` : "retry.wrong", { move: moveName(move), loss: cost(verdict) });
      if (right) {
        return;
      }
      if (table.mode === mode) {
        mark(move, "bad");
      }
      reset();
    } catch (error) {
      reset();
      throw error;
    } finally {
      table.update();
    }
  }

  function reset() {
    mode.position = undefined;
    mode.onMove = (move) => attempt(() => judge(move));
  }

  function reveal() {
    reset();
    remark = t("review.better", { move: moveName(mistake.best) });
    mark(mistake.best, "best");
    table.update();
  }

  const following = table.frame.review.mistakes.find((_, i, all) => all[i - 1]?.node === mistake.node);
  /** @type {import("./table.js").Mode} */
  const mode = {
    name: `retry ${mistake.node}`,
    secret: true,
    status: () => remark,
    actions: () => [
      ...(table.frame.position.legal.includes("pass")
        ? [button("pass", () => mode.onMove?.("pass"), { icon: "pass" })]
        : []),
      button("show", reveal),
      ...(following ? [button("nextMistake", () => retry(table, following))] : []),
      button("done", () => table.visit(mistake.node), { primary: true }),
    ],
    leave: () => board.setSigns("retry", []),
  };
  reset();
  await table.go(mistake.parent);
  table.setMode(mode);
  mark(mistake.move, "bad");
}
