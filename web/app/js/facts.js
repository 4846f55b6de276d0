// What a record says of its game, in the reader's words: the result, the rules, ranks and dates.
// A record's values are free text, so one that is in no standard form is shown as it was written.

import { has, language, playerNames, sideName, t } from "./i18n.js";

/** What exporters write when they do not know. */
const unknown = /^(\?*|-+|unknown|none|n\/a|nr)$/i;

/** @type {Record<string, string>} The manners of winning, as RE abbreviates them. */
const manners = { "": "win", r: "resignation", t: "time", f: "forfeit" };

/** @type {Record<string, string>} Other names for the rules that the new-game form offers. */
const ruleAliases = { cn: "chinese", jp: "japanese", jpn: "japanese", nz: "new-zealand", goe: "ing" };

/** KataGo's compact form and its JSON both name the scoring. */
const describedScoring = /scor(?:e|ing"\s*:\s*")(area|territory)/i;

/** The most bytes of a name in a file's name. Most systems allow 255 for the whole. */
const longestName = 80;

/**
 * Returns a text, or "" if it says only that something is not known.
 * @param {string} text
 */
export const known = (text = "") => (unknown.test(text.trim()) ? "" : text.trim());

/**
 * Words a result such as "W+R" briefly, as for a list.
 * @param {string} game
 * @param {string} result
 */
export function resultText(game, result) {
  const text = known(result);
  if (/^(0|draw|jigo)$/i.test(text)) {
    return t("result.draw");
  }
  if (/^void$/i.test(text)) {
    return t("result.void");
  }
  const standard = /^([BW])(?:lack|hite)?\s*\+\s*(?:(\d+(?:[.,]\d+)?)|(r|res\w*|t|time\w*|f|forf\w*|))\??$/i.exec(text);
  if (!standard) {
    return text;
  }
  const [, letter, amount = "0", manner = ""] = standard;
  const winner = sideName(game, "BW".indexOf(letter.toUpperCase()));
  const margin = Number(amount.replace(",", "."));
  if (margin > 0) {
    return t(game === "go" ? "result.points" : "result.stones", { winner, margin });
  }
  return t(`result.${manners[manner.slice(0, 1).toLowerCase()]}`, { winner });
}

/**
 * Words the line that stands for a record in its collection, which ends with any result.
 * @param {string} game
 * @param {string} title
 */
export function titleText(game, title) {
  const parts = title.split(" · ");
  const last = resultText(game, parts.pop() ?? "");
  return [...parts.map((part) => known(part)), last].filter(Boolean).join(" · ");
}

/** @param {string} rules */
export function rulesText(rules) {
  const text = known(rules);
  const name = text
    .toLowerCase()
    .replace(/ rules?$/, "")
    .replace(/[ _]+/g, "-");
  const key = `form.rules.${Object.hasOwn(ruleAliases, name) ? ruleAliases[name] : name}`;
  if (has(key)) {
    return t(key);
  }
  const scoring = describedScoring.exec(text);
  return scoring ? t(`rules.${scoring[1].toLowerCase()}`) : text.replace(/^[a-z]/, (first) => first.toUpperCase());
}

/**
 * Words a rank such as "3k", "5d" or "9p". A server's mark after it, as in "3k?" or "3k+", is left out.
 * @param {string} rank
 */
export function rankText(rank = "") {
  const text = known(rank);
  // Fox writes a professional's rank as P9段.
  const standard = /^(\d{1,2})\s*(k|kyu|d|dan|p|pro|级|級|급|段|단)\s*[?*+]?$/i.exec(text.replace(/^P(\d)段$/, "$1p"));
  if (!standard) {
    return text;
  }
  const kind = standard[2][0]
    .toLowerCase()
    .replace(/[级級급]/, "k")
    .replace(/[段단]/, "d");
  return t(`rank.${kind}`, { rank: Number(standard[1]) });
}

/**
 * Words a date of one day or one month.
 * @param {string} date
 */
export function dateText(date) {
  const text = known(date);
  const standard = /^(\d{4})[-/](\d\d)(?:[-/](\d\d))?$/.exec(text);
  if (!standard) {
    return text;
  }
  const [, year, month, day] = standard;
  const iso = `${year}-${month}-${day ?? "01"}`;
  const time = new Date(iso);
  if (Number.isNaN(time.getTime()) || !time.toISOString().startsWith(iso)) {
    return text;
  }
  const parts = /** @type {const} */ ({ year: "numeric", month: "short", timeZone: "UTC" });
  return time.toLocaleDateString(language, day ? { ...parts, day: "numeric" } : parts);
}

/**
 * Words one of a node view's facts. It returns "" for one that is not worth a row.
 * @param {string} game
 * @param {string} key
 * @param {string} text
 */
export function factText(game, key, text) {
  switch (key) {
    case "result":
      return resultText(game, text);
    case "rules":
      return rulesText(text);
    case "date":
      return dateText(text);
    case "ranks":
      return ranksText(game, text.split(" – "));
    case "handicap":
      return text.trim() === "0" ? "" : known(text);
    default:
      return known(text);
  }
}

/** @type {(game: string, ranks: string[]) => string} */
const ranksText = (game, ranks) =>
  ranks.flatMap((rank, side) => (rankText(rank) ? `${sideName(game, side)} ${rankText(rank)}` : [])).join(" · ");

/**
 * Makes a text fit to be part of a file's name on any system, in whatever script it is.
 * @param {string} text
 */
function fileWord(text) {
  const words = text.normalize("NFC").match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const joined = words.join("-");
  const { read } = new TextEncoder().encodeInto(joined, new Uint8Array(longestName));
  return joined.slice(0, read).replace(/-$/, "");
}

/**
 * Names a file after a game's players and its date, as "Lee-Sedol_vs_AlphaGo_2016-03-13", with no extension.
 * @param {import("./types/node.js").NodeView} nodeView
 */
export function fileName({ id, game, names, play, facts = [] }) {
  const fact = (/** @type {string} */ key) => known(facts.find((fact) => fact.key === key)?.text);
  const named = names.some((name) => fileWord(name)) || play?.players.some(Boolean);
  if (!named) {
    // The game's name comes first, since Windows refuses a file called CON or NUL.
    return `${game}-${fileWord(fact("name") || fact("event")) || id}`;
  }
  const players = playerNames(game, names, play).map((name, side) => fileWord(name) || sideName(game, side));
  const date = /^\d{4}([-/]\d\d){0,2}/.exec(fact("date"))?.[0] ?? "";
  return [players.join("_vs_"), fileWord(date)].filter(Boolean).join("_");
}
