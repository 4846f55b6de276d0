// Wudao's first moves with their proved results, and the way to a game from the fairest of them.

import { post } from "../api.js";
import { attempt, button } from "../controls.js";
import { openNewGame } from "../dialogs/newgame.js";
import { html, refill } from "../dom.js";
import { percent, t } from "../i18n.js";
import { unlessPassing } from "../library/replies.js";
import { moveName } from "../notation.js";
import { badge } from "./result.js";

/**
 * @typedef {import("../game/screen.js").GameScreen} GameScreen
 * @typedef {{move: string, result: string, winrate: number, images: string[]}} Opening As wudaogame.Opening.
 */

/**
 * Returns the table, which is there while the board is empty and answers may be shown.
 * @param {GameScreen} screen
 */
export function openingsView(screen) {
  const table = html("div", { id: "openings", class: "stack", hidden: true });
  let subject = "";

  /** @param {string} asked */
  async function ask(asked) {
    const { id, node } = screen.nodeView;
    /** @type {Opening[] | undefined} */
    const openings = await post(`games/${id}/openings`, { node }, screen.signal).catch(unlessPassing);
    if (asked === subject && openings?.length) {
      refill(table, ...rows(screen, openings));
      table.hidden = false;
    }
  }

  screen.onChange(() => {
    const { nodeView, mode, panel } = screen;
    const empty = nodeView.position.view.cells.every(({ side }) => side < 0);
    const wanted = empty && panel === "points" && !mode?.hidesAnswers ? nodeView.position.position : "";
    if (wanted !== subject) {
      subject = wanted;
      table.hidden = true;
      attempt(() => wanted && ask(wanted));
    }
  });
  return table;
}

/** @type {(screen: GameScreen, openings: Opening[]) => HTMLElement[]} */
function rows(screen, openings) {
  /** @param {Opening} opening */
  const row = ({ move, result, winrate, images }) => {
    const element = html(
      "button",
      { class: "candidate", "data-move": move },
      html("b", {}, moveName(move)),
      badge({ result, side: -1 }),
      html("span", {}, percent(winrate)),
      html("span", { class: "faint line" }, images.filter((image) => image !== move).join(" ")),
    );
    element.onclick = () => screen.board.onMove?.(move);
    return element;
  };
  const fairest = () => openNewGame({ game: "wudao", setup: { start: "corner" } });
  return [
    html("p", { class: "faint" }, t("openings.about")),
    html("div", {}, ...openings.map(row)),
    button("fairest", fairest, { label: t("openings.fairest") }),
  ];
}
