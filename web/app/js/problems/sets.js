// The Problems page: the sets of problems, and what is due.

import { ApiError, post, request } from "../api.js";
import { styles } from "../board/board.js";
import { at } from "../board/surface.js";
import { attempt, button, confirmed, notify } from "../controls.js";
import { html, refill, svg } from "../dom.js";
import { onDrop } from "../filedrop.js";
import { t } from "../i18n.js";
import { cameBack, keepScroll } from "../pages/scrollrestore.js";
import { cropped, edges, windowOn } from "./crop.js";
import { openProblem } from "./problem.js";
import { address, meter, setName } from "./progress.js";

/**
 * @typedef {import("./progress.js").Summary} Summary
 * @typedef {import("../filedrop.js").Dropped} Dropped
 */

const place = { scroll: 0 };

/** @type {import("../pages/pages.js").Page["open"]} */
export async function open([set, number, round], signal) {
  if (set) {
    return openProblem({ set, number: Number(number ?? 1) || 0 }, round === "due", signal);
  }
  if (!cameBack()) {
    place.scroll = 0;
  }
  const page = html("div", { class: "document problems-sets" });
  const picker = html("input", { type: "file", multiple: true, hidden: true, id: "problem-files" });

  /** @param {Dropped[]} files */
  const add = (files) => upload(files, signal).finally(redraw);
  picker.onchange = () => {
    const files = [...(picker.files ?? [])].map((file) => ({ file, path: file.name }));
    picker.value = "";
    attempt(() => add(files));
  };
  onDrop(document.body, add, signal);

  const search = html("div", { class: "problems-draw" });
  /** @param {string} [status] of a search that is under way */
  const showSearch = (status) =>
    refill(
      search,
      button("drawMates", () => drawMates(showSearch, signal).finally(redraw), {
        icon: "hint",
        label: t("trainer.draw"),
        disabled: !!status,
      }),
      html("span", { class: "faint", role: "status" }, status ?? t("trainer.draw.about")),
    );
  const redraw = () => (signal.aborted ? undefined : draw());
  showSearch();

  async function draw() {
    /** @type {{sets: Summary[], due: import("./progress.js").Place | null}} */
    const { sets, due } = await post("trainer/sets", {}, signal);
    const count = sets.reduce((sum, { counts }) => sum + counts.due, 0);
    const grid = (/** @type {(set: Summary) => unknown} */ chosen) =>
      html("div", { class: "problems-grid" }, ...sets.filter(chosen).map((set) => card(set, draw)));
    refill(
      page,
      html("h1", {}, t("trainer.title")),
      html("p", { class: "faint" }, t("trainer.intro")),
      !!due &&
        html(
          "a",
          { class: "card problems-due", href: address(due, true) },
          html("b", {}, t("trainer.due", { count })),
          html("span", { class: "primary" }, t("trainer.review")),
        ),
      grid(({ grade }) => grade),
      html("h2", {}, t("trainer.mates")),
      search,
      grid(({ drawn, endgames }) => drawn || endgames),
      html("h2", {}, t("trainer.own")),
      grid(({ grade, drawn, endgames }) => !grade && !drawn && !endgames),
      html(
        "div",
        { class: "drop" },
        button("addProblems", () => picker.click(), { icon: "plus", label: t("trainer.add") }),
        html("span", { class: "faint" }, t("trainer.drop")),
        picker,
      ),
    );
  }
  await draw();
  keepScroll(place, signal);
  return page;
}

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
      { href: address({ set: set.id, number: set.next }) },
      set.cover && cover(set.cover),
      html("b", { title: setName(set) }, setName(set)),
      meter(set),
    ),
    !set.grade && !set.endgames && button("removeSet", remove, { icon: "remove", bare: true }),
  );
}

/** @param {import("../types/position.js").View} whole */
function cover(whole) {
  const window = windowOn([whole], 1, 1, 7);
  const view = cropped(whole, window);
  const style = styles[view.style];
  const { box, ground, places } = style.lay(view, { flipped: false, wide: false });
  const men = view.cells.flatMap((cell, i) =>
    cell.side < 0 ? [] : svg("g", { transform: at(places[i]) }, style.man(cell, false)),
  );
  if (view.style === "pieces") {
    // The stands, above and below, are left out.
    const viewBox = `${box.x} ${box.x} ${box.width} ${box.width}`;
    return svg("svg", { viewBox, "aria-hidden": true }, ...ground, ...men);
  }
  const viewBox = `${box.x} ${box.y} ${box.width} ${box.height}`;
  return svg("svg", { class: "cropped", viewBox, "aria-hidden": true }, ...ground, ...edges(whole, window), ...men);
}
