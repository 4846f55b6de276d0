// The list of the person's games.

import { catalogue, get, post } from "../api.js";
import { attempt, button, confirmed, segments } from "../controls.js";
import { html, refill } from "../dom.js";
import { language, playerNames, t, verdictText } from "../words.js";

const pageSize = 50;

/** @type {import("./pages.js").Page["open"]} */
export async function open(_, signal) {
  const search = html("input", { type: "search", placeholder: t("games.search"), "aria-label": t("games.search") });
  const kinds = catalogue.games.map(({ name }) => /** @type {[string, string]} */ ([name, t(`game.${name}`)]));
  const filters = html(
    "form",
    { class: "row" },
    segments("game", [["", t("games.all")], ...kinds], ""),
    html("span", { class: "spacer" }),
    search,
  );
  const list = html("div", { class: "card list", id: "games" });
  const more = button("more", () => load(list.querySelectorAll(".entry").length));
  let asked = 0;

  async function load(offset = 0) {
    const ticket = ++asked;
    const query = { game: String(new FormData(filters).get("game")), text: search.value, offset, limit: pageSize };
    /** @type {import("../types.js").Entry[]} */
    const entries = await get("games", query, signal);
    if (ticket === asked) {
      const rows = [...(offset ? list.children : []), ...entries.map(entryView)];
      refill(list, ...rows, rows.length === 0 && html("p", { class: "faint" }, t("games.none")));
      more.hidden = entries.length < pageSize;
    }
  }
  filters.oninput = () => attempt(load);
  filters.onsubmit = (event) => event.preventDefault();
  await load();
  return html("div", { class: "document" }, html("h1", {}, t("page.games")), filters, list, more);
}

/** @param {import("../types.js").Entry} entry */
function entryView({ id, updated, game, black, white, title, result, moves, records, play }) {
  const live = play && play.phase !== "over";
  const state = live ? t("games.live") : play?.outcome ? verdictText(game, play.outcome) : result;
  const size = records > 1 ? t("games.records", { count: records }) : t("games.moves", { count: moves });
  const time = new Date(updated).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const [first, second] = playerNames(game, [black, white], play);
  const remove = async () => {
    if (await confirmed("delete")) {
      await post(`games/${id}/delete`);
      row.remove();
    }
  };
  const row = html(
    "div",
    { class: "entry" },
    html(
      "a",
      { href: `#/game/${id}` },
      html("span", { class: "kind" }, t(`game.${game}`)),
      html("b", {}, html("bdi", {}, first), " – ", html("bdi", {}, second)),
      html("span", { class: live ? "state live" : "state" }, state),
      html("span", { class: "faint" }, [title, size, time].filter(Boolean).join(" · ")),
    ),
    button("delete", remove, { icon: "remove", bare: true }),
  );
  return row;
}
