// The rules of each game, as short lessons to play.

import { catalogue, gameInfo, pause, post } from "../api.js";
import { Board } from "../board/board.js";
import { playMoveSound } from "../board/sound.js";
import { attempt, button, describeError } from "../controls.js";
import { openNewGame } from "../dialogs/newgame.js";
import { html, refill } from "../dom.js";
import { t } from "../i18n.js";

/** @type {import("./pages.js").Page["open"]} */
export async function open([name, key], signal) {
  const { name: game, lessons } = gameInfo(name);
  const index = Math.max(
    lessons.findIndex((lesson) => lesson.key === key),
    0,
  );
  const { setup, before = [], answers, overlays, key: current } = lessons[index];
  const board = new Board(signal);
  board.game = game;
  const status = html("p", { id: "status", role: "status" });
  const actions = html("div", { class: "row actions" });

  /** @param {string[]} moves */
  async function show(moves) {
    const position = await post("position", { game, setup, moves: [...before, ...moves], overlays }, signal);
    board.show(position, moves.length > 0);
    board.setSigns("overlays", position.signs ?? []);
    board.setSigns("hint", []);
  }

  const next = () => {
    location.hash = `#/learn/${game}/${lessons[index + 1].key}`;
  };

  async function begin() {
    board.onMove = (move) => attempt(() => play(move));
    await show([]);
    const hint = () => board.setSigns("hint", [board.moveSign(answers?.[0][0] ?? "", { tone: "best" })]);
    refill(actions, answers && button("hint", hint, { icon: "hint" }));
  }

  /** @param {string} move */
  async function play(move) {
    board.onMove = undefined;
    try {
      await show([move]);
      playMoveSound();
    } catch (error) {
      refill(status, describeError(error)[0]);
      return begin();
    }
    const line = answers ? answers.find(([first]) => first === move) : [move];
    if (!line) {
      refill(status, t("learn.wrong"));
      await pause(900, signal);
      return begin();
    }
    for (let count = 2; count <= line.length; count++) {
      await pause(400, signal);
      await show(line.slice(0, count));
    }
    refill(status, t(`lesson.${game}.${current}.done`));
    const onward = lessons[index + 1]
      ? button("next", next, { primary: true })
      : button("new", () => openNewGame({ game }), { primary: true });
    refill(actions, onward);
    onward.focus({ preventScroll: true });
  }

  await begin();
  /** @type {(href: string, text: string, here: boolean) => HTMLElement} */
  const link = (href, text, here) => html("a", { href, "aria-current": here && "page" }, text);
  const games = catalogue.games.map((other) =>
    link(`#/learn/${other.name}`, t(`game.${other.name}`), other.name === game),
  );
  const steps = lessons.map((lesson, i) =>
    html("li", {}, link(`#/learn/${game}/${lesson.key}`, t(`lesson.${game}.${lesson.key}`), i === index)),
  );
  return html(
    "div",
    { class: "screen simple" },
    board.element,
    html(
      "section",
      { class: "card game lesson" },
      html("h1", {}, t(`lesson.${game}.${current}`)),
      html("p", {}, t(`lesson.${game}.${current}.text`)),
      status,
      actions,
    ),
    html(
      "nav",
      { class: "card panels", "aria-label": t("page.learn.title") },
      html("div", { class: "tabs" }, ...games),
      html("ol", { class: "lessons" }, ...steps),
    ),
  );
}
