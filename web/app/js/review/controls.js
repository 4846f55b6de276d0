// Starting and stopping a review, and how far it has come. The server starts most reviews by itself.

import { post } from "../api.js";
import { attempt, button, select } from "../controls.js";
import { html, redraw } from "../dom.js";
import { t } from "../i18n.js";
import { engineChooser } from "../panels/analysis.js";

/** @import {GameScreen} from "../game/screen.js" */

/** What each effort asks of the server. Its time is for a position. */
const efforts = new Map([
  ["quick", { quick: true }],
  ["careful", { milliseconds: 1000 }],
  ["deep", { milliseconds: 4000 }],
]);
const stop = { milliseconds: 0 };
/** A review that has given way to another game's is asked about after so many milliseconds. */
const waitingPause = 1500;

/**
 * Returns the progress bar and the stop button, which keep their room so that nothing moves when a review ends,
 * a row that starts an unfinished review, and one that does a finished review again.
 * @param {GameScreen} screen
 */
export function reviewControls(screen) {
  /** @type {import("../controls.js").Choice[]} */
  const choices = [...efforts.keys()].map((key) => [key, t(`review.${key}`)]);
  const effort = select("effort", choices, "quick");
  effort.ariaLabel = t("review.effort");
  const chooser = engineChooser(screen);
  const bar = html("progress", { max: 1, "aria-label": t("panel.review") });
  const stopper = button("stopReview", () => ask(stop), { icon: "pause", bare: true, label: t("review.stop") });
  const unfinished = html("div", { class: "row heading" });
  const again = html("div", { class: "row heading" });

  /** @param {object} [request] */
  async function ask(request) {
    const { id, end } = screen.nodeView;
    await post(`games/${id}/review`, { ...request, node: end, engine: screen.engine });
    await screen.refresh();
  }

  /** @param {string} state */
  function controlsFor(state) {
    const look = { primary: state === "review", disabled: screen.nodeView.review.total === 0 };
    return [button(state, () => ask(efforts.get(effort.value)), look), effort, chooser];
  }

  let timer = 0;
  screen.onChange(() => {
    const { review } = screen.nodeView;
    const state = stateOf(review);
    const subject = [state, review.total > 0];
    bar.value = review.progress;
    for (const element of [bar, stopper]) {
      element.classList.toggle("resting", state !== "running");
    }
    redraw(unfinished, subject, () => (["review", "reviewRest"].includes(state) ? controlsFor(state) : []));
    redraw(again, subject, () => (state === "reviewAgain" ? controlsFor(state) : []));

    clearTimeout(timer);
    if (review.waiting) {
      timer = setTimeout(() => attempt(() => screen.refresh()), waitingPause);
    }
  });
  screen.signal.addEventListener("abort", () => clearTimeout(timer));
  return { bar, stopper, unfinished, again };
}

/**
 * Returns "running", or else the name of the button that starts a review.
 * @param {import("../types/review.js").Review} review
 */
function stateOf({ running, waiting, judged, graphed, total }) {
  if (running || waiting) {
    return "running";
  }
  if (graphed === 0) {
    return "review";
  }
  return judged < total ? "reviewRest" : "reviewAgain";
}
