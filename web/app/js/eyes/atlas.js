// The atlas of eye shapes: filters, and the shapes that they let through, in order of 4-tuple.

import { post } from "../api.js";
import { attempt, button, segments, select } from "../controls.js";
import { html, refill } from "../dom.js";
import { language, t } from "../i18n.js";
import { keepScroll } from "../pages/scrollrestore.js";
import { openFight } from "./fight.js";
import { badge, fightAddress, libertyCounts, picture, places, shapeName, tupleText, vitalMark } from "./shapes.js";

/**
 * @typedef {import("../controls.js").Choice} Choice
 * @typedef {{shapes: number, statuses: Record<string, number>}} Count
 * @typedef {{census: Count & {tuples: (Count & {tuple: string})[]}, total: number,
 *   shapes: import("./shapes.js").Entry[]}} Listing
 */

const sizes = Array.from({ length: 10 }, (_, i) => String(i + 1));
const statuses = ["alive", "seki_or_ko", "seki", "ko", "unsettled", "dead"];
const any = "all";

/** The list that a fight leads back to. */
let listAddress = "";
/** How much of that list was shown, and where. */
let left = { shapes: 0, scroll: 0 };

/** @type {import("../pages/pages.js").Page["open"]} */
export const open = ([view, ...parts], signal) =>
  view === "play" ? openFight(parts, listAddress, signal) : openList(parts, signal);

/** @param {number} count */
const number = (count) => count.toLocaleString(language);

/** @type {import("../pages/pages.js").Page["open"]} */
async function openList([place, liberties, size, tuple = any, status = any], signal) {
  const filter = {
    place: places.includes(place) ? place : "centre",
    liberties: libertyCounts.includes(liberties) ? liberties : "0",
    size: sizes.includes(size) ? size : "5",
    tuple,
    status,
  };
  /** @type {(name: keyof typeof filter, control: HTMLElement) => HTMLElement} */
  const labelled = (name, control) => {
    control.ariaLabel = t(`eyes.${name}`);
    return html("div", { class: `eye-filter ${name}` }, html("span", {}, t(`eyes.${name}`)), control);
  };
  /** @type {(name: keyof typeof filter, values: string[], label?: (value: string) => string) => HTMLElement} */
  const choose = (name, values, label = String) =>
    labelled(
      name,
      segments(
        name,
        values.map((value) => [value, label(value)]),
        filter[name],
      ),
    );
  const tuples = select("tuple", [], any);
  const chips = html("div", { class: "row", role: "group", "aria-label": t("eyes.status") });
  const form = html(
    "form",
    { class: "card eye-filters" },
    choose("size", sizes),
    choose("place", places, (value) => t(`eyes.place.${value}`)),
    choose("liberties", libertyCounts),
    labelled("tuple", tuples),
    chips,
  );
  const count = html("p", { class: "faint spacer", role: "status", id: "eye-count" });
  const list = html("div", { class: "eye-grid", id: "eye-shapes" });
  const more = button("more", showMore);
  let asked = 0;

  async function load(offset = 0) {
    const ticket = ++asked;
    const { place, liberties, size, tuple, status } = filter;
    const unless = (/** @type {string} */ value) => (value === any ? "" : value);
    const request = { place, liberties: +liberties, size: +size, tuple: unless(tuple), status: unless(status), offset };
    /** @type {Listing} */
    const listing = await post("eyes/list", request, signal);
    if (ticket !== asked) {
      return;
    }
    listAddress = `#/eyes/list/${place}/${liberties}/${size}/${tuple}/${status}`;
    history.replaceState(null, "", listAddress);
    if (offset === 0) {
      list.replaceChildren();
      showChoices(listing.census);
    }
    list.append(...listing.shapes.map((entry) => card(entry, filter)));
    left.shapes = list.children.length;
    refill(count, listing.total ? t("eyes.count", { count: number(listing.total) }) : t("eyes.none"));
    more.hidden = offset + listing.shapes.length >= listing.total;
  }

  async function showMore() {
    const shown = list.children.length;
    await load(shown);
    list.querySelectorAll("a")[shown]?.focus({ preventScroll: true });
  }

  /** @param {Listing["census"]} census */
  function showChoices(census) {
    /** @type {Choice[]} */
    const choices = census.tuples.map(({ tuple, shapes }) => [tuple, `${tupleText(tuple)} · ${number(shapes)}`]);
    tuples.replaceChildren(...select("tuple", [[any, t("eyes.all")], ...choices], filter.tuple).options);
    tuples.value = filter.tuple;
    const counts = census.tuples.find(({ tuple }) => tuple === filter.tuple) ?? census;
    const chip = (/** @type {string} */ status) => {
      const shapes = status === any ? counts.shapes : (counts.statuses[status] ?? 0);
      const pressed = status === filter.status;
      const pick = () => {
        filter.status = status;
        return load();
      };
      const label = t(status === any ? "eyes.all" : `eyes.status.${status}`);
      const element = button(`status-${status}`, pick, { label, pressed, disabled: !shapes && !pressed });
      element.dataset.status = status;
      element.append(html("small", {}, number(shapes)));
      return element;
    };
    refill(chips, ...[any, ...statuses].map(chip));
  }

  form.oninput = () => {
    const chosen = new FormData(form);
    const value = (/** @type {string} */ name) => String(chosen.get(name) ?? any);
    // Each size has tuples of its own.
    const tuple = value("size") === filter.size ? value("tuple") : any;
    Object.assign(filter, { place: value("place"), liberties: value("liberties"), size: value("size"), tuple });
    attempt(load);
  };
  if (location.hash !== listAddress) {
    left = { shapes: 0, scroll: 0 };
  }
  const { shapes } = left;
  do {
    await load(list.children.length);
  } while (list.children.length < shapes && !more.hidden);
  keepScroll(left, signal);
  const legend = ["attack", "defence"].map((kind) => html("span", {}, vitalMark(kind), t(`eyes.legend.${kind}`)));
  return html(
    "div",
    { class: "document eye-atlas" },
    html("h1", {}, t("eyes.title")),
    html("p", { class: "faint eye-intro" }, t("eyes.intro")),
    form,
    html("div", { class: "row" }, count, html("div", { class: "row eye-legend" }, ...legend)),
    list,
    more,
    html("p", { class: "faint eye-intro" }, t("eyes.assumption")),
  );
}

/**
 * @param {import("./shapes.js").Entry} entry
 * @param {{place: string, liberties: string, size: string}} filter
 */
function card(entry, { place, liberties, size }) {
  const [name, tuple] = [shapeName(entry), tupleText(entry.tuple)];
  const label = [name || entry.shape, tuple, t(`eyes.status.${entry.status}`)].join(", ");
  return html(
    "a",
    { class: "card", href: fightAddress(place, liberties, entry.shape), "aria-label": label },
    picture(entry, place, Math.max(4, Math.ceil(+size / 2) + 2)),
    html("span", { class: "eye-caption" }, html("span", { class: "faint" }, tuple), badge(entry.status), name),
  );
}
