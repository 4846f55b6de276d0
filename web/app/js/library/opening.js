// The explorer's list from minishogi's opening book: the engine's own moves, with their backed-up values.

import { post } from "../api.js";
import { attempt } from "../controls.js";
import { html, redraw } from "../dom.js";
import { percent, t, whole } from "../i18n.js";
import { lineView, moveName } from "../notation.js";
import { unlessPassing } from "./replies.js";

/**
 * @typedef {import("../game/screen.js").GameScreen} GameScreen
 * @typedef {{move: string, winrate: number, positions: number, pv: string[]}} BookMove
 */

const [mostMoves, lineLength] = [6, 8];

/**
 * Returns the list, which follows the game for as long as the explorer is shown.
 * @param {GameScreen} screen
 * @param {() => boolean} shown
 */
export function openingView(screen, shown) {
  const list = html("div", { id: "opening-book", hidden: true });
  let subject = "";
  let running = new AbortController();

  /** @param {AbortSignal} signal */
  async function ask(signal) {
    const { id, node } = screen.nodeView;
    /** @type {BookMove[] | undefined} */
    const answer = subject ? await post(`games/${id}/book`, { node }, signal).catch(unlessPassing) : undefined;
    if (signal.aborted) {
      return;
    }
    const moves = (answer ?? []).slice(0, mostMoves);
    list.inert = false;
    list.hidden = moves.length === 0;
    redraw(list, subject, () => rows(screen, moves));
  }

  screen.onChange(() => {
    const { node, position } = screen.nodeView;
    const wanted = shown() ? `${node} ${position.position}` : "";
    if (wanted === subject) {
      return;
    }
    subject = wanted;
    running.abort();
    running = new AbortController();
    // The old list stays until the new one comes, so that stepping does not flicker.
    list.inert = true;
    attempt(() => ask(AbortSignal.any([running.signal, screen.signal])));
  });
  return list;
}

/** @type {(screen: GameScreen, moves: BookMove[]) => HTMLElement[]} */
function rows(screen, moves) {
  const { position } = screen.nodeView;
  /** @param {BookMove} move */
  const row = ({ move, winrate, positions, pv }) => {
    const element = html(
      "button",
      { class: "candidate", "data-move": move },
      html("b", {}, moveName(move, position)),
      html("span", {}, percent(winrate)),
      html("span", { class: "faint" }, whole(positions)),
      html("span", { class: "faint line" }, lineView(position, pv.slice(0, lineLength), 1)),
    );
    element.onclick = () => screen.board.onMove?.(move);
    return element;
  };
  const heads = ["explorer.move", "opening.chance", "opening.positions"].map((key) => html("span", {}, t(key)));
  return [
    html("p", { class: "faint" }, t("opening.about")),
    html("div", { class: "candidate faint" }, ...heads),
    ...moves.map(row),
  ];
}
