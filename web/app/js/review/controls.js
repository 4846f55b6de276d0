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
 * Returns a row for a review that is unfinished, and one that does a finished review again.
 * @param {GameScreen} screen
 */
export function reviewControls(screen) {
  /** @type {import("../controls.js").Choice[]} */
  const choices = [...efforts.keys()].map((key) => [key, t(`review.${key}`)]);
  const effort = select("effort", choices, "quick");
  effort.ariaLabel = t("review.effort");
  const chooser = engineChooser(screen);
  const bar = html("progress", { max: 1, "aria-label": t("panel.review") });
  const stage = html("span", { class: "faint" });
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
    if (state === "running") {
      return [stage, bar, button("stopReview", () => ask(stop), { label: t("do.stop") })];
    }
    const look = { primary: state === "review", disabled: screen.nodeView.review.total === 0 };
    return [button(state, () => ask(efforts.get(effort.value)), look), effort, chooser];
  }

  let timer = 0;
  screen.onChange(() => {
    const { review } = screen.nodeView;
    const state = stateOf(review);
    const subject = [state, review.total > 0];
    bar.value = review.progress;
    stage.textContent = t(`review.stage.${stageOf(review)}`);
    redraw(unfinished, subject, () => (state === "reviewAgain" ? [] : controlsFor(state)));
    redraw(again, subject, () => (state === "reviewAgain" ? controlsFor(state) : []));

    clearTimeout(timer);
    if (review.waiting) {
      timer = setTimeout(() => attempt(() => screen.refresh()), waitingPause);
    }
  });
  screen.signal.addEventListener("abort", () => clearTimeout(timer));
  return { unfinished, again };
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

/** @param {import("../types/review.js").Review} review */
function stageOf({ waiting, graphed, total }) {
  if (waiting) {
    return "waiting";
  }
  return graphed < total ? "graph" : "mistakes";
}
