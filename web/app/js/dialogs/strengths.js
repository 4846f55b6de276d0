// The opponents that a game offers: ranks, levels and outside engines.

import { catalogue, gameInfo } from "../api.js";
import { html } from "../dom.js";
import { rankText } from "../facts.js";
import { t } from "../i18n.js";

/** @import {Choice} from "../controls.js" */

/** The levels below the top fall into this many bands, each with a word. */
const bands = 4;

const topLevel = () => `level${catalogue.levels}`;
const levels = () => Array.from({ length: catalogue.levels }, (_, i) => `level${i + 1}`);

/** @type {(game: string, engine: string) => boolean} */
export const isOffered = (game, engine) =>
  [...levels(), ...(gameInfo(game).ranks ?? []), ...gameInfo(game).engines].includes(engine);

/** @type {(game: string, engine: string) => boolean} */
export const isRank = (game, engine) => !!gameInfo(game).ranks?.includes(engine);

/**
 * Whether an engine uses the time that it is given. Ranks and the lower levels move at once.
 * @type {(game: string, engine: string) => boolean}
 */
export const takesTime = (game, engine) => engine === topLevel() || gameInfo(game).engines.includes(engine);

/**
 * Whether a setup has the board that a game's ranks are for.
 * @type {(game: string, setup: Record<string, string>) => boolean}
 */
export function isRankedBoard(game, setup) {
  const ranked = gameInfo(game).ranked_setup;
  return !!ranked && Object.entries(ranked).every(([key, value]) => setup[key] === value);
}

/**
 * Names an opponent without the word Kishi: "12 kyu", "Level 3".
 * @param {string} game
 * @param {string} engine
 */
export function strengthName(game, engine) {
  const level = levels().indexOf(engine) + 1;
  if (level > 0) {
    return t("form.level", { level });
  }
  return isRank(game, engine) ? rankText(engine) : engine;
}

/**
 * Makes the menu of opponents.
 * @param {string} name of the field
 * @param {string} game
 * @param {string} chosen
 * @param {boolean} ranksFirst
 */
export function strengthMenu(name, game, chosen, ranksFirst) {
  const { ranks = [], engines } = gameInfo(game);
  /** @type {(level: string, i: number) => Choice} */
  const describeLevel = (level, i) => {
    const band = level === topLevel() ? "top" : Math.floor((bands * i) / (catalogue.levels - 1));
    return [level, `${strengthName(game, level)} · ${t(`form.strength.${band}`)}`];
  };
  /** @type {(label: string, choices: Choice[]) => HTMLElement | false} */
  const group = (label, choices) =>
    choices.length > 0 &&
    html(
      "optgroup",
      { label },
      ...choices.map(([value, text]) => html("option", { value, selected: value === chosen }, text)),
    );
  /** @type {(engine: string) => Choice} */
  const named = (engine) => [engine, strengthName(game, engine)];

  const byRank = group(t("form.strength.ranks"), ranks.filter((rank) => !engines.includes(rank)).map(named));
  const byLevel = group(t("form.strength.levels"), levels().map(describeLevel));
  const outside = group(t("form.strength.outside"), engines.map(named));
  return html("select", { name }, ...(ranksFirst ? [byRank, byLevel] : [byLevel, byRank]), outside);
}
