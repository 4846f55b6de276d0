// The form for a record's game information. It sends only what was changed, and the server checks that.

import { gameInfo, get } from "../api.js";
import { attempt, button, field, numberInput, openDialog, readNumber, select } from "../controls.js";
import { html } from "../dom.js";
import { known, resultText, rulesText } from "../facts.js";
import { sideName, t } from "../i18n.js";

/**
 * @typedef {import("../game/screen.js").GameScreen} GameScreen
 * @typedef {import("../controls.js").Choice} Choice
 * @typedef {Record<string, string>} Info
 */

const longestText = 200;
const marginRange = { min: 0.25, max: 9999 };

/** @type {(info: Info, name: string, placeholder?: string) => HTMLInputElement} */
const textInput = (info, name, placeholder) =>
  html("input", { name, value: known(info[name]), placeholder, maxlength: longestText, autocomplete: "off" });

/** @type {(game: string, info: Info, side: number) => HTMLElement} */
function playerField(game, info, side) {
  const key = ["black", "white"][side];
  const rank = textInput(info, `${key}_rank`, t("info.rank"));
  rank.ariaLabel = `${sideName(game, side)}: ${t("info.rank")}`;
  return field(sideName(game, side), textInput(info, key, t("info.name")), rank);
}

/** @type {(game: string, rules: string) => HTMLElement} */
function rulesField(game, rules) {
  const usual = gameInfo(game).options.find(({ key }) => key === "rules")?.choices ?? [];
  /** @type {Choice[]} */
  const choices = [...new Set([...usual, rules])].map((name) => [name, rulesText(name)]);
  return field(t("fact.rules"), select("rules", choices, rules));
}

/**
 * Offers the results in words. A win by a margin is the choice "B+#", with the number beside it.
 * @type {(screen: GameScreen, result: string) => HTMLElement}
 */
function resultField({ nodeView }, result) {
  const { game, position } = nodeView;
  const [, winner, amount] = /^([BW]\+)([\d.]+)$/.exec(result) ?? [];
  const chosen = amount ? `${winner}#` : known(result);
  const manners = position.view.style === "stones" ? ["R", "#", "T", "F", ""] : ["R", "T", "F", ""];
  const wins = ["B+", "W+"].flatMap((side) => manners.map((manner) => side + manner));
  /** @param {string} value */
  const words = (value) =>
    value.endsWith("+#")
      ? t("info.byMargin", { winner: sideName(game, "BW".indexOf(value[0])) })
      : resultText(game, value) || t("info.noResult");
  /** @type {Choice[]} */
  const choices = [...new Set(["", ...wins, "0", "Void", chosen])].map((value) => [value, words(value)]);

  const kind = select("result", choices, chosen);
  const margin = numberInput({ name: "margin", value: amount, required: true }, marginRange);
  margin.ariaLabel = t("info.margin");
  const showMargin = () => {
    margin.hidden = !kind.value.endsWith("+#");
    margin.disabled = margin.hidden;
  };
  kind.onchange = showMargin;
  showMargin();
  return field(t("fact.result"), kind, margin);
}

/**
 * Returns the items as the server takes them.
 * @param {HTMLFormElement} form
 * @returns {Info}
 */
function readForm(form) {
  const { margin, ...info } = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  if (margin) {
    info.result = info.result.replace("#", String(readNumber(margin)));
  }
  return info;
}

/** @param {GameScreen} screen */
export async function openGameInfo(screen) {
  const { id, node, game } = screen.nodeView;
  /** @type {Info} */
  const info = await get(`games/${id}/info`, { node }, screen.signal);
  // A game in progress keeps its rules, and has no result yet.
  const settled = !screen.live;
  /** @type {HTMLFormElement} */
  const form = html(
    "form",
    { class: "stack" },
    playerField(game, info, 0),
    playerField(game, info, 1),
    ...["name", "event", "place"].map((name) => field(t(`fact.${name}`), textInput(info, name))),
    field(t("fact.date"), textInput(info, "date", t("info.dateForm"))),
    settled && !!info.rules && rulesField(game, info.rules),
    settled && !!info.komi && field(t("fact.komi"), textInput(info, "komi")),
    settled && resultField(screen, info.result),
    field(t("fact.about"), html("textarea", { name: "about", rows: 3 }, info.about)),
    html(
      "div",
      { class: "row answers" },
      button("cancel", () => dialog.close()),
      html("button", { class: "primary", "data-do": "saveInfo" }, t("do.saveText")),
    ),
  );
  const dialog = openDialog("game-info", t("do.gameInfo"), form);
  const before = readForm(form);

  form.onsubmit = (event) => {
    event.preventDefault();
    const changed = Object.entries(readForm(form)).filter(([name, value]) => value !== before[name]);
    attempt(async () => {
      await screen.edit("info", () => ({ info: Object.fromEntries(changed) }));
      dialog.close();
    });
  };
}
