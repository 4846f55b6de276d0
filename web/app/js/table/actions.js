// The status line, and the buttons that fit the state of the game.

import { post } from "../api.js";
import { ask, button, confirmed, notify } from "../controls.js";
import { openNewGame } from "../dialogs/newgame.js";
import { html, redraw } from "../dom.js";
import { hintText } from "../panels/why.js";
import { said } from "../said.js";
import { playerNames, sideName, t, verdictText } from "../words.js";
import { guess } from "./guess.js";
import { offersTerritory, toggleTerritory } from "./territory.js";

/** @typedef {import("./table.js").Table} Table */

/** @param {Table} table */
export function actionsView(table) {
  const status = html("p", { id: "status", role: "status" });
  const trouble = html("div", { class: "trouble", role: "alert" });
  const actions = html("div", { class: "row actions" });
  const switches = html("div", { class: "row chips" });
  let hinted = table.frame.node;
  table.onChange(() => {
    const { frame, mode } = table;
    const news = table.endUnseen && frame.play?.outcome ? `${verdictText(frame.game, frame.play.outcome)} ` : "";
    const text = table.connected ? news + (mode?.status() ?? statusOf(table)) : t("status.offline");
    redraw(status, text, () => [text]);
    status.className = !table.connected ? "offline" : frame.busy && !mode ? "busy" : "";
    redraw(trouble, [frame.failure, frame.fault], () => [
      frame.failure && html("div", {}, t("error.engine"), said(frame.failure)),
      frame.fault && html("div", {}, t("status.fault"), said(frame.fault)),
    ]);
    const buttons = mode?.actions() ?? buttonsOf(table);
    const chips = switchesOf(table);
    redraw(
      switches,
      chips.map((element) => element.outerHTML),
      () => chips,
    );
    redraw(actions, [mode?.name, buttons.map((element) => element.outerHTML)], () => buttons);
    if (frame.node !== hinted) {
      hinted = frame.node;
      table.board.setSigns("hint", []);
    }
  });
  return [html("div", { class: "situation" }, status, switches), trouble, actions];
}

/** @param {Table} table */
function statusOf({ frame, live, atHead, endUnseen, inVariation }) {
  const { game, play, position, names, busy } = frame;
  const outcome = (atHead ? play?.outcome : undefined) ?? position.outcome ?? frame.result;
  if ((live || endUnseen) && !atHead) {
    return t("status.earlier");
  }
  if (play && live) {
    if (play.phase === "counting") {
      return busy || !outcome ? t("status.judging") : `${verdictText(game, outcome)} ${t("status.counting")}`;
    }
    if (play.paused) {
      return t("status.paused");
    }
    if (play.players[position.to_play]) {
      return t("status.thinking", { name: playerNames(game, names, play)[position.to_play] });
    }
  } else if (outcome) {
    return verdictText(game, outcome);
  }
  const side = sideName(game, position.to_play);
  return [
    inVariation && t("status.variation"),
    position.last === "pass" && t("status.passed", { side: sideName(game, 1 - position.to_play) }),
    position.view.cells.some((cell) => cell.check) && t("status.check"),
    live && play?.players[1 - position.to_play] ? t("status.yours") : t("status.toMove", { side }),
    position.barred && t("status.barred", { cells: position.barred.join(", ") }),
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {Table} table */
function buttonsOf(table) {
  const { frame, live, atHead, canMove } = table;
  const { play, position } = frame;
  const passes = position.countable || position.legal.includes("pass");
  const pass = passes ? [button("pass", () => table.play("pass"), { icon: "pass", disabled: !canMove })] : [];
  if ((live || table.endUnseen) && !atHead) {
    return [button("return", () => table.visit(table.frame.play?.head), { primary: true })];
  }
  if (!play || !live) {
    return [
      ...(play && atHead ? [button("again", () => openNewGame({ game: table.frame.game }), { primary: true })] : pass),
      button("guess", () => guess(table), { disabled: frame.line.length < 2 }),
      button("continue", () => openNewGame({ game: table.frame.game, from: table.frame }), {
        disabled: !!position.outcome,
      }),
    ];
  }
  if (play.phase === "counting") {
    return [
      button("accept", () => table.count("accept"), { icon: "check", primary: true, disabled: frame.busy }),
      button("playOn", () => table.command("undo"), { icon: "undo" }),
    ];
  }
  const watching = play.players.every(Boolean);
  const pauses = [];
  if (play.paused) {
    pauses.push(button("resume", () => table.command("resume"), { icon: "play", primary: true }));
  } else if (watching || play.clocks) {
    pauses.push(button("pause", () => table.command("pause"), { icon: "pause", bare: !watching }));
  }
  if (watching) {
    return pauses;
  }
  return [
    ...pass,
    button("undo", () => table.command("undo"), { icon: "undo", disabled: !canUndo(table) }),
    button("hint", () => hint(table), { icon: "hint", disabled: !canMove }),
    button("resign", () => resign(table), { icon: "resign" }),
    ...pauses,
  ];
}

/**
 * Between friends either may have pressed the button, so it asks which.
 * @param {Table} table
 */
async function resign(table) {
  const { game, names, play } = table.frame;
  if (play?.players.some(Boolean)) {
    return (await confirmed("resign")) && table.command("resign");
  }
  const side = await ask(t("ask.whoResigns"), (answer) => [
    button("cancel", () => answer("")),
    ...playerNames(game, names, play).map((label, side) =>
      button(`resign-${side}`, () => answer(`${side}`), { label }),
    ),
  ]);
  return side && table.command("resign", { side: Number(side) });
}

/** @param {Table} table */
export const canUndo = ({ frame: { play, line } }) => line.some(({ move, side }) => move && play?.players[side] === "");

/** @param {Table} table */
function switchesOf(table) {
  const { overlays = [] } = table.frame.position;
  return [
    ...(offersTerritory(table)
      ? [button("territory", () => toggleTerritory(table), { pressed: table.mode?.name === "territory" })]
      : []),
    ...overlays.map((key) =>
      button(`overlay-${key}`, () => table.toggleOverlay(key), {
        label: t(`overlay.${key}`),
        pressed: table.overlays.has(key),
      }),
    ),
  ];
}

/** @param {Table} table */
export async function hint(table) {
  const { id, node } = table.frame;
  notify(t("notice.thinking"), "", table.signal);
  const { best } = await post(`games/${id}/hint`, { node }, table.signal);
  if (table.frame.node === node) {
    table.board.setSigns("hint", [table.board.moveSign(best, { tone: "best" })]);
    notify(await hintText(table, node, best), "", table.signal);
  }
}
