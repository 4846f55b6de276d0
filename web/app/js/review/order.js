// The order in which mistakes are listed, stepped through and retried: mine first, and each side's worst first.

/**
 * @import {GameScreen} from "../game/screen.js"
 * @import {Review} from "../types/review.js"
 */

/** Whether the opponent's mistakes follow mine. It holds for every game until the page is loaded again. */
export const listing = { opponents: false };

/** @type {WeakMap<GameScreen, number>} The node of the listed mistake that each screen showed last. */
const lastShown = new WeakMap();

/** @param {Review} review */
export function listedMistakes({ mistakes, me }) {
  if (me < 0) {
    return mistakes;
  }
  const mine = mistakes.filter(({ side }) => side === me);
  return listing.opponents ? [...mine, ...mistakes.filter(({ side }) => side !== me)] : mine;
}

/**
 * Keeps the place in the list, so that stepping goes on from there after a look at other moves.
 * @param {GameScreen} screen
 */
export function notePlace(screen) {
  const { review, node } = screen.nodeView;
  if (listedMistakes(review).some((mistake) => mistake.node === node)) {
    lastShown.set(screen, node);
  }
}

/**
 * @param {GameScreen} screen
 * @param {1 | -1} way down the list, or up
 */
export function stepToMistake(screen, way) {
  const nodes = listedMistakes(screen.nodeView.review).map(({ node }) => node);
  const place = nodes.includes(screen.wanted) ? screen.wanted : lastShown.get(screen);
  const index = nodes.indexOf(place ?? -1);
  const next = index < 0 ? 0 : Math.min(Math.max(index + way, 0), nodes.length - 1);
  screen.panel = "review";
  screen.visit(nodes[next] ?? screen.nodeView.node);
}
