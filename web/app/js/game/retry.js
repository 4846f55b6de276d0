// Trying again at a mistake that the review found.

import { post } from "../api.js";
import { attempt, button } from "../controls.js";
import { cost, t } from "../i18n.js";
import { moveName } from "../notation.js";
import { listedMistakes } from "../review/order.js";

/**
 * @param {import("./screen.js").GameScreen} screen
 * @param {import("../types/review.js").ListedMistake} mistake
 */
export async function retry(screen, mistake) {
  const { board } = screen;
  let remark = t("retry.ask", { move: moveName(mistake.move, mistake) });
  /** @type {(move: string, tone: string) => void} */
  const mark = (move, tone) => board.setSigns("retry", [board.moveSign(move, { tone, strength: 0.6 }, mistake.side)]);

  /** @param {string} move */
  async function judge(move) {
    const name = moveName(move, screen.nodeView.position);
    [mode.position] = await screen.variation([move]).finally(() => screen.update());
    mode.onMove = undefined;
    remark = t("notice.thinking");
    screen.update(true);
    try {
      const body = { node: mistake.parent, move, engine: screen.engine };
      // The review has already spoken about two of the moves.
      const known = { [mistake.move]: mistake, [mistake.best]: { grade: "best", loss: 0 } }[move];
      const verdict = known ?? (await post(`games/${screen.nodeView.id}/judge`, body, screen.signal));
      const right = verdict.grade === "best" || verdict.grade === "good";
      remark = t(right ? `retry.${verdict.grade}` : "retry.wrong", { move: name, loss: cost(verdict) });
      if (right) {
        return;
      }
      if (screen.mode === mode) {
        mark(move, "bad");
      }
      reset();
    } catch (error) {
      reset();
      throw error;
    } finally {
      screen.update();
    }
  }

  function reset() {
    mode.position = undefined;
    mode.onMove = (move) => attempt(() => judge(move));
  }

  function reveal() {
    reset();
    remark = t("review.better", { move: moveName(mistake.best, mistake) });
    mark(mistake.best, "best");
    screen.update();
  }

  const following = listedMistakes(screen.nodeView.review).find((_, i, all) => all[i - 1]?.node === mistake.node);
  /** @type {import("./screen.js").Mode} */
  const mode = {
    name: `retry ${mistake.node}`,
    hidesAnswers: true,
    status: () => remark,
    actions: () => [
      ...(screen.nodeView.position.legal.includes("pass")
        ? [button("pass", () => mode.onMove?.("pass"), { icon: "pass" })]
        : []),
      button("show", reveal),
      ...(following ? [button("nextMistake", () => retry(screen, following))] : []),
      button("done", () => screen.visit(mistake.node), { primary: true }),
    ],
    leave: () => board.setSigns("retry", []),
  };
  reset();
  await screen.go(mistake.parent);
  screen.setMode(mode);
  mark(mistake.move, "bad");
}
