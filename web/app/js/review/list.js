// The list of mistakes, and the table that counts them.

import { html, redraw } from "../dom.js";
import { percent, sideName, t } from "../i18n.js";
import { moveName, moveStyle } from "../notation.js";
import { listedMistakes, notePlace } from "./order.js";

/**
 * @import {GameScreen} from "../game/screen.js"
 * @import {ListedMistake, Review} from "../types/review.js"
 */

const countedGrades = ["best", "inaccuracy", "mistake", "blunder"];
const leastChanceShown = 0.05;

/** @param {GameScreen} screen */
export function mistakeList(screen) {
  const list = html("div", { id: "mistakes" });
  let scrolledTo = -1;
  screen.onChange(() => {
    const { review, node } = screen.nodeView;
    const mistakes = listedMistakes(review);
    const note = mistakes.length === 0 ? emptyNote(review) : "";
    redraw(list, [mistakes, note, moveStyle()], () =>
      note ? [html("p", { class: "faint" }, note)] : mistakes.map((mistake) => mistakeView(screen, mistake)),
    );
    list.style.setProperty("--rows", String(Math.max(mistakes.length, 1)));
    list.hidden = screen.mode?.name === "guess"; // it names moves that are to come

    notePlace(screen);
    for (const row of list.querySelectorAll("[data-node]")) {
      row.ariaCurrent = String(row.getAttribute("data-node") === String(node));
    }
    if (scrolledTo !== node) {
      scrolledTo = node;
      requestAnimationFrame(() => revealCurrent(list)); // once the card has taken its room
    }
  });
  new ResizeObserver(() => revealCurrent(list)).observe(list);
  return list;
}

/**
 * Says why the list is empty.
 * @param {Review} review
 */
function emptyNote({ running, waiting, graphed, judged, total, mistakes }) {
  if (waiting) {
    return t("review.stage.waiting");
  }
  if (running) {
    return graphed < total ? t("review.stage.graph") : t("review.stage.mistakes");
  }
  if (total === 0 || judged < total) {
    return "";
  }
  return mistakes.length === 0 ? t("review.clean") : t("review.cleanForMe");
}

/**
 * Scrolls the list alone. On a phone, scrolling what holds it would take the card out of sight.
 * @param {HTMLElement} list
 */
function revealCurrent(list) {
  const row = list.querySelector('[aria-current="true"]')?.getBoundingClientRect();
  const frame = list.getBoundingClientRect();
  if (row) {
    list.scrollTop += Math.min(row.top - frame.top, Math.max(row.bottom - frame.bottom, 0));
  }
}

/** @type {(screen: GameScreen, mistake: ListedMistake) => HTMLElement} */
function mistakeView(screen, mistake) {
  const { node, number, side, move, grade, loss, points_lost: points } = mistake;
  const { game, position } = screen.nodeView;
  const mover = sideName(game, side);
  // The chance lost counts in the grade and in the order, which the points alone would not explain.
  const showsChance = points !== undefined && loss >= leastChanceShown;
  const chance = showsChance && html("small", { class: "faint" }, ` −${percent(loss)}`);
  const row = html(
    "button",
    { class: "candidate", "data-node": node, "data-side": side, "data-do": `mistake-${node}` },
    html("span", { class: `token ${position.view.style} side-${side}`, role: "img", "aria-label": mover }),
    html("span", {}, html("small", { class: "faint" }, `${number} `), html("b", {}, moveName(move, mistake))),
    html("span", { class: grade }, t(`grade.${grade}`), chance),
    html("span", {}, `−${points === undefined ? percent(loss) : points.toFixed(1)}`),
  );
  row.onclick = () => screen.visit(node);
  return row;
}

/** @type {(game: string, review: Review) => HTMLElement[]} */
export function summaryView(game, { sides, me }) {
  const order = me === 1 ? [1, 0] : [0, 1];

  /** @param {number} side */
  function row(side) {
    const { best, inaccuracies, mistakes, blunders } = sides[side];
    const counts = [best, inaccuracies, mistakes, blunders].map((count) => html("td", {}, String(count)));
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, side === me ? t("player.you") : sideName(game, side)),
      ...counts,
    );
  }

  const headings = countedGrades.map((grade) => html("th", { class: grade, scope: "col" }, t(`grade.${grade}`)));
  const table = html("table", { class: "summary" }, html("tr", {}, html("td"), ...headings), ...order.map(row));
  const means = order.flatMap((side) => {
    const mean = sides[side].mean_points_lost;
    return mean === undefined ? [] : `${sideName(game, side)} ${mean.toFixed(1)}`;
  });
  const meansView = html("small", { class: "faint" }, t("network.meanLoss", { means: means.join(" · ") }));
  return means.length > 0 ? [table, meansView] : [table];
}

/**
 * Names the last move that is proved to have thrown a win away, which is the one that decided the game.
 * @type {(screen: GameScreen, thrown: ListedMistake[]) => HTMLElement}
 */
export function thrownView(screen, thrown) {
  const last = thrown.reduce((a, b) => (b.number > a.number ? b : a));
  const text = t("review.thrown", {
    side: sideName(screen.nodeView.game, last.side),
    number: last.number,
    move: moveName(last.move, last),
    best: moveName(last.best, last),
  });
  const line = html("button", { id: "thrown", class: "proof-verdict", "data-result": "loss" }, text);
  line.onclick = () => screen.visit(last.node);
  return line;
}
