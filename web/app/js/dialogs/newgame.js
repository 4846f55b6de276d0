// The form for a new game.

import { catalogue, gameInfo, post } from "../api.js";
import { attempt, button, field, numberInput, openDialog, readNumber, segments, select } from "../controls.js";
import { html, refill } from "../dom.js";
import { has, sideName, t } from "../i18n.js";
import { endNotice } from "../notices.js";
import { changeSettings, settings } from "../settings.js";
import { isOffered, isRank, isRankedBoard, strengthMenu, takesTime } from "./strengths.js";

/**
 * @typedef {import("../controls.js").Choice} Choice
 * @typedef {Record<string, string>} Answers
 * @typedef {{id: number, node: number}} Place
 * @typedef {{game: string, from?: Place, setup?: import("../types/catalogue.js").Setup, notes?: Place}} Origin
 *   A game may go on from a node of another, or begin at a given position with a node's comment and marks.
 */

/** The board that has ranks remembers opponents of its own. */
const usualOpponents = { engine: "level3", other: "level3", "engine.ranked": "15k", "other.ranked": "15k" };
/** More choices than this go in a menu. */
const maxSegments = 4;

/**
 * Returns the answers last given, less any opponent that is no longer on offer.
 * @param {string} game
 */
function answersFor(game) {
  /** @type {Answers} */
  const answers = {
    ...Object.fromEntries(gameInfo(game).options.map((option) => [option.key, option.default])),
    ...{ opponent: "engine", side: "0", first: "", think: "2", teaching: "" },
    ...{ clock: "none", main: "10", increment: "10", period: "30", periods: "3" },
    ...settings.forms[game],
    game,
  };
  for (const [key, usual] of Object.entries(usualOpponents)) {
    if (!isOffered(game, answers[key])) {
      answers[key] = usual;
    }
  }
  return answers;
}

/**
 * Returns the key under which a field's answer is kept.
 * @type {(answers: Answers, name: string) => string}
 */
const keyOf = (answers, name) =>
  name in usualOpponents && isRankedBoard(answers.game, answers) ? `${name}.ranked` : name;

/** @param {Answers} answers */
const keepAnswers = (answers) => changeSettings({ forms: { ...settings.forms, [answers.game]: answers } });

/**
 * Makes the form offer a game that began without it.
 * @param {import("../types/play.js").NewGame} newGame against an engine
 */
export function rememberGame({ game, setup, players }) {
  const person = players.indexOf("");
  /** @type {Answers} */
  const answers = { ...answersFor(game), komi: "", ...setup, opponent: "engine", side: String(person) };
  answers[keyOf(answers, "engine")] = players[1 - person];
  keepAnswers(answers);
}

/** @param {Answers} answers */
function playersOf(answers) {
  const engine = answers[keyOf(answers, "engine")];
  const person = answers.side === "random" ? Math.round(Math.random()) : Number(answers.side);
  return {
    engine: person ? [engine, ""] : ["", engine],
    person: ["", ""],
    engines: [engine, answers[keyOf(answers, "other")]],
  }[answers.opponent];
}

/**
 * @param {Omit<Origin, "game">} origin
 * @param {Answers} answers
 * @returns {Promise<number>} the game's id
 */
async function start({ from, setup, notes }, answers) {
  const { game, opponent, first, clock, teaching } = answers;
  const milliseconds = (/** @type {string} */ key, unit = 1000) => Math.round(readNumber(answers[key]) * unit);
  const main = milliseconds("main", 60_000);
  const { id } = await post("games", {
    game,
    from: from && { id: from.id, node: from.node },
    notes,
    setup: from
      ? undefined
      : (setup ?? Object.fromEntries(gameInfo(game).options.map(({ key }) => [key, answers[key]]))),
    first: first && !from && !setup ? Number(first) : undefined,
    players: playersOf(answers),
    think: milliseconds("think"),
    stop_at: opponent === "engine" ? teaching : undefined,
    clock: {
      sudden: { main },
      fischer: { main, increment: milliseconds("increment") },
      byoyomi: { main, period: milliseconds("period"), periods: readNumber(answers.periods) },
    }[clock],
  });
  return id;
}

/** Starts a game with no questions asked. */
export const quickStart = (game = catalogue.games[0].name) =>
  start({}, { ...answersFor(game), opponent: "engine", clock: "none" });

/**
 * Words one of a field's choices.
 * @param {string} name
 * @param {string} value
 */
export function choiceText(name, value) {
  if (has(`form.${name}.${value}`)) {
    return t(`form.${name}.${value}`);
  }
  return has(`form.${name}.number`) ? t(`form.${name}.number`, { number: value }) : value;
}

/** @type {(name: string, values: string[]) => Choice[]} */
const worded = (name, values) => values.map((value) => [value, choiceText(name, value)]);

/** @type {(answers: Answers, name: string, choices: Choice[]) => HTMLElement} */
const row = (answers, name, choices) => field(t(`form.${name}`), segments(name, choices, answers[name]));

/** @type {(game: string) => Choice[]} */
const sidesOf = (game) => [0, 1].map((side) => [`${side}`, sideName(game, side)]);

/** @param {string} text about the field above */
const note = (text) => field("", html("small", { class: "faint" }, text));

/**
 * @param {Answers} answers
 * @param {import("../types/catalogue.js").Option} option
 */
function optionFields(answers, { key, choices = [], free }) {
  const controls = [];
  if (choices.length > 0) {
    controls.push((choices.length > maxSegments ? select : segments)(key, worded(key, choices), answers[key]));
  }
  if (free) {
    const value = choices.includes(answers[key]) ? "" : answers[key];
    const placeholder = t(choices.length > 0 ? "form.custom" : "form.usual");
    controls.push(html("input", { name: key, value, placeholder, size: 8, autocomplete: "off" }));
  }
  const own = `form.${answers.game}.${key}`;
  const explained = has(`${own}.note`) && answers[key] !== choices[0];
  return [field(t(has(own) ? own : `form.${key}`), ...controls), explained && note(t(`${own}.note`))];
}

/** @param {Answers} answers */
function setupFields(answers) {
  /** @type {Choice[]} */
  const games = catalogue.games.map(({ name }) => [name, t(`game.${name}`)]);
  return [
    row(answers, "game", games),
    ...gameInfo(answers.game).options.flatMap((option) => optionFields(answers, option)),
    row(answers, "first", [["", t("form.usual")], ...sidesOf(answers.game)]),
    html("hr"),
  ];
}

/** @param {Answers} answers */
function playerFields(answers) {
  const { game, opponent } = answers;
  const names = { engine: ["engine"], engines: ["engine", "other"] }[opponent] ?? [];
  const engines = names.map((name) => answers[keyOf(answers, name)]);
  const menus = names.map((name, side) =>
    field(
      names.length > 1 ? sideName(game, side) : t("form.strength"),
      strengthMenu(name, game, engines[side], isRankedBoard(game, answers)),
    ),
  );
  /** @type {Choice[]} */
  const teaching = [["", t("form.teaching.off")], ...worded("teaching", ["blunder", "mistake"])];
  const thinks = engines.some((engine) => takesTime(game, engine));
  return [
    row(answers, "opponent", worded("opponent", ["engine", "person", "engines", "nobody"])),
    ...menus,
    engines.some((engine) => isRank(game, engine)) && note(t("form.strength.note")),
    opponent === "engine" && row(answers, "side", [...sidesOf(game), ["random", t("form.random")]]),
    opponent === "engine" && field(t("form.teaching"), select("teaching", teaching, answers.teaching)),
    ...(opponent === "nobody" ? [] : clockFields(answers, thinks)),
  ];
}

/**
 * @param {Answers} answers
 * @param {boolean} thinks whether an engine needs a time for its moves, if there is no clock
 */
function clockFields(answers, thinks) {
  /** @type {(name: string, min: number, max: number, whole?: boolean) => HTMLElement} */
  const number = (name, min, max, whole = false) =>
    html(
      "label",
      { class: "number" },
      numberInput({ name, value: answers[name], required: true }, { min, max, whole }),
      t(`form.${name}`),
    );
  const numbers = {
    none: thinks ? [number("think", 0.01, 600)] : [],
    sudden: [number("main", 0.01, 1440)],
    fischer: [number("main", 0.01, 1440), number("increment", 0, 3600)],
    byoyomi: [number("main", 0, 1440), number("period", 1, 3600), number("periods", 1, 100, true)],
  };
  const shown = numbers[/** @type {keyof typeof numbers} */ (answers.clock)];
  return [row(answers, "clock", worded("clock", Object.keys(numbers))), shown.length > 0 && field("", ...shown)];
}

/** @param {Origin} origin */
export function openNewGame(origin) {
  const form = html("form", { class: "stack" });
  const players = html("div", { class: "stack" });
  const submit = html("button", { class: "primary", "data-do": "start" }, t("do.start"));
  const fixed = !!(origin.from || origin.setup);
  const dialog = openDialog("new-game", t(fixed ? "do.continue" : "do.new"), form);
  let answers = answersFor(origin.game);

  function draw() {
    const focused = document.activeElement?.getAttribute("name");
    const cancel = button("cancel", () => dialog.close());
    endNotice(form);
    refill(players, ...playerFields(answers));
    refill(
      form,
      ...(fixed ? [] : setupFields(answers)),
      players,
      html("div", { class: "row answers" }, cancel, submit),
    );
    const again = form.querySelector(`[name="${focused}"]:is(:checked, select)`);
    (again instanceof HTMLElement ? again : submit).focus();
  }

  /**
   * Follows a text field without drawing it again, which would lose the caret.
   * @param {HTMLInputElement | HTMLSelectElement} typed
   */
  function followText(typed) {
    for (const radio of form.querySelectorAll(`[type=radio][name="${typed.name}"]`)) {
      Object.assign(radio, { checked: radio.getAttribute("value") === typed.value });
    }
    if (!players.contains(typed)) {
      refill(players, ...playerFields(answers));
    }
  }

  form.oninput = ({ target }) => {
    if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) {
      return;
    }
    if (target.name === "game") {
      answers = answersFor(target.value);
    }
    answers[keyOf(answers, target.name)] = target.value;
    if (target.matches("select, [type=radio]")) {
      draw();
    } else {
      followText(target);
    }
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    await attempt(async () => {
      const id = await start(origin, answers);
      keepAnswers(answers);
      dialog.close();
      location.hash = `#/game/${id}`;
    });
    submit.disabled = false;
  };
  draw();
}
