// The game that Kishi suggests after one against an engine.

import { gameInfo, get, post } from "../api.js";
import { attempt, button } from "../controls.js";
import { choiceText, rememberGame } from "../dialogs/newgame.js";
import { strengthName } from "../dialogs/strengths.js";
import { t } from "../i18n.js";

/**
 * @import {GameScreen} from "./screen.js"
 * @import {NewGame, Suggestion} from "../types/play.js"
 */

/** @type {WeakMap<GameScreen, Suggestion | null>} Null also stands for one that is on its way. */
const suggestions = new WeakMap();

/**
 * Returns the button that starts the suggested game, once the server has named one.
 * @param {GameScreen} screen of a game that is over
 */
export function suggestionButton(screen) {
  if (!suggestions.has(screen)) {
    suggestions.set(screen, null);
    attempt(async () => {
      suggestions.set(screen, await get(`games/${screen.nodeView.id}/next`, {}, screen.signal));
      screen.update();
    });
  }
  const suggestion = suggestions.get(screen);
  if (!suggestion) {
    return undefined;
  }

  const { game, change, streak } = suggestion;
  const label = t(change === 0 ? "next.same" : "next.other", { opponent: describe(game) });
  const element = button("nextGame", () => start(game), { primary: true, label });
  const run = t(streak > 0 ? "next.wins" : "next.losses", { count: Math.abs(streak) });
  element.title = Math.abs(streak) > 1 ? run : t("next.why");
  return element;
}

/**
 * Names the opponent, with any handicap.
 * @param {NewGame} newGame
 */
function describe({ game, setup, players }) {
  const person = players.indexOf("");
  const opponent = strengthName(game, players[1 - person]);
  const option = gameInfo(game).options.find(({ key, handicaps }) => handicaps?.includes(setup?.[key] ?? "", 1));
  if (!option || !setup) {
    return opponent;
  }
  const handicap = choiceText(option.key, setup[option.key]);
  return t(person === 0 ? "next.taking" : "next.giving", { opponent, handicap });
}

/** @param {NewGame} newGame */
async function start(newGame) {
  const { id } = await post("games", newGame);
  rememberGame(newGame);
  location.hash = `#/game/${id}`;
}
