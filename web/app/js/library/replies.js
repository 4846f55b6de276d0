// The explorer's answers that come from the pattern book: what masters replied to the last move in
// its shape, and the shadings of influence.

import { ApiError, post } from "../api.js";
import { attempt, select } from "../controls.js";
import { html, redraw } from "../dom.js";
import { compact, percent, t, whole } from "../i18n.js";

/**
 * @typedef {import("../game/screen.js").GameScreen} GameScreen
 * @typedef {import("../types/position.js").Sign} Sign
 * @typedef {{move: string, count: number, wins: number, losses: number, source: string, doubtful?: boolean}} MasterMove
 * @typedef {{name: string, kind: "sides" | "amount" | "region", values: number[], full: number}} Shading
 *   It has a value for each cell, which is drawn at full strength from the size "full".
 * @typedef {{masters: MasterMove[], shading?: Shading}} Knowledge
 */

const shadings = ["influence", "potential", "unsigned", "gradient", ...[1, 2, 3, 4, 5].map((n) => `region-${n}`)];

/**
 * Returns the chooser of a shading, its legend, the list of replies, and the way to ask for that list.
 * @param {GameScreen} screen
 */
export function bookView(screen) {
  const choices = ["", ...shadings].map(
    (name) => /** @type {[string, string]} */ ([name, t(`shading.${name || "none"}`)]),
  );
  const chooser = select("shading", choices, "");
  chooser.ariaLabel = t("shading.label");
  const legend = html("div", { class: "faint", id: "shading-legend" });
  const list = html("div", { id: "masters" });
  /** @type {Knowledge | undefined} */
  let known;
  let listing = false;

  function show() {
    const { masters = [], shading } = known ?? {};
    screen.board.setSigns("shading", shading ? shadingSigns(screen, shading) : [], { tint: true });
    const marked = masters.filter((reply) => listing && !reply.doubtful);
    const signs = marked.map((reply) => replySign(screen, reply, marked[0]));
    screen.board.setSigns("masters", signs);
    legend.textContent = shading ? t(`shading.about.${shading.kind}`) : "";
    legend.hidden = !shading;
    list.hidden = !listing;
    redraw(list, known?.masters ?? 0, () => (known ? rows(screen, masters) : []));
  }

  // A shading stays while other tabs are open, to be compared with their signs.
  let subject = "";
  let running = new AbortController();
  function sync() {
    const { nodeView, mode } = screen;
    const shown = (listing || chooser.value) && screen.connected && !mode?.hidesAnswers && !mode?.position;
    const wanted = shown ? `${nodeView.index} ${nodeView.node} ${nodeView.position.position} ${chooser.value}` : "";
    if (wanted === subject) {
      return;
    }
    subject = wanted;
    running.abort();
    running = new AbortController();
    // The old shading and list stay until the new ones come, so that stepping does not flicker.
    screen.board.setSigns("masters", []);
    list.inert = true;
    const signal = AbortSignal.any([running.signal, screen.signal]);
    attempt(async () => {
      const [path, question] = [`games/${nodeView.id}/knowledge`, { node: nodeView.node, shading: chooser.value }];
      const answer = shown ? await post(path, question, signal).catch(unlessPassing) : undefined;
      if (!signal.aborted) {
        known = answer;
        list.inert = false;
        show();
      }
    });
  }
  chooser.onchange = sync;
  screen.onChange(sync);
  show();

  /** @param {boolean} wanted */
  function listReplies(wanted) {
    if (wanted !== listing) {
      listing = wanted;
      sync();
      show();
    }
  }
  return { chooser, legend, list, listReplies };
}

/**
 * The screen itself deals with a lost connection, and with a node that has just gone.
 * @param {unknown} error
 */
export function unlessPassing(error) {
  if (error instanceof ApiError && error.key !== "error.stale") {
    throw error;
  }
}

/**
 * The book knows a game only by its file.
 * @param {string} path
 */
const gameName = (path) => path.replace(/^.*[/\\]|\.\w+$/g, "");

/** @param {MasterMove} reply */
const won = ({ wins, losses }) => (wins + losses > 0 ? percent(wins / (wins + losses)) : "");

/** @type {(screen: GameScreen, masters: MasterMove[]) => HTMLElement[]} */
function rows(screen, masters) {
  if (masters.length === 0) {
    return [html("div", { class: "faint" }, t("masters.none"))];
  }
  const heads = ["move", "count", "won", "source"].map((key) => html("span", {}, t(`masters.${key}`)));
  const row = (/** @type {MasterMove} */ reply) => {
    const element = html(
      "button",
      { class: "candidate", "data-move": reply.move, title: reply.source },
      html("b", {}, reply.move),
      html("span", {}, whole(reply.count)),
      html("span", {}, won(reply)),
      html("span", { class: "faint line" }, gameName(reply.source)),
    );
    element.onclick = () => screen.board.onMove?.(reply.move);
    return element;
  };
  /** @type {HTMLElement[]} */
  const lines = masters.map(row);
  const doubtful = masters.findIndex((reply) => reply.doubtful);
  if (doubtful >= 0) {
    lines.splice(doubtful, 0, html("div", { class: "faint doubt" }, t("masters.doubtful")));
  }
  return [
    html("p", { class: "faint" }, t("masters.about")),
    html("div", { class: "candidate faint" }, ...heads),
    ...lines,
  ];
}

/** @type {(screen: GameScreen, reply: MasterMove, favourite: MasterMove) => Sign} */
function replySign({ board }, { move, count }, favourite) {
  const tone = count === favourite.count ? "favourite" : "master";
  return board.moveSign(move, { tone, text: compact(count), strength: 0.94 });
}

/** @type {(screen: GameScreen, shading: Shading) => Sign[]} */
function shadingSigns({ nodeView }, { kind, values, full }) {
  return nodeView.position.view.cells.flatMap(({ name }, i) => {
    const strength = (kind === "region" ? 0.45 : 0.8) * Math.min(Math.abs(values[i]) / full, 1);
    const sideTone = values[i] > 0 ? "blue" : "white";
    const tone = kind === "sides" ? sideTone : kind;
    return strength >= 0.01 ? [{ shape: "fill", cell: name, tone, strength }] : [];
  });
}
