// The print dialog's form, and the request that it stands for.

import { hasKanji } from "../board/fonts.js";
import { field, halfWidth, segments, select } from "../controls.js";
import { html } from "../dom.js";
import { language, t } from "../i18n.js";
import { moveStyle } from "../notation.js";
import { settings } from "../settings.js";

/**
 * @typedef {import("../game/screen.js").GameScreen} GameScreen
 * @typedef {import("../controls.js").Choice} Choice
 */

const kinds = ["figure", "kifu", "review", "problems"];
const crops = [
  "auto",
  "none",
  "top-left",
  "top-right",
  "bottom-left",
  "bottom-right",
  "top",
  "bottom",
  "left",
  "right",
];
/** The regions whose usual paper is Letter. */
const letterRegions = /-(US|CA|MX|PH|CL|CO|VE)\b/;
/** More moves than a record can have. */
const allMoves = "20000";
/** How many problems of a large set are offered at first. */
const firstProblems = 120;

/** @type {(name: string, values: string[]) => Choice[]} */
const worded = (name, values) => values.map((value) => [value, t(`print.${name}.${value}`)]);

/** @type {(values: number[]) => Choice[]} */
const numbered = (values) => values.map((value) => [String(value), String(value)]);

/**
 * Marks a row as one that only some kinds of printout have.
 * @param {string[]} usedBy
 * @param {HTMLElement} row
 */
function only(usedBy, row) {
  row.dataset.usedBy = usedBy.join(" ");
  return row;
}

/** @type {(name: string, value: string, placeholder: string) => HTMLElement} */
const textInput = (name, value, placeholder) => html("input", { name, value, placeholder, autocomplete: "off" });

/** @type {(name: string) => HTMLElement} */
function toggle(name) {
  const input = html("input", { type: "checkbox", role: "switch", name, checked: true });
  return html("label", { class: "switch" }, input, t(`print.${name}`));
}

/** @param {string} range of problems */
function problemRows(range) {
  return [
    only(["problems"], field(t("print.range"), textInput("problems", range, t("print.range.all")))),
    only(["problems"], field(t("print.perPage"), segments("per_page", numbered([2, 4, 6, 12]), "6"))),
  ];
}

function lookRows() {
  const paper = letterRegions.test(navigator.language) ? "letter" : "a4";
  return [
    field(t("print.style"), segments("style", worded("style", ["book", "wood"]), "book")),
    only(kinds.slice(1), field(t("print.paper"), segments("paper", worded("paper", ["a4", "letter"]), paper))),
    toggle("comments"),
  ];
}

/**
 * Returns the moves that lead to the one shown, from the start of its figure, variation or setup. Of too many it
 * takes the last that fit. On the first move of a figure that the record has, it returns all of that figure.
 * @param {GameScreen} screen
 */
function recentMoves({ nodeView: { line, position }, index }) {
  const shown = line[index];
  if (!shown.move) {
    return "";
  }
  if (shown.figure) {
    const next = line.findIndex(({ figure, setup }, i) => i > index && (figure || setup));
    return `${shown.number}-${line[(next < 0 ? line.length : next) - 1].number}`;
  }
  const start = line.slice(0, index + 1).findLast(({ figure, rank, setup }) => figure || rank || setup) ?? line[0];
  const earliest = start.move ? start.number : start.number + 1;
  const most = position.view.cells.length > 100 ? 50 : 10;
  const first = start.figure ? earliest : shown.number - ((shown.number - earliest) % most);
  return `${first}-${shown.number}`;
}

/**
 * @param {GameScreen} screen
 * @param {string} what
 */
export function gameChoices(screen, what) {
  const { style, cells } = screen.nodeView.position.view;
  const kind = segments("what", worded("what", kinds), what);
  kind.ariaLabel = t("print.what");
  /** @type {Choice[]} */
  const lengths = [["0", t("print.every.auto")], [allMoves, t("print.every.all")], ...numbered([100, 50, 20, 10])];
  const crop = select("crop", worded("crop", [...crops, "rectangle"]), "auto");
  const rectangle = textInput("rectangle", `${cells[0].name}-${cells[cells.length >> 1].name}`, "");
  return html(
    "form",
    { class: "stack" },
    kind,
    only(["figure"], field(t("print.moves"), textInput("moves", recentMoves(screen), t("print.moves.none")))),
    only(["kifu"], field(t("print.every"), select("every", lengths, "0"))),
    ...problemRows(""),
    style === "stones" && only(["figure", "kifu"], field(t("print.crop"), crop, rectangle)),
    ...lookRows(),
    only(["kifu"], toggle("variations")),
  );
}

/** @param {number} size of a set of problems */
export function setChoices(size) {
  return html(
    "form",
    { class: "stack" },
    html("input", { type: "hidden", name: "what", value: "problems" }),
    ...problemRows(size > firstProblems ? `1-${firstProblems}` : ""),
    ...lookRows(),
  );
}

/**
 * Hides the rows that the chosen kind of printout does not have.
 * @param {HTMLFormElement} form
 */
export function showRelevant(form) {
  const chosen = new FormData(form);
  for (const row of form.children) {
    if (row instanceof HTMLElement && row.dataset.usedBy) {
      row.hidden = !row.dataset.usedBy.split(" ").includes(String(chosen.get("what")));
    }
  }
  form.querySelector("[name=rectangle]")?.toggleAttribute("hidden", chosen.get("crop") !== "rectangle");
}

/**
 * Returns what the rows in view ask for.
 * @param {HTMLFormElement} form
 */
export function readChoices(form) {
  const chosen = new FormData(form);
  const inView = (/** @type {string} */ name) => !!form.querySelector(`:scope > :not([hidden]) [name=${name}]`);
  const text = (/** @type {string} */ name) => (inView(name) ? halfWidth(String(chosen.get(name))).trim() : "");
  const what = String(chosen.get("what"));
  return {
    sheet: what === "figure" ? "" : what,
    moves: text("moves"),
    every: Number(text("every")),
    problems: text("problems"),
    per_page: Number(text("per_page")),
    crop: text("crop") === "rectangle" ? text("rectangle") : text("crop"),
    style: text("style"),
    paper: text("paper"),
    no_comments: !chosen.has("comments"),
    no_variations: inView("variations") && !chosen.has("variations"),
    letters: settings.pieces !== "kanji" || !hasKanji,
    notation: moveStyle(),
    language,
  };
}
