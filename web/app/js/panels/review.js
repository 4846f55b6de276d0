// Whole-game review: the mistakes, worst first, with the better move and a chance to find it.

import { post } from "../api.js";
import { attempt, button, select } from "../controls.js";
import { html, redraw } from "../dom.js";
import { retry } from "../game/retry.js";
import { cost, moveName, percent, sideName, t } from "../i18n.js";
import { translateServerText } from "../servertext.js";
import { engineChooser } from "./analysis.js";
import { download } from "./record.js";

/** @typedef {import("../game/screen.js").GameScreen} GameScreen */

const faults = ["inaccuracy", "mistake", "blunder"];

/**
 * @param {GameScreen} screen
 * @param {1 | -1} way
 */
export function stepToMistake(screen, way) {
  const { line } = screen.nodeView;
  const ahead = way > 0 ? line.slice(screen.index + 1) : line.slice(0, screen.index).reverse();
  // From a variation the next may be in the game that it left.
  const { number } = line[screen.index];
  const beyond = screen.nodeView.review.mistakes.filter((mistake) => way * (mistake.number - number) > 0);
  const nearest = beyond.sort((a, b) => way * (a.number - b.number))[0];
  screen.panel = "review";
  screen.visit(ahead.find(({ grade = "" }) => faults.includes(grade))?.id ?? nearest?.node ?? screen.nodeView.node);
}

/** @param {GameScreen} screen */
export function reviewPanel(screen) {
  /** @type {[string, string][]} */
  const efforts = [
    ["200", t("review.quick")],
    ["1000", t("review.careful")],
    ["4000", t("review.deep")],
  ];
  const effort = select("effort", efforts, "200");
  effort.ariaLabel = t("review.effort");
  const chooser = engineChooser(screen);

  /** @param {number} milliseconds or 0 to stop */
  const run = async (milliseconds) => {
    await post(`games/${screen.nodeView.id}/review`, {
      node: screen.nodeView.end,
      milliseconds,
      engine: screen.engine,
    });
    await screen.refresh();
  };
  const progress = html("progress", { "aria-label": t("panel.review") });
  const [controls, current, summary] = [html("div", { class: "row heading" }), html("div"), html("div")];
  const list = html("div", { id: "mistakes" });

  screen.onChange(() => {
    const { review, game, node } = screen.nodeView;
    const { running, judged, total, failure, mistakes, here, sides } = review;
    const hidesAnswers = !!screen.mode?.hidesAnswers;
    Object.assign(progress, { max: Math.max(total, 1), value: judged });
    const start = judged === 0 ? "review" : judged < total ? "reviewRest" : "reviewAgain";
    redraw(controls, [running, start, total > 0], () =>
      running
        ? [progress, button("stopReview", () => run(0), { label: t("do.stop") })]
        : [
            button(start, () => run(Number(effort.value)), { primary: judged === 0, disabled: total === 0 }),
            effort,
            chooser,
          ],
    );
    const shown = !hidesAnswers && here && faults.includes(here.grade) ? here : undefined;
    redraw(current, [shown, failure], () => [
      failure && html("div", { class: "trouble" }, t("error.engine"), translateServerText(failure)),
      shown && verdictView(screen, shown),
    ]);
    const practice = !running && mistakes.length > 0;
    const thrown = hidesAnswers ? [] : mistakes.filter(({ reason }) => reason === "threw-win");
    redraw(summary, [sides, practice, thrown], () => [
      sides.some(({ moves }) => moves > 0) && summaryView(game, sides),
      meansView(game, sides),
      thrown.length > 0 && thrownView(screen, thrown),
      practice &&
        html(
          "div",
          { class: "row chips" },
          button("practise", () => retry(screen, screen.nodeView.review.mistakes[0])),
          button("annotated", () => download(screen, { node: `${screen.nodeView.end}`, annotated: "" })),
        ),
    ]);
    redraw(list, [mistakes, judged === total], () =>
      mistakes.length > 0 || judged < total || total === 0
        ? mistakes.map((mistake) => mistakeView(screen, mistake))
        : [html("p", { class: "faint" }, t("review.clean"))],
    );
    list.hidden = screen.mode?.name === "guess"; // it names moves that are to come
    for (const row of list.querySelectorAll("[data-node]")) {
      row.ariaCurrent = String(row.getAttribute("data-node") === String(node));
    }
    const better = shown && screen.panel === "review" && !screen.analysing && !screen.mode;
    const sign = better && screen.board.moveSign(shown.best, { tone: "best", strength: 0.85 }, shown.side);
    // In a game that goes on, a click on the board is the next move.
    const playable = sign && !screen.live;
    screen.board.setSigns("review", sign && (playable || !screen.canMove) ? [sign] : []);
    screen.board.suggestion = playable ? { cell: sign.to ?? sign.cell, follow: () => playBetter(screen) } : undefined;
  });
  return [controls, summary, current, list];
}

/**
 * Plays the better move in place of the one shown, as a variation.
 * @param {GameScreen} screen
 */
function playBetter(screen) {
  const parent = screen.nodeView.line[screen.index - 1];
  const { here } = screen.nodeView.review;
  if (parent && here && !screen.live) {
    screen.preview();
    attempt(() => screen.play(here.best, parent.id));
  }
}

/** @type {(game: string, sides: import("../types/review.js").SideReport[]) => HTMLElement} */
const summaryView = (game, sides) =>
  html(
    "table",
    { class: "summary" },
    html(
      "tr",
      {},
      html("td"),
      ...["best", ...faults].map((grade) => html("th", { class: grade, scope: "col" }, t(`grade.${grade}`))),
    ),
    ...sides.map(({ best, inaccuracies, mistakes, blunders }, side) =>
      html(
        "tr",
        {},
        html("th", { scope: "row" }, sideName(game, side)),
        ...[best, inaccuracies, mistakes, blunders].map((count) => html("td", {}, String(count))),
      ),
    ),
  );

/** @type {(game: string, sides: import("../types/review.js").SideReport[]) => HTMLElement | false} */
function meansView(game, sides) {
  const means = sides.flatMap(({ mean_points_lost: mean }, side) =>
    mean === undefined ? [] : `${sideName(game, side)} ${mean.toFixed(1)}`,
  );
  return means.length > 0 && html("small", { class: "faint" }, t("network.meanLoss", { means: means.join(" · ") }));
}

/**
 * Names the last move that is proved to have thrown a win away, which is the one that decided the game.
 * @type {(screen: GameScreen, thrown: import("../types/review.js").Review["mistakes"]) => HTMLElement}
 */
function thrownView(screen, thrown) {
  const { node, number, side, move, best } = thrown.reduce((a, b) => (b.number > a.number ? b : a));
  const values = { side: sideName(screen.nodeView.game, side), number, move: moveName(move), best: moveName(best) };
  const line = html(
    "button",
    { id: "thrown", class: "proof-verdict", "data-result": "loss" },
    t("review.thrown", values),
  );
  line.onclick = () => screen.visit(node);
  return line;
}

/** @type {(screen: GameScreen, verdict: import("../types/review.js").Verdict) => HTMLElement} */
function verdictView(screen, verdict) {
  const { node, line } = screen.nodeView;
  const parent = line[screen.index - 1]?.id ?? node;
  const better = html(
    "span",
    { class: "better", role: "button", tabindex: 0 },
    t("review.better", { move: moveName(verdict.best) }),
  );
  const [show, hide] = [() => screen.preview(verdict.line ?? undefined, parent), () => screen.preview()];
  Object.assign(better, { onpointerenter: show, onfocus: show, onpointerleave: hide, onblur: hide });
  better.onclick = () => playBetter(screen);
  better.onkeydown = ({ key }) => {
    if (key === "Enter") {
      playBetter(screen);
    }
  };
  const { reason } = verdict;
  const loss = reason ? t(`review.${reason}`) : t("review.loss", { loss: cost(verdict) });
  return html(
    "div",
    { class: "verdict row" },
    html("p", {}, html("b", { class: verdict.grade }, t(`grade.${verdict.grade}`)), ` · ${loss} `, better),
    button("retry", () => retry(screen, { ...verdict, node, parent })),
  );
}

/** @type {(screen: GameScreen, mistake: import("../types/review.js").Review["mistakes"][0]) => HTMLElement} */
function mistakeView(screen, mistake) {
  const { node, number, side, move, grade, loss, points_lost } = mistake;
  const row = html(
    "button",
    { class: "candidate", "data-node": node, "data-do": `mistake-${node}` },
    html("span", {
      class: `token stones side-${side}`,
      role: "img",
      "aria-label": sideName(screen.nodeView.game, side),
    }),
    html("span", {}, html("small", { class: "faint" }, `${number} `), html("b", {}, moveName(move))),
    html("span", { class: grade }, t(`grade.${grade}`)),
    html("span", {}, `−${points_lost === undefined ? percent(loss) : points_lost.toFixed(1)}`),
  );
  row.onclick = () => screen.visit(node);
  return row;
}
