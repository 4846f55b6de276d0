// What the engine thinks: the balance, and its candidates with their lines.

import { html, part } from "./dom.js";

/** How many candidates the panel and the board show. */
export const shownCandidates = 4;

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });

/** @param {number} share */
const percent = (share) => `${(100 * share).toFixed(0)}%`;

/**
 * @param {import("./table.js").Opinion | null} opinion
 * @param {import("./api.js").GameInfo} info
 */
export function showAnalysis(opinion, info) {
  const panel = part("analysis", HTMLElement);
  if (!opinion) {
    panel.replaceChildren(html("p", { class: "faint" }, "Kishi’s analysis appears here while it thinks."));
    return;
  }
  const { analysis, side, ply } = opinion;
  const [best] = analysis.candidates;
  const scored = best.score !== undefined;

  const share = html("div", { class: "side-0" });
  share.style.width = percent(side === 0 ? best.winrate : 1 - best.winrate);
  const nodes = compact.format(analysis.nodes);
  const effort = scored ? `depth ${analysis.depth ?? 0}, ${nodes} nodes` : `${nodes} playouts`;
  /** @type {(tag: "th" | "td", texts: string[]) => HTMLElement} */
  const row = (tag, texts) => html("tr", {}, ...texts.map((text) => html(tag, { title: text }, text)));
  panel.replaceChildren(
    html("div", { class: "balance side-1" }, share),
    html("p", { class: "faint" }, `Move ${ply + 1}, for ${info.sides[side]}: ${effort}`),
    html(
      "table",
      {},
      row("th", ["Move", "Wins", scored ? "Score" : "Playouts", "Then"]),
      ...analysis.candidates
        .slice(0, shownCandidates)
        .map((c) => row("td", [c.move, percent(c.winrate), detail(c), c.pv.slice(1).join(" ")])),
    ),
  );
}

/** @param {import("./api.js").Candidate} candidate */
function detail({ mate, repetition, score, visits }) {
  if (repetition) {
    return "repetition";
  }
  if (mate) {
    return `${mate > 0 ? "win" : "loss"} in ${Math.abs(mate)}`;
  }
  return score === undefined ? compact.format(visits) : `${score > 0 ? "+" : ""}${(score / 100).toFixed(2)}`;
}
