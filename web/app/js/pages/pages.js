// The app's pages. A new one is a file in this folder and a line here.

import { gamePage, latestPage } from "../game/page.js";

/**
 * @typedef {object} Page
 *   It is at #/KEY/PART/PART.
 * @property {(parts: string[], signal: AbortSignal) => Promise<HTMLElement>} open the signal ends when it is left
 * @property {boolean} [listed] in the top bar, as the message "page.KEY"
 */

/**
 * Fetches a page's code when it is first opened.
 * @param {() => Promise<{open: Page["open"]}>} load
 * @returns {Page["open"]}
 */
const later = (load) => async (parts, signal) => (await load()).open(parts, signal);

/** @type {Record<string, Page>} */
export const pages = {
  play: { open: latestPage },
  game: { open: gamePage },
  edit: { open: later(() => import("./editor.js")) },
  games: { open: later(() => import("./games.js")), listed: true },
  library: { open: later(() => import("../library/page.js")), listed: true },
  learn: { open: later(() => import("./learn.js")), listed: true },
  trainer: { open: later(() => import("../problems/sets.js")), listed: true },
  progress: { open: later(() => import("../progress/page.js")), listed: true },
  eyes: { open: later(() => import("../eyes/atlas.js")), listed: true },
  about: { open: later(() => import("./about.js")), listed: true },
};
