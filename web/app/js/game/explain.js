// Why a move is suggested: what it does, and how often masters played it.

import { post } from "../api.js";
import { has, t, whole } from "../i18n.js";
import { moveName } from "../notation.js";

/**
 * @typedef {import("./screen.js").GameScreen} GameScreen
 * @typedef {{key: string, count?: number, shape?: string}} Reason
 */

/** More reasons than these would not be read. */
const mostSaid = 3;

/** @param {Reason} reason */
function wording({ key, count = 0, shape = "" }) {
  const text = t(`why.${key}${count === 1 && has(`why.${key}.one`) ? ".one" : ""}`, { count: whole(count) });
  const name = `eyes.name.${shape.replaceAll(" ", "-")}`;
  return has(name) ? t("why.named", { text, shape: t(name).toLowerCase() }) : text;
}

/**
 * Returns what there is to say of each move at a node, which may be nothing.
 * @type {(screen: GameScreen, node: number, moves: string[], signal: AbortSignal) => Promise<Map<string, string>>}
 */
export async function explain(screen, node, moves, signal) {
  /** @type {Record<string, Reason[] | undefined>} */
  const reasons = await post(`games/${screen.nodeView.id}/why`, { node, moves }, signal);
  return new Map(moves.map((move) => [move, (reasons[move] ?? []).slice(0, mostSaid).map(wording).join(" · ")]));
}

/** @type {(screen: GameScreen, node: number, move: string) => Promise<string>} */
export async function hintText(screen, node, move) {
  const why = (await explain(screen, node, [move], screen.signal)).get(move);
  return t("notice.hint", { move: moveName(move, screen.nodeView.position) }) + (why ? ` · ${why}` : "");
}
