// What the server says of a record is English, as on the command line, and is stored so. It is translated here clause
// by clause: the key of each message in servertext.json is "said." and its English, as in gettext.

import { html } from "./dom.js";
import { has, keys, language, t } from "./i18n.js";

const prefix = "said.";

/** @type {Record<string, string>} What a placeholder may stand for, if not any text within a clause. */
const shapes = { number: String.raw`-?[\d.]+`, count: String.raw`\d+`, quote: String.raw`"(?:[^"\\]|\\.)*"` };

/** @type {{key: string, pattern: RegExp}[] | undefined} */
let clauses;

/** @param {string} key */
function clause(key) {
  const literal = key.slice(prefix.length).replace(/[\\^$.*+?()[\]|]/g, "\\$&");
  const source = literal.replace(/\{(\w+)\}/g, (_, name) => `(?<${name}>${shapes[name] ?? "[^:;\\n]{1,200}?"})`);
  return { key, pattern: new RegExp(`(?<before>^|[:;,] )${source}(?=$|[:;] )`, "gm") };
}

/** @param {string} text */
function translate(text) {
  // The longest go first, since a short one may fit a part of them.
  clauses ??= keys(prefix)
    .sort((a, b) => b.length - a.length)
    .map(clause);
  const word = (/** @type {string} */ value) => (has(prefix + value) ? t(prefix + value) : value);
  for (const { key, pattern } of clauses) {
    text = text.replace(pattern, (...match) => {
      const { before, ...values } = match.at(-1);
      return before + t(key, Object.fromEntries(Object.entries(values).map(([name, value]) => [name, word(value)])));
    });
  }
  return text;
}

/**
 * Shows the server's words. Those with no translation, such as an engine's own, stay as they are.
 * @param {string} text
 */
export function translateServerText(text) {
  const shown = language === "en" ? text : translate(text);
  return html("pre", { lang: shown === text ? "en" : language }, shown);
}
