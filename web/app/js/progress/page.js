// The Progress page, at #/progress/GAME/BOARD/LATEST: what my reviewed games add up to.

import { catalogue, pause, post } from "../api.js";
import { attempt, segments, select } from "../controls.js";
import { html, redraw } from "../dom.js";
import { t, whole } from "../i18n.js";
import { cameBack, keepScroll } from "../pages/scrollrestore.js";
import { address, countIn, nextIn } from "../problems/progress.js";
import { lossCard } from "./chart.js";
import { emptyCard, missingNotices, notice } from "./missing.js";
import { cornersCard, kindsCard } from "./mistakes.js";

/**
 * @typedef {import("./report.js").Report} Report
 * @typedef {import("../problems/progress.js").Overview} Overview
 * @typedef {import("../problems/progress.js").Summary} Summary
 * @typedef {import("../controls.js").Choice} Choice
 */

const place = { scroll: 0 };
/** The milliseconds between looks at work under way. */
const refreshDelay = 1000;
/** How many games the page can go back, beside all of them. */
const ranges = [20, 100];
/** The one board on which masters' corners are known. */
const mastersBoard = "19x19";

/** @type {import("../pages/pages.js").Page["open"]} */
export async function open([game = "", board = "", back = ""], signal) {
  if (!cameBack()) {
    place.scroll = 0;
  }
  const latest = ranges.find((range) => range === Number(back)) ?? 0;
  const query = { game, board, latest };
  const [head, notices, body] = ["head", "notices", "body"].map((part) => html("div", { class: `progress-${part}` }));
  let busy = false;

  async function refresh() {
    /** @type {[Report, Overview]} */
    const [report, overview] = await Promise.all([
      post("progress/report", query, signal),
      post("trainer/sets", {}, signal),
    ]);
    query.game = report.game;
    const { missing, ...figures } = report;
    const sets = overview.sets.filter((set) => set.game === report.game).map((set) => ({ ...set, cover: undefined }));
    const drills = sets.flatMap((set) => set.kinds ?? []);
    const collecting = overview.collecting[report.game] ?? 0;
    busy = missing.pending > 0 || missing.reviewing || collecting > 0;

    redraw(head, [report.game, report.board, report.boards], () => choices(report, latest));
    redraw(notices, [missing, report.games, sets, collecting], () => [
      ...missingNotices(report, refresh),
      problemsNotice(sets, collecting),
    ]);
    redraw(body, [figures, drills], () => cards(report, drills, signal));
  }

  async function keepFresh() {
    while (!signal.aborted) {
      await pause(refreshDelay, signal);
      if (busy && !signal.aborted) {
        await attempt(refresh);
      }
    }
  }

  await refresh();
  keepFresh();
  keepScroll(place, signal);
  return html("div", { class: "document progress" }, head, notices, body);
}

/**
 * Offers the games, the sizes of board, which are never mixed, and how far to go back.
 * @type {(report: Report, latest: number) => import("../dom.js").Child[]}
 */
function choices({ game, board, boards }, latest) {
  /** @type {(control: HTMLElement, path: (value: string) => string) => HTMLElement} */
  function leading(control, path) {
    control.onchange = ({ target }) => {
      location.hash = `#/progress/${path(/** @type {HTMLInputElement} */ (target).value)}`;
    };
    return control;
  }
  /** @type {Choice[]} */
  const games = catalogue.games.map(({ name }) => [name, t(`game.${name}`)]);
  /** @type {Choice[]} */
  const sizes = Object.keys(boards)
    .sort((a, b) => Number.parseInt(b, 10) - Number.parseInt(a, 10))
    .map((size) => [size, size.replace("x", "×")]);
  const count = boards[board] ?? 0;
  /** @type {Choice[]} */
  const shorter = ranges
    .filter((range) => range < count)
    .map((range) => [String(range), t("progress.latest", { games: range })]);
  const range = select("progress-range", [["0", t("progress.all", { games: whole(count) })], ...shorter], `${latest}`);
  range.ariaLabel = t("page.games");
  const showsSizes = game === "go" ? sizes.length > 0 : sizes.length > 1;
  return [
    html("h1", {}, t("page.progress")),
    leading(segments("progress-game", games, game), (name) => name),
    showsSizes && leading(segments("progress-board", sizes, board), (size) => `${game}/${size}`),
    count > 0 && leading(range, (back) => `${game}/${board}/${back}`),
  ];
}

/**
 * Says which of a game's problems wait for me.
 * @type {(sets: Summary[], collecting: number) => HTMLElement | false}
 */
function problemsNotice(sets, collecting) {
  const due = countIn(sets, "due");
  const mine = sets.find((set) => set.mine);
  const fresh = mine?.counts.new ?? 0;
  const firstDue = sets.find((set) => set.counts.due > 0);
  if (!mine && !firstDue && collecting === 0) {
    return false;
  }
  const parts = [t("progress.problems", { due, fresh }), collecting && t("trainer.collecting", { games: collecting })];
  /** @type {(href: string, label: string) => HTMLElement} */
  const link = (href, label) => html("a", { class: "progress-go", href }, label);
  return notice(
    "problems",
    parts.filter(Boolean).join(" "),
    firstDue && link(address(nextIn(firstDue), true), t("progress.due")),
    mine && link(address(nextIn(mine)), t("progress.drill.all")),
  );
}

/** @type {(report: Report, drills: Summary[], signal: AbortSignal) => import("../dom.js").Child[]} */
function cards(report, drills, signal) {
  if (report.games === 0) {
    return [emptyCard(report.game)];
  }
  return [lossCard(report, signal), kindsCard(report, drills), report.board === mastersBoard && cornersCard(report)];
}
