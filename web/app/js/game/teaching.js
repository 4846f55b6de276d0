// A teaching game's stop at a mistake: try again, see the better move, or play on.

import { get } from "../api.js";
import { button } from "../controls.js";
import { cost, t } from "../i18n.js";
import { moveName } from "../notation.js";

/**
 * @import {GameScreen} from "./screen.js"
 * @import {Verdict} from "../types/review.js"
 */

/**
 * Says what the move cost, and nothing of the better one.
 * @type {(screen: GameScreen, stop: Verdict) => string}
 */
export function stopStatus({ nodeView }, stop) {
  const move = moveName(stop.move, nodeView.position);
  if (stop.reason) {
    return t(`teaching.${stop.reason}`, { move });
  }
  return t(stop.points_lost === undefined ? "teaching.chances" : "teaching.points", { move, loss: cost(stop) });
}

/** @type {(screen: GameScreen, stop: Verdict) => HTMLElement[]} */
export function stopButtons(screen, stop) {
  const shown = screen.mode?.name === "teaching";
  return [
    button("tryAgain", () => screen.command("undo"), { primary: true }),
    button("show", () => showBetter(screen, stop), { disabled: shown }),
    button("playOn", () => screen.command("resume")),
  ];
}

/**
 * Shows the position before the mistake with both moves, while the game stays stopped.
 * @type {(screen: GameScreen, stop: Verdict) => Promise<void>}
 */
async function showBetter(screen, stop) {
  const { board } = screen;
  const { id, node, line } = screen.nodeView;
  const { position } = await get(`games/${id}`, { node: line[screen.index - 1].id }, screen.signal);
  const isStopped = () => screen.nodeView.node === node && !!screen.nodeView.play?.stop;
  if (!isStopped()) {
    return;
  }
  screen.setMode({
    name: "teaching",
    position,
    status: () => t("teaching.better", { move: moveName(stop.best, position) }),
    actions: () => stopButtons(screen, stop),
    onNodeView: () => isStopped() || screen.setMode(),
    leave: () => board.setSigns("teaching", []),
  });
  board.setSigns("teaching", [
    board.moveSign(stop.move, { tone: "bad", strength: 0.6 }, stop.side),
    board.moveSign(stop.best, { tone: "best" }, stop.side),
  ]);
}
