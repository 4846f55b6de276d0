// The form for a new game.

import { catalogue, gameInfo, post } from "../api.js";
import { attempt, button, field, numberInput, openDialog, readNumber, segments, select } from "../controls.js";
import { html, refill } from "../dom.js";
import { has, sideName, t } from "../i18n.js";
import { endNotice } from "../notices.js";
import { changeSettings, settings } from "../settings.js";

/**
 * @typedef {import("../controls.js").Choice} Choice
 * @typedef {Record<string, string>} Answers
 * @typedef {{id: number, node: number}} Place
 * @typedef {{game: string, from?: Place, setup?: import("../types/catalogue.js").Setup, notes?: Place}} Origin
 *   A game may go on from a node of another, or begin at a given position with a node's comment and marks.
 */

const usualLevel = "level3";

/**
 * @param {string} game
 * @returns {Answers}
 */
const lastAnswers = (game) => ({
  ...Object.fromEntries(gameInfo(game).options.map((option) => [option.key, option.default])),
  ...{ opponent: "engine", engine: usualLevel, other: usualLevel, side: "0", first: "", think: "2" },
  ...{ clock: "none", main: "10", increment: "10", period: "30", periods: "3" },
  ...settings.forms[game],
});

/**
 * Returns the answers last given, less any outside engine that is no longer on offer.
 * @param {string} game
 */
function answersFor(game) {
  const answers = lastAnswers(game);
  for (const key of ["engine", "other"]) {
    if (!/^level\d+$/.test(answers[key]) && !gameInfo(game).engines.includes(answers[key])) {
      answers[key] = usualLevel;
    }
  }
  return answers;
}

/**
 * @param {Origin} origin
 * @param {Answers} answers
 * @returns {Promise<number>} the game's id
 */
async function start({ game, from, setup, notes }, answers) {
  const { opponent, engine, other, side, first, clock } = answers;
  const person = side === "random" ? Math.round(Math.random()) : Number(side);
  const players = { engine: person ? [engine, ""] : ["", engine], person: ["", ""], engines: [engine, other] }[
    opponent
  ];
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
    players,
    think: milliseconds("think"),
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
  start({ game }, { ...answersFor(game), opponent: "engine", clock: "none" });

/** @param {Origin} origin */
export function openNewGame(origin) {
  const form = html("form", { class: "stack" });
  const fixed = !!(origin.from || origin.setup);
  const dialog = openDialog("new-game", t(fixed ? "do.continue" : "do.new"), form);
  let { game } = origin;
  let answers = answersFor(game);

  /** @type {(name: string, values: string[]) => Choice[]} */
  const worded = (name, values) =>
    values.map((value) => [value, has(`form.${name}.${value}`) ? t(`form.${name}.${value}`) : value]);
  /** @type {(name: string, choices: Choice[]) => HTMLElement} */
  const row = (name, choices) => field(t(`form.${name}`), segments(name, choices, answers[name]));
  /** @type {(name: string, min: number, max: number, whole?: boolean) => HTMLElement} */
  const number = (name, min, max, whole = false) =>
    html(
      "label",
      { class: "number" },
      numberInput({ name, value: answers[name], required: true }, { min, max, whole }),
      t(`form.${name}`),
    );

  /** @param {import("../types/catalogue.js").Option} option */
  function optionField({ key, choices = [], free }) {
    const listed = choices.includes(answers[key]);
    const placeholder = t(choices.length > 0 ? "form.custom" : "form.usual");
    const text = html("input", {
      name: key,
      value: listed ? "" : answers[key],
      placeholder,
      size: 8,
      autocomplete: "off",
    });
    const picker = (choices.length > 4 ? select : segments)(key, worded(key, choices), answers[key]);
    return field(t(`form.${key}`), ...(choices.length > 0 ? [picker] : []), ...(free ? [text] : []));
  }

  function draw() {
    const { options, engines } = gameInfo(game);
    const { opponent, clock } = answers;
    const levels = Array.from({ length: catalogue.levels }, (_, i) => {
      const band = i + 1 === catalogue.levels ? "top" : Math.floor((4 * i) / (catalogue.levels - 1));
      return /** @type {Choice} */ ([
        `level${i + 1}`,
        `${t("form.level", { level: i + 1 })} · ${t(`form.strength.${band}`)}`,
      ]);
    });
    const strengths = [...levels, ...worded("", engines)];
    const sides = [0, 1].map((side) => /** @type {Choice} */ ([`${side}`, sideName(game, side)]));
    const used = { engine: ["engine"], person: [], engines: ["engine", "other"] }[opponent] ?? [];
    const thinks =
      clock === "none" && used.some((name) => !levels.slice(0, -1).some(([level]) => level === answers[name]));
    const focused = document.activeElement?.getAttribute("name");
    endNotice(form);
    refill(
      form,
      !fixed &&
        row(
          "game",
          catalogue.games.map(({ name }) => [name, t(`game.${name}`)]),
        ),
      ...(fixed ? [] : options.map(optionField)),
      !fixed && row("first", [["", t("form.usual")], ...sides]),
      !fixed && html("hr"),
      row("opponent", worded("opponent", ["engine", "person", "engines", "nobody"])),
      ...used.map((name, side) =>
        field(used.length > 1 ? sideName(game, side) : t("form.strength"), select(name, strengths, answers[name])),
      ),
      opponent === "engine" && row("side", [...sides, ["random", t("form.random")]]),
      opponent !== "nobody" && row("clock", worded("clock", ["none", "sudden", "fischer", "byoyomi"])),
      opponent !== "nobody" &&
        (clock !== "none" || thinks) &&
        field(
          "",
          ...(thinks ? [number("think", 0.01, 600)] : [number("main", clock === "byoyomi" ? 0 : 0.01, 1440)]),
          ...(clock === "fischer" ? [number("increment", 0, 3600)] : []),
          ...(clock === "byoyomi" ? [number("period", 1, 3600), number("periods", 1, 100, true)] : []),
        ),
      html(
        "div",
        { class: "row answers" },
        button("cancel", () => dialog.close()),
        submit,
      ),
    );
    const again = form.querySelector(`[name="${focused}"]:is(:checked, select)`);
    (again instanceof HTMLElement ? again : submit).focus();
  }

  const submit = html("button", { class: "primary", "data-do": "start" }, t("do.start"));
  form.oninput = ({ target }) => {
    if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) {
      return;
    }
    if (target.name === "game") {
      game = target.value;
      answers = answersFor(game);
    }
    answers[target.name] = target.value;
    if (target.matches("select, [type=radio]")) {
      draw();
    } else {
      for (const radio of form.querySelectorAll(`[type=radio][name="${target.name}"]`)) {
        Object.assign(radio, { checked: radio.getAttribute("value") === target.value });
      }
    }
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    await attempt(async () => {
      const id = await start({ ...origin, game }, answers);
      changeSettings({ forms: { ...settings.forms, [game]: answers } });
      dialog.close();
      location.hash = `#/game/${id}`;
    });
    submit.disabled = false;
  };
  answers.game = game;
  draw();
}
