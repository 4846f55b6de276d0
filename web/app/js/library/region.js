// The part of a Go board that the explorer searches, and its wildcards.

import { button } from "../controls.js";
import { t } from "../words.js";

/**
 * @typedef {import("../table/table.js").Table} Table
 * @typedef {import("../types.js").Sign} Sign
 * @typedef {Record<string, string>} Wildcards by cell
 */

/**
 * Returns the cells of the rectangle between two.
 * @param {Table} table
 * @param {string[]} corners
 */
function cellsOf({ board }, corners) {
  const [from, to] = corners.map((name) => board.places.get(name));
  return from && to ? board.between(from, to) : [];
}

/** @type {(table: Table, corners: string[] | undefined) => Sign[]} */
export const regionSigns = (table, corners = []) =>
  cellsOf(table, corners).map((cell) => ({ shape: "fill", cell, tone: "searched", strength: 0.4 }));

/** @type {(wildcards: Wildcards) => Sign[]} */
export const wildcardSigns = (wildcards) =>
  Object.entries(wildcards).map(([cell, text]) => ({ shape: "label", cell, text: text === "*" ? "∗" : text }));

/**
 * Lets clicks in a region step through the wildcards, until the person has done.
 * @param {Table} table
 * @param {{corners: string[], wildcards: Wildcards}} region
 */
export function markWildcards(table, region) {
  const kinds = ["*", "x", "o"];
  table.setMode({
    name: "wildcards",
    status: () => t("explorer.wildcards"),
    actions: () => [button("done", () => table.setMode(), { primary: true })],
    onCell(cell) {
      if (cellsOf(table, region.corners).includes(cell)) {
        const { [cell]: old, ...others } = region.wildcards;
        const next = kinds[kinds.indexOf(old) + 1];
        region.wildcards = next ? { ...others, [cell]: next } : others;
        table.update();
      }
    },
  });
}
