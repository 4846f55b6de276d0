// What is proved of every move, in a game that is small enough to solve. It follows the game.

import { post } from "../api.js";
import { attempt, button } from "../controls.js";
import { html, redraw } from "../dom.js";
import { compact, percent, t } from "../i18n.js";
import { moveName } from "../notation.js";
import { openingsView } from "../proof/openings.js";
import { badge, findingText } from "../proof/result.js";

/**
 * @typedef {import("../game/screen.js").GameScreen} GameScreen
 * @typedef {{move: string, result: string, winrate: number}} Point As game.Point.
 * @typedef {import("../proof/result.js").Finding & {points?: Point[], nodes: number}} Survey
 */

/** The searches that are made unasked, one after the other, in milliseconds. */
const defaultTimes = [300, 4000];
/** The search that is made on request. */
const longTime = 60_000;

/** @type {Record<string, {tone: string, text: string}>} */
const marks = {
  win: { tone: "good", text: "✓" },
  draw: { tone: "best", text: "=" },
  loss: { tone: "bad", text: "✕" },
};

/** @param {import("../types/node.js").NodeView} nodeView */
export const hasWudaoProof = (nodeView) => nodeView.game === "wudao";

/** @param {Survey} [survey] */
const unproved = (survey) => (survey?.points ?? []).filter(({ result }) => !marks[result]);

/** @param {GameScreen} screen */
export function wudaoProofPanel(screen) {
  const toggle = html("input", { type: "checkbox", role: "switch", id: "show-points" });
  const body = html("div", { id: "points", class: "stack" });
  /** @type {Survey | undefined} */
  let survey;
  let [subject, running, busy] = ["", new AbortController(), false];

  /** @param {number[]} times */
  async function ask(times) {
    const { id, node } = screen.nodeView;
    const signal = AbortSignal.any([running.signal, screen.signal]);
    try {
      for (const milliseconds of times) {
        busy = true;
        show();
        survey = await post(`games/${id}/prove`, { node, milliseconds }, signal);
        if (unproved(survey).length === 0) {
          break;
        }
      }
    } finally {
      if (!signal.aborted) {
        busy = false;
        show();
      }
    }
  }

  function show() {
    const signs = (survey?.points ?? []).map(({ move, result, winrate }) =>
      screen.board.moveSign(move, marks[result] ?? { tone: "estimate", text: (100 * clamped(winrate)).toFixed(0) }),
    );
    screen.board.setSigns("points", signs);
    redraw(body, [survey, busy], () => [
      ...(survey ? report(screen.nodeView.game, survey) : []),
      busy && html("p", { class: "faint", role: "status" }, t("proof.proving")),
      !busy && unproved(survey).length > 0 && button("longer", () => ask([longTime]), { label: t("proof.longer") }),
      !busy && !survey && html("p", { class: "faint" }, t("points.about")),
    ]);
  }

  function sync() {
    const { nodeView, mode, panel } = screen;
    // The solver would keep an engine that is to move waiting.
    const free = !nodeView.busy && !nodeView.position.outcome && !mode?.hidesAnswers && !mode?.position;
    const place = `${nodeView.id} ${nodeView.node} ${nodeView.position.position}`;
    const wanted = toggle.checked && panel === "points" && free ? place : "";
    if (wanted !== subject) {
      running.abort();
      [subject, running, survey, busy] = [wanted, new AbortController(), undefined, false];
      attempt(() => wanted && ask(defaultTimes));
    }
    show();
  }
  toggle.onchange = sync;
  screen.addEventListener("prove", () => {
    toggle.checked = true;
  });
  screen.onChange(sync);
  const heading = html("div", { class: "row heading" }, html("label", { class: "switch" }, toggle, t("points.switch")));
  return [heading, body, openingsView(screen)];
}

/** Keeps an estimate from looking like a certainty. */
const clamped = (/** @type {number} */ winrate) => Math.min(Math.max(winrate, 0.01), 0.99);

/** @type {(game: string, survey: Survey) => HTMLElement[]} */
function report(game, survey) {
  const { result, nodes, points = [] } = survey;
  const proved = Object.keys(marks).flatMap((result) => {
    const moves = points.filter((point) => point.result === result).map(({ move }) => moveName(move));
    return moves.length > 0
      ? [html("dt", {}, badge({ result, side: -1 })), html("dd", {}, moves.sort().join(" "))]
      : [];
  });
  const likeliest = unproved(survey)
    .sort((a, b) => b.winrate - a.winrate)
    .slice(0, 4)
    .map(({ move, winrate }) => `${moveName(move)} ${percent(clamped(winrate))}`);
  const estimated = [
    html("dt", {}, html("span", { class: "proof-badge" }, t("points.estimated"))),
    html("dd", {}, likeliest.join(" · ")),
  ];
  return [
    html(
      "div",
      { class: "proof-verdict", "data-result": result },
      html("b", {}, findingText(game, survey)),
      html("small", {}, result === "unknown" ? t("proof.searched", { nodes: compact(nodes) }) : t("points.proved")),
    ),
    html("dl", {}, ...proved, ...(likeliest.length > 0 ? estimated : [])),
  ];
}
