// The Problems page: the sets of problems, and what is due.

import { ApiError, pause, post, request } from "../api.js";
import { attempt, button, confirmed, notify } from "../controls.js";
import { html, redraw, refill } from "../dom.js";
import { onDrop } from "../filedrop.js";
import { t } from "../i18n.js";
import { cameBack, keepScroll } from "../pages/scrollrestore.js";
import { wholeOf, windowOn } from "./crop.js";
import { openProblem } from "./problem.js";
import { address, countIn, meter, nextIn, setName } from "./progress.js";
import { smallBoard } from "./smallboard.js";

/**
 * @typedef {import("./progress.js").Summary} Summary
 * @typedef {import("./progress.js").Overview} Overview
 * @typedef {import("../filedrop.js").Dropped} Dropped
 */

const place = { scroll: 0 };
/** The milliseconds between looks for the problems that reviews give meanwhile. */
const refreshDelay = 2000;

/** @type {import("../pages/pages.js").Page["open"]} */
export async function open([id, number, round], signal) {
  if (number) {
    return openProblem({ set: id, number: Number(number) || 0 }, round === "due", signal);
  }
  /** @type {Overview} */
  const overview = await post("trainer/sets", {}, signal);
  const named = overview.sets.flatMap((set) => [set, ...(set.kinds ?? [])]).find((set) => set.id === id);
  if (named) {
    history.replaceState(null, "", address(nextIn(named)));
    return openProblem(nextIn(named), false, signal);
  }
  return setsPage(overview, signal);
}

/** @type {(first: Overview, signal: AbortSignal) => HTMLElement} */
function setsPage(first, signal) {
  if (!cameBack()) {
    place.scroll = 0;
  }
  const page = html("div", { class: "document problems-sets" });
  const picker = html("input", { type: "file", multiple: true, hidden: true, id: "problem-files" });

  async function refresh() {
    if (!signal.aborted) {
      draw(await post("trainer/sets", {}, signal));
    }
  }

  async function keepFresh() {
    while (!signal.aborted) {
      await pause(refreshDelay, signal);
      if (!document.hidden) {
        await refresh().catch(() => {}); // the page is right as it stands
      }
    }
  }

  /** @param {Dropped[]} files */
  const add = (files) => upload(files, signal).finally(refresh);
  picker.onchange = () => {
    const files = [...(picker.files ?? [])].map((file) => ({ file, path: file.name }));
    picker.value = "";
    attempt(() => add(files));
  };
  onDrop(document.body, add, signal);
  const drop = html(
    "div",
    { class: "drop" },
    button("addProblems", () => picker.click(), { icon: "plus", label: t("trainer.add") }),
    html("span", { class: "faint" }, t("trainer.drop")),
    picker,
  );

  const search = html("div", { class: "problems-draw" });
  /** @param {string} [status] of a search that is under way */
  const showSearch = (status) =>
    refill(
      search,
      button("drawMates", () => drawMates(showSearch, signal).finally(refresh), {
        icon: "hint",
        label: t("trainer.draw"),
        disabled: !!status,
      }),
      html("span", { class: "faint", role: "status" }, status ?? t("trainer.draw.about")),
    );
  showSearch();

  /** @param {Overview} overview */
  function draw(overview) {
    const { sets, due, collecting } = overview;
    const grid = (/** @type {(set: Summary) => unknown} */ chosen) =>
      html("div", { class: "problems-grid" }, ...sets.filter(chosen).map((set) => card(set, refresh)));
    const games = Object.values(collecting).reduce((sum, count) => sum + count, 0);
    redraw(page, overview, () => [
      html("h1", {}, t("page.trainer")),
      html("p", { class: "faint" }, t("trainer.repetition")),
      !!due && dueBanner(due, countIn(sets, "due")),
      ...section(t("trainer.mine.title"), t("trainer.mine.about")),
      games > 0 && html("p", { class: "problems-collecting", role: "status" }, t("trainer.collecting", { games })),
      grid(({ mine }) => mine),
      ...section(t("trainer.title"), t("trainer.intro")),
      grid(({ grade, game }) => grade && game === "go"),
      ...section(t("trainer.tsume"), t("trainer.tsume.about")),
      grid(({ grade, game }) => grade && game !== "go"),
      html("h2", {}, t("trainer.mates")),
      search,
      grid(({ drawn, endgames }) => drawn || endgames),
      html("h2", {}, t("trainer.own")),
      grid((set) => isStored(set) && !set.drawn),
      drop,
    ]);
  }
  draw(first);
  keepFresh();
  keepScroll(place, signal);
  return page;
}

/** @type {(title: string, about: string) => HTMLElement[]} */
const section = (title, about) => [html("h2", {}, title), html("p", { class: "faint" }, about)];

/**
 * Reports whether the person has added a set, and so may delete it.
 * @param {Summary} set
 */
const isStored = ({ grade, endgames, mine }) => !grade && !endgames && !mine;

/** @type {(first: import("./progress.js").Place, count: number) => HTMLElement} */
const dueBanner = (first, count) =>
  html(
    "a",
    { class: "card problems-due", href: address(first, true) },
    html("b", {}, t("trainer.due", { count })),
    html("span", { class: "primary" }, t("trainer.review")),
  );

/**
 * Makes one set of some files, and says what was left out. It goes on if the page is left.
 * @type {(files: Dropped[], signal: AbortSignal) => Promise<void>}
 */
async function upload(files, signal) {
  if (files.length === 0) {
    throw new Error(t("trainer.unreadable"));
  }
  let [set, added, skipped] = ["", 0, 0];
  const errors = [];
  notify(t("open.reading"));
  const order = new Intl.Collator("en", { numeric: true });
  for (const { file, path } of files.sort((a, b) => order.compare(a.path, b.path))) {
    const title = path.includes("/") ? path.split("/")[0] : "";
    try {
      const route = `trainer/add?${new URLSearchParams({ name: file.name, set, title })}`;
      const result = await (await request(route, { method: "POST", body: file })).json();
      [set, added, skipped] = [result.set, added + result.added, skipped + result.failed];
      errors.push(...result.errors);
    } catch (error) {
      if (files.length === 1 || !(error instanceof ApiError)) {
        throw error;
      }
      skipped++;
      errors.push(error.detail);
    }
  }
  if (!signal.aborted) {
    notify(t(skipped ? "trainer.skipped" : "trainer.added", { added, skipped }), errors.slice(0, 20).join("\n"));
  }
}

/**
 * Goes through the stored games, a few at a time, and says how many problems they gave.
 * @type {(show: (status?: string) => void, signal: AbortSignal) => Promise<void>}
 */
async function drawMates(show, signal) {
  let [from, added, games] = [{}, 0, 0];
  try {
    while (from) {
      show(t("trainer.drawing", { games, added }));
      const drawn = await post("trainer/draw", from, signal);
      [from, added, games] = [drawn.next, added + drawn.added, games + drawn.games];
    }
    notify(t(games ? "trainer.drew" : "trainer.draw.none", { games, added }));
  } finally {
    show();
  }
}

/** @type {(set: Summary, changed: () => Promise<void>) => HTMLElement} */
function card(set, changed) {
  const remove = async () => {
    if (await confirmed("removeSet")) {
      await post("trainer/remove", { set: set.id });
      await changed();
    }
  };
  return html(
    "div",
    { class: "card", "data-set": set.id },
    html(
      "a",
      { href: address(nextIn(set)) },
      set.cover && smallBoard(set.cover, set.mine ? wholeOf(set.cover) : windowOn([set.cover], 1, 1, 7)),
      html("b", { title: setName(set) }, setName(set)),
      meter(set),
    ),
    isStored(set) && button("removeSet", remove, { icon: "remove", bare: true }),
  );
}
