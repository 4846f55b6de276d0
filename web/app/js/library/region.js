// The part of a Go board that the explorer searches, and its wildcards.

import { button } from "../controls.js";
import { t } from "../i18n.js";

/**
 * @typedef {import("../game/screen.js").GameScreen} GameScreen
 * @typedef {import("../types/position.js").Sign} Sign
 * @typedef {Record<string, string>} Wildcards by cell
 */

/**
 * Returns the cells of the rectangle between two.
 * @param {GameScreen} screen
 * @param {string[]} corners
 */
function cellsOf({ board }, corners) {
  const [from, to] = corners.map((name) => board.places.get(name));
  return from && to ? board.between(from, to) : [];
}

/** @type {(screen: GameScreen, corners: string[] | undefined) => Sign[]} */
export const regionSigns = (screen, corners = []) =>
  cellsOf(screen, corners).map((cell) => ({ shape: "fill", cell, tone: "searched", strength: 0.4 }));

/** @type {(wildcards: Wildcards) => Sign[]} */
export const wildcardSigns = (wildcards) =>
  Object.entries(wildcards).map(([cell, text]) => ({ shape: "label", cell, text: text === "*" ? "∗" : text }));

/**
 * Lets clicks in a region step through the wildcards, until the person has done.
 * @param {GameScreen} screen
 * @param {{corners: string[], wildcards: Wildcards}} region
 */
export function markWildcards(screen, region) {
  const kinds = ["*", "x", "o"];
  screen.setMode({
    name: "wildcards",
    status: () => t("explorer.wildcards"),
    actions: () => [button("done", () => screen.setMode(), { primary: true })],
    onCell(cell) {
      if (cellsOf(screen, region.corners).includes(cell)) {
        const { [cell]: old, ...others } = region.wildcards;
        const next = kinds[kinds.indexOf(old) + 1];
        region.wildcards = next ? { ...others, [cell]: next } : others;
        screen.update();
      }
    },
  });
}
