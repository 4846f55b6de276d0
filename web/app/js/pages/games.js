// The list of the person's games.

import { catalogue, get, post } from "../api.js";
import { attempt, button, confirmed, segments } from "../controls.js";
import { html, refill } from "../dom.js";
import { known as knownText, rankText, resultText } from "../facts.js";
import { language, playerNames, t, verdictText } from "../i18n.js";
import { playerView } from "../library/games.js";
import { cameBack, keepScroll } from "./scrollrestore.js";

/**
 * @typedef {{id: number, kind: string, players: string[], ranks: string[], state: string, live: boolean, facts: string,
 *   folded: string}} Row
 *   A game in the words that the list shows, all of which are also folded for searching.
 */

const pageSize = 50;
/** The most that the server lists at once. */
const batchSize = 200;

const top = { game: "", text: "", rows: pageSize, scroll: 0 };
let place = { ...top };

/** @type {import("./pages.js").Page["open"]} */
export async function open(_, signal) {
  if (!cameBack()) {
    place = { ...top };
  }
  const label = t("games.search");
  const search = html("input", { type: "search", value: place.text, placeholder: label, "aria-label": label });
  const kinds = catalogue.games.map(({ name }) => /** @type {[string, string]} */ ([name, t(`game.${name}`)]));
  const filters = html(
    "form",
    { class: "row" },
    segments("game", [["", t("games.all")], ...kinds], place.game),
    html("span", { class: "spacer" }),
    search,
  );
  const list = html("div", { class: "card list", id: "games" });
  const more = button("more", () => {
    place.rows += pageSize;
    return load();
  });
  const dates = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });
  /** The games of one kind that have been fetched so far. */
  let known = { game: place.game, rows: /** @type {Row[]} */ ([]), complete: false };
  let asked = 0;

  // The page searches, and not the server, since only it knows the words that a row shows.
  async function load() {
    const ticket = ++asked;
    const { game, text } = place;
    if (known.game !== game) {
      known = { game, rows: [], complete: false };
    }
    while (!known.complete && (text || known.rows.length <= place.rows)) {
      /** @type {import("../types/play.js").Entry[]} */
      const entries = await get("games", { game, offset: known.rows.length, limit: batchSize }, signal);
      if (ticket !== asked) {
        return;
      }
      known.rows.push(...entries.map((entry) => rowOf(entry, dates)));
      known.complete = entries.length < batchSize;
    }
    const found = matching(known.rows, text);
    const views = found.slice(0, place.rows).map((row) => rowView(row, remove));
    refill(list, ...views, views.length === 0 && html("p", { class: "faint" }, t("games.none")));
    more.hidden = found.length <= place.rows;
  }

  /** @param {number} id */
  async function remove(id) {
    if (await confirmed("delete")) {
      await post(`games/${id}/delete`);
      known.rows = known.rows.filter((row) => row.id !== id);
      await load();
    }
  }

  filters.oninput = () => {
    Object.assign(place, { game: String(new FormData(filters).get("game")), text: search.value, rows: pageSize });
    attempt(load);
  };
  filters.onsubmit = (event) => event.preventDefault();
  await load();
  keepScroll(place, signal);
  return html("div", { class: "document" }, html("h1", {}, t("page.games")), filters, list, more);
}

/**
 * Returns the words of a text, without their case, width, accents and punctuation.
 * @param {string} text
 */
const fold = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f'’‐-]/g, "")
    .normalize("NFC")
    .replace(/[\s,·–]+/g, " ")
    .trim();

/**
 * Returns the rows that have a text as it stands, or if there are none those that have all its words.
 * @param {Row[]} rows
 * @param {string} text
 */
function matching(rows, text) {
  const phrase = fold(text);
  const exact = rows.filter(({ folded }) => folded.includes(phrase));
  if (exact.length > 0) {
    return exact;
  }
  const words = phrase.split(" ");
  /** A number must stand alone, or it would be found in most dates. @type {(folded: string, word: string) => boolean} */
  const has = (folded, word) => (/^\d+$/.test(word) ? folded.split(/\D+/).includes(word) : folded.includes(word));
  return rows.filter(({ folded }) => words.every((word) => has(folded, word)));
}

/**
 * @param {import("../types/play.js").Entry} entry
 * @param {Intl.DateTimeFormat} dates
 * @returns {Row}
 */
function rowOf(entry, dates) {
  const { id, updated, game, black, white, title, result, moves, records, play } = entry;
  const live = !!play && play.phase !== "over";
  const ending = play?.outcome ? verdictText(game, play.outcome) : resultText(game, result);
  const state = live ? t("games.live") : ending;
  const size = records > 1 ? t("games.records", { count: records }) : t("games.moves", { count: moves });
  const facts = [knownText(title), size, dates.format(new Date(updated))].filter(Boolean).join(" · ");
  const kind = t(`game.${game}`);
  const players = playerNames(game, [black, white], play);
  const ranks = [entry.black_rank, entry.white_rank].map((rank, side) => (play?.players[side] ? "" : rankText(rank)));
  const folded = fold([kind, ...players, ...ranks, state, facts].join(" "));
  return { id, kind, players, ranks, state, live, facts, folded };
}

/**
 * @param {Row} row
 * @param {(id: number) => Promise<void>} remove
 */
const rowView = ({ id, kind, players, ranks, state, live, facts }, remove) =>
  html(
    "div",
    { class: "entry" },
    html(
      "a",
      { href: `#/game/${id}` },
      html("span", { class: "kind" }, kind),
      html("b", {}, playerView(players[0], ranks[0]), " – ", playerView(players[1], ranks[1])),
      html("span", { class: live ? "state live" : "state" }, state),
      html("span", { class: "faint" }, facts),
    ),
    button("delete", () => remove(id), { icon: "remove", bare: true }),
  );
