// Everything that a person reads comes from the message files, through t.

import { settings } from "./settings.js";

/** Each language under its own name. */
export const languages = { en: "English", "zh-Hans": "简体中文", "zh-Hant": "繁體中文", ja: "日本語", ko: "한국어" };

/** @type {Record<string, string>} */
let messages = {};

export let language = "en";

function preferredLanguage() {
  for (const tag of [settings.language, ...navigator.languages]) {
    const traditional = /^zh\b.*-hant|^zh-(tw|hk|mo)/i.test(tag);
    const base = tag.split("-")[0].toLowerCase();
    const name = base === "zh" ? (traditional ? "zh-Hant" : "zh-Hans") : base;
    if (Object.hasOwn(languages, name)) {
      return name;
    }
  }
  return "en";
}

export async function loadMessages() {
  language = preferredLanguage();
  messages = await (await fetch(`api/messages/${language}`)).json();
  document.documentElement.lang = language;
}

/** @param {string} key */
export const has = (key) => Object.hasOwn(messages, key);

/** @param {string} prefix */
export const keys = (prefix) => Object.keys(messages).filter((key) => key.startsWith(prefix));

/**
 * Returns a message with its {placeholders} filled in.
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
export function t(key, values = {}) {
  if (!has(key)) {
    console.error(`there is no message ${key}`);
    return key;
  }
  return messages[key].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** @param {number} share from 0 to 1 */
export const percent = (share) => `${Math.round(share * 100)}%`;

/** @param {number} count */
export const compact = (count) => new Intl.NumberFormat(language, { notation: "compact" }).format(count);

/** @param {number} count */
export const whole = (count) => count.toLocaleString(language);

/** @type {(game: string, side: number) => string} */
export const sideName = (game, side) => t(`side.${game}.${side}`);

/** @param {string} engine a level, a rank, or an outside engine's name */
export function engineName(engine) {
  const rank = /^(\d+)([kd])$/.exec(engine);
  if (rank) {
    return `Kishi ${t(`rank.${rank[2]}`, { rank: rank[1] })}`;
  }
  const level = /^level(\d+)$/.exec(engine);
  return level ? t("player.level", { level: level[1] }) : engine;
}

/**
 * Names the players: as a record does, or else by what they are.
 * @param {string} game
 * @param {string[]} names
 * @param {import("./types/play.js").Play | null} [play]
 */
export function playerNames(game, names, play) {
  return names.map((name, side) => {
    if (play?.players[side]) {
      return engineName(play.players[side]);
    }
    if (/[^?\s]/.test(name)) {
      return name;
    }
    return play?.players[1 - side] ? t("player.you") : sideName(game, side);
  });
}

/**
 * Gives the verdict with its reason.
 * @param {string} game
 * @param {import("./types/position.js").Outcome} outcome
 */
export function verdictText(game, { winner, margin = 0, reason }) {
  if (winner < 0) {
    return t("verdict.draw");
  }
  const key = `verdict.${reason.replaceAll(" ", "-")}`;
  const values = { winner: sideName(game, winner), loser: sideName(game, 1 - winner), margin };
  return t(margin === 1 && has(`${key}.one`) ? `${key}.one` : has(key) ? key : "verdict.win", values);
}

/**
 * Says what a move gave up: points where the review counted them, or else winning chances.
 * @param {{loss: number, points_lost?: number}} verdict
 */
export const cost = ({ loss, points_lost }) =>
  points_lost === undefined ? percent(loss) : t("network.points", { points: points_lost.toFixed(1) });
