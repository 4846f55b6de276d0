// The review of a whole game: how far it has come, my mistakes, and what can be done with them.
// Its parts are in ../review, with the card of the move on the board.

import { button } from "../controls.js";
import { html, redraw } from "../dom.js";
import { retry } from "../game/retry.js";
import { t } from "../i18n.js";
import { openPrint } from "../print/dialog.js";
import { reviewControls } from "../review/controls.js";
import { mistakeList, summaryView, thrownView } from "../review/list.js";
import { openNames, sideChooser } from "../review/names.js";
import { listedMistakes, listing } from "../review/order.js";
import { translateServerText } from "../servertext.js";
import { download } from "./record.js";

export { stepToMistake } from "../review/order.js";

/** @import {GameScreen} from "../game/screen.js" */

/** @param {GameScreen} screen */
export function reviewPanel(screen) {
  const { bar, stopper, unfinished, again } = reviewControls(screen);
  const trouble = html("div", { class: "trouble", role: "alert" });
  const whose = html("div");
  const thrown = html("div");
  const summary = html("div");
  const actions = html("div", { class: "row chips" });

  screen.onChange(() => {
    const { review, game, root } = screen.nodeView;
    const { failure, me, ask_me: unknown } = review;
    const begun = review.graphed > 0 || !!review.running || !!review.waiting;
    const thrownWins = screen.mode?.hidesAnswers ? [] : review.mistakes.filter(({ reason }) => reason === "threw-win");
    const finished = review.sides.some(({ moves }) => moves > 0) && !review.running && !review.waiting;
    const hasMistakes = listedMistakes(review).length > 0;

    redraw(trouble, [failure], () => (failure ? [t("review.failed"), translateServerText(failure)] : []));
    redraw(whose, [begun, root, me, unknown], () => (begun ? [whoseView(screen, stopper)] : []));
    redraw(thrown, thrownWins, () => (thrownWins.length > 0 ? [thrownView(screen, thrownWins)] : []));
    // The sound moves are judged first, so counts and means would flatter until the end.
    redraw(summary, [finished && review.sides, me], () => (finished ? summaryView(game, review) : []));
    redraw(actions, [finished, hasMistakes, me], () => (finished ? actionsView(screen, hasMistakes) : []));
  });
  return [bar, unfinished, trouble, whose, thrown, mistakeList(screen), summary, actions, again];
}

/**
 * Says whose mistakes are listed, or else asks which side I played.
 * @param {GameScreen} screen
 * @param {HTMLElement} stopper
 */
function whoseView(screen, stopper) {
  const { me, ask_me: unknown } = screen.nodeView.review;
  const names = button("myNames", () => openNames(screen), { icon: "settings", bare: true });
  if (unknown) {
    return html("div", { class: "row heading whose" }, sideChooser(screen), stopper, names);
  }

  const toggle = html("input", { type: "checkbox", role: "switch", id: "opponents", checked: listing.opponents });
  toggle.onchange = () => {
    listing.opponents = toggle.checked;
    screen.update();
  };
  const title = html("b", {}, me < 0 ? t("review.bothSides") : t("review.mine"));
  const opponents = me >= 0 && html("label", { class: "switch" }, toggle, t("review.opponents"));
  return html("div", { class: "row heading whose" }, title, opponents, stopper, names);
}

/** @type {(screen: GameScreen, hasMistakes: boolean) => import("../dom.js").Child[]} */
function actionsView(screen, hasMistakes) {
  const { game, review } = screen.nodeView;
  const played = review.me >= 0;
  /** @param {string} hash */
  const goTo = (hash) => location.assign(hash);
  return [
    hasMistakes && button("practise", () => retry(screen, listedMistakes(screen.nodeView.review)[0])),
    played && button("drillMine", () => goTo(`#/trainer/${game}-mine`)),
    played && button("myProgress", () => goTo(`#/progress/${game}`)),
    button("print", () => openPrint(screen, "review")),
    button("annotated", () => download(screen, { node: `${screen.nodeView.end}`, annotated: "" })),
  ];
}
