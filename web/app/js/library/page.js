// The library's page: adding games, and listing, exporting and removing them.

import { catalogue, post, request } from "../api.js";
import { ask, attempt, button, saveFile, segments } from "../controls.js";
import { html, refill } from "../dom.js";
import { t, whole } from "../i18n.js";
import { cameBack, keepScroll } from "../pages/scrollrestore.js";
import { explore } from "../panels/explorer.js";
import { acceptDrops, chooseFiles, libraryEvents, progressView, sourceNote } from "./adding.js";
import { filterFields, filterOf, gameView, valuesOf } from "./games.js";

const pageSize = 50;

/** @type {import("./games.js").Values} The filters outlast a look at a game. */
let values = {};

const top = { rows: pageSize, scroll: 0 };
let place = { ...top };

/** @type {import("../pages/pages.js").Page["open"]} */
export async function open(_, signal) {
  if (!cameBack()) {
    place = { ...top };
  }
  const kinds = catalogue.games.map(({ name }) => /** @type {[string, string]} */ ([name, t(`game.${name}`)]));
  const form = html(
    "form",
    { class: "card filters" },
    segments("game", [["", t("games.all")], ...kinds], values.game ?? ""),
    ...filterFields(catalogue.games[0].name, values),
  );
  const shelves = html("p", { id: "shelves" });
  const count = html("b", { id: "listed" });
  const list = html("div", { class: "card list", id: "library" });
  const more = button("more", () => {
    const shown = list.querySelectorAll(".entry").length;
    place.rows = shown + pageSize;
    return load(shown);
  });
  const filter = () => ({ ...filterOf(values), game: values.game });
  let [asked, total] = [0, 0];

  /** @type {(filter: object, games: number) => Promise<void>} */
  async function remove(filter, games) {
    const sure = await ask(t("library.remove", { count: whole(games) }), (answer) => [
      button("cancel", () => answer("")),
      button("yes", () => answer("yes"), { primary: true, label: t("do.unshelve") }),
    ]);
    if (sure) {
      await post("library/remove", { filter, all: true });
      await load();
    }
  }
  const exportAll = async () => {
    const response = await request("library/export", { method: "POST", body: JSON.stringify({ filter: filter() }) });
    saveFile(await response.blob(), "library.zip");
  };
  const actions = [
    button("export", exportAll, { icon: "save" }),
    button("unshelveAll", () => remove(filter(), total), { icon: "remove" }),
  ];

  /** @param {import("./games.js").Listing} listing */
  const entryView = (listing) =>
    html(
      "div",
      { class: "entry" },
      gameView(listing, `${listing.board} · ${t("games.moves", { count: listing.moves })}`, 0, explore),
      button("unshelve", () => remove({ ids: [listing.id] }, 1), { icon: "remove", bare: true }),
    );

  /** Lists as many games as the place has, keeping those before an offset. */
  async function load(offset = 0) {
    const ticket = ++asked;
    const rows = [...list.querySelectorAll(".entry")].slice(0, offset);
    let page;
    do {
      const limit = place.rows - rows.length;
      page = await post("library/list", { filter: filter(), offset: rows.length, limit }, signal);
      if (ticket !== asked) {
        return;
      }
      rows.push(...page.list.map(entryView));
    } while (page.list.length > 0 && rows.length < Math.min(place.rows, page.games));
    total = page.games;
    refill(list, ...rows, rows.length === 0 && html("p", { class: "faint" }, t("games.none")));
    more.hidden = rows.length >= total;
    count.textContent = t("library.games", { count: whole(total) });
    /** @param {{game: string, board: string, games: number}} shelf */
    const describe = ({ game, board, games }) => `${t(`game.${game}`)} ${board}: ${whole(games)}`;
    shelves.textContent = page.shelves.map(describe).join(" · ");
    for (const action of actions) {
      action.disabled = total === 0;
    }
  }

  form.oninput = () => {
    values = valuesOf(form);
    place.rows = pageSize;
    attempt(load);
  };
  form.onsubmit = (event) => event.preventDefault();
  libraryEvents.addEventListener("change", () => attempt(load), { signal });
  acceptDrops(document.body, signal);
  await load();
  keepScroll(place, signal);
  return html(
    "div",
    { class: "document library" },
    html("h1", {}, t("page.library")),
    html("p", {}, t("library.about")),
    html(
      "div",
      { class: "drop" },
      button("addGames", chooseFiles, { icon: "open", primary: true }),
      html("span", {}, t("library.drop")),
      sourceNote(),
    ),
    progressView(signal),
    shelves,
    form,
    html("div", { class: "row" }, count, html("span", { class: "spacer" }), ...actions),
    list,
    more,
  );
}
