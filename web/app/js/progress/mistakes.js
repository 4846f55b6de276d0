// My commonest kinds of mistake, and the corners in which I leave the masters' line.

import { styles } from "../board/board.js";
import { html } from "../dom.js";
import { dateText, known } from "../facts.js";
import { cost, language, percent, t, whole } from "../i18n.js";
import { moveName } from "../notation.js";
import { windowAround } from "../problems/crop.js";
import { address, nextIn } from "../problems/progress.js";
import { smallBoard } from "../problems/smallboard.js";
import { numbered } from "../proof/result.js";
import { lossText } from "./report.js";

/**
 * @typedef {import("./report.js").Report} Report
 * @typedef {import("./report.js").Example} Example
 * @typedef {import("../problems/progress.js").Summary} Summary
 * @typedef {import("../types/position.js").Sign} Sign
 */

/** The fewest lines that an example shows. */
const exampleLines = 9;

/**
 * @param {Report} report
 * @param {Summary[]} drills the sets of problems, by kind
 */
export function kindsCard(report, drills) {
  const { kinds } = report;
  const rows = kinds.map((kind) => {
    const drill = drills.find((set) => set.kind === kind.kind);
    return kindRow(report, kind, drill);
  });
  return html(
    "section",
    { class: "card" },
    html("h2", {}, t("progress.kinds")),
    kinds.length > 0 ? legend(t("progress.better")) : html("p", { class: "faint" }, t("progress.kinds.none")),
    ...rows,
  );
}

/** @param {string} better */
const legend = (better) =>
  html(
    "p",
    { class: "faint progress-legend" },
    html("span", { "data-tone": "bad" }, t("progress.played")),
    html("span", { "data-tone": "good" }, better),
  );

/** @type {(report: Report, kind: import("./report.js").Kind, drill?: Summary) => HTMLElement} */
function kindRow({ kinds, games, unit }, { kind, count, lost, examples }, drill) {
  const bar = html("i");
  bar.style.width = percent(count / Math.max(...kinds.map((other) => other.count)));
  const figures = t("progress.kind.figures", {
    rate: (count / games).toLocaleString(language, { maximumSignificantDigits: 2 }),
    cost: lossText(lost / count, unit),
  });
  return html(
    "div",
    { class: "progress-kind", "data-kind": kind },
    html(
      "div",
      {},
      html("h3", {}, t(`mistake.kind.${kind}`), html("span", {}, whole(count))),
      html("div", { class: "progress-bar" }, bar),
      html("p", { class: "faint" }, figures),
      drill
        ? html("a", { class: "progress-go", href: address(nextIn(drill)) }, t("progress.drill", { count: drill.size }))
        : html("p", { class: "faint" }, t("progress.drill.none")),
    ),
    html("div", { class: "progress-examples" }, ...examples.map(mistakeExample)),
  );
}

/**
 * Draws a move: a disc for a stone, and an arrow for a piece.
 * @type {(example: Example, move: string, tone: string) => Sign[]}
 */
function moveSigns({ view, side }, move, tone) {
  const { from, to } = styles[view.style].ends(move, side);
  if (from) {
    return [{ shape: "arrow", cell: from, to, tone }];
  }
  const disc = { shape: "disc", cell: to, tone };
  return tone === "bad" ? [disc, { shape: "cross", cell: to, tone: "white" }] : [disc];
}

/**
 * Makes a small board that opens the game at an example's move.
 * @param {Example} example
 * @param {string[]} cells which it must show
 * @param {Sign[]} signs beside those of the two moves
 * @param {import("../dom.js").Child[]} caption
 */
function exampleLink(example, cells, signs, ...caption) {
  const { view, move, better, side, game, node } = example;
  const moves = [...moveSigns(example, better, "good"), ...moveSigns(example, move, "bad")];
  const look = { stands: true, flipped: view.style === "pieces" && side === 1 };
  const board = smallBoard(view, windowAround(view, cells, exampleLines), [...signs, ...moves], look);
  const title = [dateText(example.date), known(example.opponent), t("progress.move", { number: example.number })];
  const link = { class: "progress-example", href: `#/game/${game}/${node}`, title: title.filter(Boolean).join(" · ") };
  return html("a", link, board, ...caption);
}

/** @type {(example: Example) => HTMLElement} */
const moveLabel = (example) =>
  html(
    "b",
    {},
    html("span", { class: `token ${example.view.style} side-${example.side}` }),
    moveName(example.move, example),
  );

/** @param {Example} example */
const mistakeExample = (example) =>
  exampleLink(
    example,
    [example.move, example.better],
    [],
    moveLabel(example),
    html("span", {}, `−${cost(example)}`),
    html("span", { class: "faint" }, dateText(example.date)),
  );

/** @param {Report} report */
export function cornersCard({ corners, unit }) {
  const examples = corners.map(({ count, lost, example }) => {
    const { sequence = [], move, better, elsewhere, share = 0 } = example;
    return exampleLink(
      example,
      [...sequence, better, ...(elsewhere ? [] : [move])],
      numbered(sequence, { view: example.view, position: "", to_play: example.side, legal: [] }),
      elsewhere ? html("b", {}, t("progress.elsewhere")) : moveLabel(example),
      html("span", {}, t("progress.corner.figures", { count, cost: lossText(lost / count, unit) })),
      html("span", { class: "faint" }, t("progress.corner.usual", { move: better, share: percent(share) })),
    );
  });
  return html(
    "section",
    { class: "card" },
    html("h2", {}, t("progress.corners")),
    corners.length > 0 ? legend(t("progress.usual")) : html("p", { class: "faint" }, t("progress.corners.none")),
    corners.length > 0 && html("div", { class: "progress-corners" }, ...examples),
  );
}
