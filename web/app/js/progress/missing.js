// The games that a report leaves out, and what to do about each sort.

import { post } from "../api.js";
import { button } from "../controls.js";
import { openNewGame } from "../dialogs/newgame.js";
import { openRecord } from "../dialogs/open.js";
import { html } from "../dom.js";
import { t } from "../i18n.js";

/** @typedef {import("./report.js").Report} Report */

/** @type {(name: string, text: string, ...actions: import("../dom.js").Child[]) => HTMLElement} */
export const notice = (name, text, ...actions) =>
  html(
    "div",
    { class: "card progress-notice", "data-notice": name },
    html("p", {}, text),
    html("div", { class: "row" }, ...actions),
  );

/**
 * @param {Report} report
 * @param {() => Promise<void>} changed
 */
export function missingNotices({ game, games, missing }, changed) {
  const { pending, unreviewed, reviewing, unclaimed, name, failure } = missing;
  /** @type {(route: string, body: object) => () => Promise<void>} */
  const send = (route, body) => () => post(route, body).then(changed);
  const reviewAll = button("reviewAll", send("progress/review", { game }), { primary: true });
  const stop = button("stop", send("progress/review", { game, stop: true }));
  const claim = name
    ? button("claim", send("names", { add: name }), { primary: true, label: t("progress.claim", { name }) })
    : html("a", { class: "progress-go", href: "#/games" }, t("page.games"));
  return [
    !!failure && html("div", { class: "trouble", role: "alert" }, t("progress.failure"), html("pre", {}, failure)),
    reviewing && notice("reviewing", t("progress.reviewing", { games: unreviewed + pending }), stop),
    !reviewing && pending > 0 && notice("pending", t("progress.pending", { games: pending })),
    !reviewing && unreviewed > 0 && notice("unreviewed", t("progress.unreviewed", { games: unreviewed }), reviewAll),
    // With a report in hand, the others are likely to be games that the person only studied.
    unclaimed > 0 && games === 0 && notice("unclaimed", t("progress.unclaimed", { games: unclaimed }), claim),
  ];
}

/**
 * Says how to begin.
 * @param {string} game
 */
export const emptyCard = (game) =>
  html(
    "section",
    { class: "card progress-empty" },
    html("h2", {}, t("progress.empty")),
    html("p", { class: "faint" }, t("progress.empty.about")),
    html(
      "div",
      { class: "row" },
      button("new", () => openNewGame({ game }), { icon: "plus" }),
      button("open", openRecord, { icon: "open" }),
    ),
  );
