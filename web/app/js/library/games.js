// What the library's page and the explorer share: the filters, and a game in a list.

import { post } from "../api.js";
import { attempt, field, halfWidth, select } from "../controls.js";
import { html } from "../dom.js";
import { dateText, known, rankText, resultText } from "../facts.js";
import { sideName, t } from "../i18n.js";

/**
 * @typedef {{id: number, game: string, board: string, black: string, white: string, black_rank: string,
 *   white_rank: string, event: string, date: string, result: string, moves: number, source: string}} Listing
 * @typedef {Record<string, string>} Values of a form's fields, by name
 */

const datePattern = /^([12]\d{3}(-(0?[1-9]|1[0-2])(-(0?[1-9]|[12]\d|3[01]))?)?)?$/;

/**
 * @param {string} name
 * @param {Values} values
 * @param {import("../dom.js").Attributes} attributes
 */
const input = (name, values, attributes = {}) =>
  html("input", { name, value: values[name], autocomplete: "off", ...attributes });

/**
 * @param {string} game whose names for the sides are used
 * @param {Values} values
 */
export function filterFields(game, values) {
  /** @param {string} name */
  function date(name) {
    const element = input(name, values, { placeholder: t(`filter.${name}`) });
    const valid = () => datePattern.test(halfWidth(element.value).trim());
    element.oninput = () => element.setCustomValidity(valid() ? "" : element.placeholder);
    return element;
  }
  /** @type {import("../controls.js").Choice[]} */
  const results = [
    ["", t("filter.any")],
    ["black", t("filter.won", { side: sideName(game, 0) })],
    ["white", t("filter.won", { side: sideName(game, 1) })],
    ["draw", t("filter.draw")],
  ];
  return [
    field(
      t("filter.players"),
      input("player", values, { placeholder: t("filter.player") }),
      input("opponent", values, { placeholder: t("filter.opponent") }),
    ),
    field(t("filter.event"), input("event", values)),
    field(t("filter.date"), date("from"), date("to")),
    field(t("filter.result"), select("winner", results, values.winner ?? "")),
  ];
}

/**
 * Returns a form's values, without those that are empty or half typed.
 * @param {HTMLFormElement} form
 * @returns {Values}
 */
export function valuesOf(form) {
  const valid = (/** @type {string} */ name) => !form.querySelector(`[name="${name}"]:invalid`);
  const given = [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]);
  return Object.fromEntries(given.filter(([name, value]) => value && valid(name)));
}

/** @param {Values} values */
export const filterOf = ({ player, opponent, event, from, to, winner }) => ({
  players: [player, opponent].filter(Boolean),
  event,
  from: from && halfWidth(from),
  to: to && halfWidth(to),
  winner,
});

/** @type {(name: string, rank: string) => HTMLElement} */
export const playerView = (name, rank) => html("bdi", {}, name, rank && html("small", { class: "rank" }, ` ${rank}`));

/**
 * Makes a button that opens a game at a node of its main line.
 * @param {Listing} listing
 * @param {string} note
 * @param {number} node
 * @param {(id: number) => void} [opening] is told of the game's id among the person's games
 */
export function gameView(listing, note, node, opening) {
  const { game, black, white, black_rank, white_rank, event, date, result, source } = listing;
  /** @type {(name: string, rank: string, side: number) => HTMLElement} */
  const player = (name, rank, side) => playerView(known(name) || sideName(game, side), rankText(rank));
  const element = html(
    "button",
    { type: "button", class: "listing", "data-id": listing.id, title: source },
    html("b", {}, player(black, black_rank, 0), " – ", player(white, white_rank, 1)),
    html("span", {}, resultText(game, result)),
    html("span", { class: "faint" }, [dateText(date), known(event)].filter(Boolean).join(" · ")),
    html("span", { class: "faint" }, note),
  );
  element.onclick = () =>
    attempt(async () => {
      const { id } = await post("library/open", { id: listing.id });
      opening?.(id);
      const address = `#/game/${id}/${node}`;
      if (location.hash === address) {
        dispatchEvent(new Event("hashchange"));
      }
      location.hash = address;
    });
  return element;
}
