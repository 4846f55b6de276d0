// Playing an eye shape out against the exact search. Black, side 0, defends.

import { pause, post } from "../api.js";
import { Board } from "../board/board.js";
import { playMoveSound } from "../board/sound.js";
import { attempt, button, field, icon, isTyping, segments } from "../controls.js";
import { html, refill } from "../dom.js";
import { sideName, t } from "../i18n.js";
import { badge, fightAddress, libertyCounts, places, shapeIn, shapeName, tupleText } from "./shapes.js";

/**
 * @typedef {{move: string, outcome: string, retake?: boolean}} Option
 * @typedef {{entry: import("./shapes.js").Entry, statuses: Record<string, string[]>,
 *   position: import("../types/position.js").Position, outcome: string, result?: string, options: Option[]}} Standing
 */

/** Outcomes, from the best for the attacker to the best for the defender. */
const outcomes = ["dead", "ko", "seki", "seki_or_ko", "alive"];
const replyDelay = 450;

/** What the person last chose, kept from shape to shape. */
const chosen = { side: "1", first: "you", threats: "you", answers: false };

/**
 * @param {string[]} parts the place, the outside liberties and the shape
 * @param {string} back the address of the list that it was chosen from, if any
 * @param {AbortSignal} signal
 */
export async function openFight([place, liberties, picture = ""], back, signal) {
  const shape = shapeIn(picture);
  const board = new Board(signal);
  board.game = "go";
  const status = html("p", { id: "status", role: "status" });
  const remark = html("p", { class: "eye-remark", id: "eye-remark", "aria-live": "polite" });
  const actions = html("div", { class: "row actions" });
  /** @type {Standing[]} One for the start, and one after each move. */
  let line = [];
  let asked = 0;

  const you = () => +chosen.side;
  const side = (/** @type {string} */ who) => (who === "you" ? you() : 1 - you());
  const now = () => line[line.length - 1];
  const yourTurn = (/** @type {Standing} */ { position, result }) => !result && position.to_play === you();

  /**
   * Plays a move after some standings, or starts if there are none, and lets the search reply.
   * @param {Standing[]} before
   */
  async function advance(before, move = "") {
    const ticket = ++asked;
    const moves = [...before.map(({ position }) => position.last ?? ""), move].slice(1);
    const fight = { shape, place, liberties: +liberties, first: side(chosen.first), threats: side(chosen.threats) };
    board.onMove = undefined;
    try {
      const standing = await post("eyes/fight", { ...fight, moves }, signal);
      if (ticket === asked) {
        line = [...before, standing];
      }
    } finally {
      if (ticket === asked && now()) {
        show(!!move);
      }
    }
    if (ticket === asked && move && move !== "pass") {
      playMoveSound();
    }
    if (ticket === asked && !now().result && !yourTurn(now())) {
      attempt(async () => {
        await pause(replyDelay, signal);
        return ticket === asked && advance(line, now().options[0].move);
      });
    }
  }

  /** @param {string} move */
  function play(move) {
    const { legal, barred } = now().position;
    if (!board.onMove) {
      return;
    }
    if (legal.includes(move)) {
      return advance(line, move);
    }
    refill(remark, t(barred?.includes(move) ? "eyes.barred" : "eyes.illegal"));
  }

  /** Returns the place in the line of the person's last turn, or -1. */
  const lastTurn = () => line.slice(0, -1).map(yourTurn).lastIndexOf(true);

  function undo() {
    if (lastTurn() >= 0) {
      asked++;
      line = line.slice(0, lastTurn() + 1);
      show();
    }
  }

  function toggleAnswers() {
    chosen.answers = !chosen.answers;
    if (board.onMove || now().result) {
      show();
    }
  }

  const keys = { p: () => play("pass"), u: undo, r: () => advance([]), h: toggleAnswers };

  function show(animate = false) {
    const { position, outcome, result, options } = now();
    const yours = yourTurn(now());
    board.onMove = yours ? (move) => attempt(() => play(move)) : undefined;
    board.show(position, animate);
    const answers = yours && chosen.answers ? options : [];
    board.setSigns(
      "answers",
      answers.map((option) => answerSign(option, outcome, you())),
    );
    status.dataset.result = result ?? "";
    refill(status, html("span", {}, t(result ? `eyes.end.${result}` : yours ? "eyes.turn" : "eyes.thinking")));
    if (!result) {
      status.append(html("span", { class: "eye-outlook" }, t("eyes.outlook"), badge(outcome)));
    }
    refill(remark, ...remarks(line, lastTurn(), you()));
    const passing = answers.find(({ move }) => move === "pass");
    const pass = t("move.pass") + (passing ? ` · ${t(`eyes.short.${passing.outcome}`)}` : "");
    const buttons = [
      button("pass", keys.p, { icon: "pass", disabled: !yours, label: pass }),
      button("undo", keys.u, { icon: "undo", disabled: lastTurn() < 0, label: t("eyes.undo") }),
      button("restart", keys.r, { icon: "first", label: t("eyes.restart") }),
      button("answers", keys.h, { icon: "hint", pressed: chosen.answers, label: t("eyes.answers") }),
    ];
    for (const [i, key] of Object.keys(keys).entries()) {
      buttons[i].ariaKeyShortcuts = buttons[i].title = key.toUpperCase();
    }
    refill(actions, ...buttons);
  }

  await advance([]);
  document.addEventListener(
    "keydown",
    (event) => {
      const [, action] = Object.entries(keys).find(([key]) => key === event.key.toLowerCase()) ?? [];
      // The choices are radio buttons, which take no letters.
      const choosing = event.target instanceof Node && choices.contains(event.target);
      if (action && (choosing || !isTyping(event)) && !(event.ctrlKey || event.metaKey || event.altKey)) {
        attempt(action);
      }
    },
    { signal },
  );

  const choices = choiceForm(() => attempt(keys.r));
  const { entry, statuses } = now();
  const size = shape.replace(/[^.]/g, "").length;
  const list = back || `#/eyes/list/${place}/${liberties}/${size}`;
  return html(
    "div",
    { class: "screen simple eye-fight" },
    board.element,
    html(
      "section",
      { class: "card game" },
      html("a", { class: "eye-back", href: list }, icon("back"), t("eyes.title")),
      html("h1", {}, shapeName(entry) || t("eyes.unnamed", { size }), badge(entry.status)),
      html("p", { class: "faint" }, `${tupleText(entry.tuple)} · ${t(`eyes.about.${entry.status}`)}`),
      status,
      actions,
      remark,
    ),
    html("section", { class: "card panels" }, choices, elsewhere(shape, statuses, place, liberties)),
  );
}

/**
 * Marks a move with what it leads to: green if nothing is better.
 * @param {Option} option
 * @param {string} best
 * @param {number} side
 */
function answerSign({ move, outcome }, best, side) {
  const lost = outcome === (side ? "alive" : "dead");
  const tone = lost ? "bad" : outcome === best ? "good" : "warn";
  return { shape: "disc", cell: move, text: t(`eyes.short.${outcome}`), tone };
}

/**
 * Comments on the moves since the person's last turn.
 * @param {Standing[]} line
 * @param {number} turn
 * @param {number} side
 */
function remarks(line, turn, side) {
  return line.flatMap((after, i) => {
    const before = i > turn && line[i - 1];
    if (!before) {
      return [];
    }
    const { to_play } = before.position;
    const { last } = after.position;
    const values = { side: sideName("go", to_play), outcome: t(`eyes.status.${before.outcome}`) };
    const loss = (outcomes.indexOf(after.outcome) - outcomes.indexOf(before.outcome)) * (side ? 1 : -1);
    if (to_play === side && loss > 0) {
      return html("span", { class: "blunder" }, t("eyes.mistake", values));
    }
    if (before.options.some(({ move, retake }) => retake && move === last)) {
      return html("span", {}, t("eyes.retook", values));
    }
    return last === "pass" && to_play !== side ? html("span", {}, t("eyes.passed", values)) : [];
  });
}

/** @param {() => void} changed */
function choiceForm(changed) {
  /** @type {(name: "side" | "first" | "threats", values: string[], prefix: string) => HTMLElement} */
  const choice = (name, values, prefix) =>
    field(
      t(`eyes.${name}`),
      segments(
        name,
        values.map((value) => [value, t(`${prefix}.${value}`)]),
        chosen[name],
      ),
    );
  const form = html(
    "form",
    { class: "stack" },
    choice("side", ["1", "0"], "eyes.side"),
    choice("first", ["you", "kishi"], "eyes.who"),
    choice("threats", ["you", "kishi"], "eyes.who"),
  );
  form.oninput = () => {
    Object.assign(chosen, Object.fromEntries(new FormData(form)));
    changed();
  };
  return form;
}

/**
 * Tabulates the shape's status in each place with each number of outside liberties, as links.
 * @param {string} shape
 * @param {Standing["statuses"]} statuses
 * @param {string} here
 * @param {string} liberties
 */
function elsewhere(shape, statuses, here, liberties) {
  /** @type {(place: string, count: string) => HTMLElement} */
  const cell = (place, count) => {
    const link = { href: fightAddress(place, count, shape), "aria-current": place === here && count === liberties };
    return html("td", {}, html("a", link, badge(statuses[place][+count])));
  };
  const row = (/** @type {string} */ place) =>
    html("tr", {}, html("th", { scope: "row" }, t(`eyes.place.${place}`)), ...libertyCounts.map((n) => cell(place, n)));
  const heads = libertyCounts.map((count) => html("th", { scope: "col" }, count));
  return html(
    "table",
    { class: "eye-elsewhere" },
    html("thead", {}, html("tr", {}, html("th", {}, t("eyes.liberties")), ...heads)),
    html("tbody", {}, ...places.map(row)),
  );
}
