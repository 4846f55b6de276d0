// What a search found: its continuations, in a list and on the board, and its years.

import { html, svg } from "../dom.js";
import { compact, percent, sideName, t, whole } from "../i18n.js";
import { moveName } from "../notation.js";

/**
 * @typedef {import("../game/screen.js").GameScreen} GameScreen
 * @typedef {{move: string, side: number, also?: string[], count: number, wins: number, losses: number,
 *   winrate: number | null, later: number}} Continuation
 * @typedef {{year: number, games: number, of: number}} Year
 * @typedef {import("./games.js").Listing & {move: number, node: number, corners?: string[], swapped?: boolean}} Match
 * @typedef {{games: number, hits: number, searched: number, black_wins: number, white_wins: number,
 *   elsewhere: number, continuations: Continuation[], years: Year[], matches: Match[],
 *   source: "library" | "masters", corners?: string[]}} Answer
 *   Its corners are two opposite ones of the area that was searched, unless that was the whole board.
 */

/**
 * Returns the figures of an answer in words, the number of games first.
 * @type {(game: string, answer: Answer) => string[]}
 */
export function summary(game, { games, hits, searched, black_wins, white_wins, elsewhere, corners, source }) {
  if (source === "masters" && games === 0) {
    return [""]; // the statistics leave out what is rare, so the true number is not known
  }
  const decided = black_wins + white_wins;
  return [
    t("explorer.found", { games: whole(games), searched: whole(searched) }),
    hits > games && t("explorer.hits", { hits: whole(hits) }),
    decided > 0 && t("explorer.won", { side: sideName(game, 0), share: percent(black_wins / decided) }),
    hits > 0 && corners && t("explorer.elsewhere", { share: percent(elsewhere / hits) }),
  ].flatMap((part) => part || []);
}

/**
 * Lists continuations. The cells for the engine are left to showOpinion.
 * @param {GameScreen} screen
 * @param {Answer} answer
 * @param {number} most
 */
export function continuationRows(screen, { continuations, corners }, most) {
  const { game, position } = screen.nodeView;
  /** @param {Continuation} c */
  const row = ({ move, side, also = [], count, winrate, later }) => {
    const bar = html("span", { class: "share" }, whole(count));
    bar.style.setProperty("--share", String(count / continuations[0].count));
    const token = html("span", { class: `token ${position.view.style} side-${side}`, title: sideName(game, side) });
    const element = html(
      "button",
      { class: "candidate", "data-move": move, "data-side": side, disabled: side !== position.to_play },
      html("b", {}, token, moveName(move, position)),
      bar,
      html("span", {}, winrate === null ? "" : percent(winrate)),
      html("span", { class: "faint" }, corners ? percent(later / count) : ""),
      html("span", { class: "opinion", "data-moves": side === position.to_play && [move, ...also].join(" ") }),
    );
    element.onclick = () => screen.board.onMove?.(move);
    return element;
  };
  /** @param {string} key */
  const head = (key) => html("span", { title: key && t(`explorer.${key}.about`) }, key && t(`explorer.${key}`));
  const heads = ["move", "played", "wins", corners ? "later" : "", "engine"].map(head);
  return [html("div", { class: "candidate faint" }, ...heads), ...continuations.slice(0, most).map(row)];
}

/**
 * Writes the engine's win rate beside each continuation that it has looked at.
 * @param {GameScreen} screen
 * @param {HTMLElement} list
 */
export function showOpinion({ candidates }, list) {
  for (const cell of list.querySelectorAll(".opinion")) {
    const moves = cell.getAttribute("data-moves")?.split(" ") ?? [];
    const rank = candidates.findIndex(({ move }) => moves.includes(move));
    cell.textContent = rank < 0 ? "" : percent(candidates[rank].winrate);
    cell.classList.toggle("best", rank === 0);
  }
}

/**
 * Marks the continuations of the side to move. Beside the engine's discs they are rings.
 * @param {GameScreen} screen
 * @param {Continuation[]} continuations
 */
export function continuationSigns({ board, nodeView, analysing }, continuations) {
  const { to_play, view } = nodeView.position;
  const moves = continuations.filter(({ side }) => side === to_play).slice(0, view.style === "stones" ? 10 : 4);
  const signs = moves.map(({ move, count }, rank) => {
    const sign = board.moveSign(move, { tone: rank ? "explored" : "usual", text: compact(count), strength: 0.94 });
    return analysing && sign.shape === "disc" ? { ...sign, shape: "ring", text: "" } : sign;
  });
  return signs.reverse();
}

/**
 * Draws the share of each year's games that match. Early years with few games are put together.
 * @param {Year[]} years
 */
export function yearsChart(years) {
  const enough = Math.min(30, years.reduce((sum, { of }) => sum + of, 0) / 100);
  /** @type {(Year & {last: number})[]} */
  const bars = [];
  for (const { year, games, of } of years.toReversed()) {
    const open = bars[0];
    if (open && (open.of < enough || bars.length >= 100)) {
      Object.assign(open, { year, games: open.games + games, of: open.of + of });
    } else {
      bars.unshift({ year, last: year, games, of });
    }
  }
  const top = Math.max(...bars.map(({ games, of }) => games / of));
  if (bars.length < 2 || top === 0) {
    return [];
  }
  const rectangles = bars.map(({ year, last, games, of }, x) => {
    const height = games / of / top;
    const found = t("explorer.found", { games: whole(games), searched: whole(of) });
    const title = svg("title", {}, `${year === last ? year : `${year}–${last}`} · ${found}`);
    return svg("rect", { x: x + 0.1, y: 1 - height, width: 0.8, height }, title);
  });
  const peak = top < 0.1 ? `${(100 * top).toPrecision(2)}%` : percent(top);
  const caption = t("explorer.years", { peak });
  const box = { viewBox: `0 0 ${bars.length} 1`, preserveAspectRatio: "none", role: "img", "aria-label": caption };
  const marked = new Set([0, 0.25, 0.5, 0.75, 1].map((part) => bars[Math.round(part * (bars.length - 1))].last));
  const ticks = bars.length < 9 ? bars.map(({ last }) => last) : [...marked];
  return [
    html("div", {}, caption),
    svg("svg", box, ...rectangles),
    html(
      "div",
      { class: bars.length < 9 ? "ticks few" : "ticks" },
      ...ticks.map((year) => html("span", {}, `${year}`)),
    ),
  ];
}
