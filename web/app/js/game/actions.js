// The status line, and the buttons that fit the state of the game.

import { post } from "../api.js";
import { ask, button, confirmed, notify } from "../controls.js";
import { openNewGame } from "../dialogs/newgame.js";
import { html, redraw } from "../dom.js";
import { playerNames, sideName, t, verdictText } from "../i18n.js";
import { translateServerText } from "../servertext.js";
import { hintText } from "./explain.js";
import { guess } from "./guess.js";
import { suggestionButton } from "./suggestion.js";
import { stopButtons, stopStatus } from "./teaching.js";
import { offersTerritory, toggleTerritory } from "./territory.js";

/** @typedef {import("./screen.js").GameScreen} GameScreen */

/** @param {GameScreen} screen */
export function actionsView(screen) {
  const status = html("p", { id: "status", role: "status" });
  const trouble = html("div", { class: "trouble", role: "alert" });
  const actions = html("div", { class: "row actions" });
  const switches = html("div", { class: "row chips" });
  let hinted = screen.nodeView.node;
  screen.onChange(() => {
    const { nodeView, mode } = screen;
    const news =
      screen.endUnseen && nodeView.play?.outcome ? `${verdictText(nodeView.game, nodeView.play.outcome)} ` : "";
    const text = screen.connected ? news + (mode?.status() ?? statusOf(screen)) : t("status.offline");
    redraw(status, text, () => [text]);
    status.classList.toggle("offline", !screen.connected);
    status.classList.toggle("busy", screen.connected && !!nodeView.busy && !mode);
    status.classList.toggle("stopped", screen.connected && screen.atHead && !!nodeView.play?.stop && !mode);
    redraw(trouble, [nodeView.failure, nodeView.fault], () => [
      nodeView.failure && html("div", {}, t("error.engine"), translateServerText(nodeView.failure)),
      nodeView.fault && html("div", {}, t("status.fault"), translateServerText(nodeView.fault)),
    ]);
    const buttons = mode?.actions() ?? buttonsOf(screen);
    const chips = switchesOf(screen);
    redraw(
      switches,
      chips.map((element) => element.outerHTML),
      () => chips,
    );
    redraw(actions, [mode?.name, buttons.map((element) => element.outerHTML)], () => buttons);
    if (nodeView.node !== hinted) {
      hinted = nodeView.node;
      screen.board.setSigns("hint", []);
    }
  });
  return [html("div", { class: "situation" }, status, switches), trouble, actions];
}

/** @param {GameScreen} screen */
function statusOf(screen) {
  const { nodeView, live, atHead, endUnseen, inVariation } = screen;
  const { game, play, position, names, busy } = nodeView;
  const outcome = (atHead ? play?.outcome : undefined) ?? position.outcome ?? nodeView.result;
  if ((live || endUnseen) && !atHead) {
    return t("status.earlier");
  }
  if (play && live) {
    if (play.phase === "counting") {
      return busy || !outcome ? t("status.judging") : `${verdictText(game, outcome)} ${t("status.counting")}`;
    }
    if (play.stop) {
      return stopStatus(screen, play.stop);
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

/** @param {GameScreen} screen */
function buttonsOf(screen) {
  const { nodeView, live, atHead, canMove } = screen;
  const { play, position } = nodeView;
  const passes = position.countable || position.legal.includes("pass");
  const pass = passes ? [button("pass", () => screen.play("pass"), { icon: "pass", disabled: !canMove })] : [];
  if ((live || screen.endUnseen) && !atHead) {
    return [button("return", () => screen.visit(screen.nodeView.play?.head), { primary: true })];
  }
  if (!play || !live) {
    return play && atHead ? finishedButtons(screen) : [...pass, ...studyButtons(screen)];
  }
  if (play.stop) {
    return stopButtons(screen, play.stop);
  }
  if (play.phase === "counting") {
    return [
      button("accept", () => screen.count("accept"), { icon: "check", primary: true, disabled: nodeView.busy }),
      button("playOn", () => screen.command("undo"), { icon: "undo" }),
    ];
  }
  const watching = play.players.every(Boolean);
  const pauses = [];
  if (play.paused) {
    pauses.push(button("resume", () => screen.command("resume"), { icon: "play", primary: true }));
  } else if (watching || play.clocks) {
    pauses.push(button("pause", () => screen.command("pause"), { icon: "pause", bare: !watching }));
  }
  if (watching) {
    return pauses;
  }
  return [
    ...pass,
    button("undo", () => screen.command("undo"), { icon: "undo", disabled: !canUndo(screen) }),
    button("hint", () => hint(screen), { icon: "hint", disabled: !canMove }),
    button("resign", () => resign(screen), { icon: "resign" }),
    ...pauses,
  ];
}

/** @param {GameScreen} screen */
function studyButtons(screen) {
  const { game, line, position } = screen.nodeView;
  return [
    button("guess", () => guess(screen), { disabled: line.length < 2 }),
    button("continue", () => openNewGame({ game, from: screen.nodeView }), { disabled: !!position.outcome }),
  ];
}

/**
 * At the end of a game played here, the suggestion takes the room of the buttons for study.
 * @param {GameScreen} screen
 */
function finishedButtons(screen) {
  const suggested = suggestionButton(screen);
  const again = button("again", () => openNewGame({ game: screen.nodeView.game }), { primary: !suggested });
  return suggested ? [suggested, again] : [again, ...studyButtons(screen)];
}

/**
 * Between friends either may have pressed the button, so it asks which.
 * @param {GameScreen} screen
 */
async function resign(screen) {
  const { game, names, play } = screen.nodeView;
  if (play?.players.some(Boolean)) {
    return (await confirmed("resign")) && screen.command("resign");
  }
  const side = await ask(t("ask.whoResigns"), (answer) => [
    button("cancel", () => answer("")),
    ...playerNames(game, names, play).map((label, side) =>
      button(`resign-${side}`, () => answer(`${side}`), { label }),
    ),
  ]);
  return side && screen.command("resign", { side: Number(side) });
}

/** @param {GameScreen} screen */
export const canUndo = ({ nodeView: { play, line } }) =>
  line.some(({ move, side }) => move && play?.players[side] === "");

/** @param {GameScreen} screen */
function switchesOf(screen) {
  const { overlays = [] } = screen.nodeView.position;
  return [
    ...(offersTerritory(screen)
      ? [button("territory", () => toggleTerritory(screen), { pressed: screen.mode?.name === "territory" })]
      : []),
    ...overlays.map((key) =>
      button(`overlay-${key}`, () => screen.toggleOverlay(key), {
        label: t(`overlay.${key}`),
        pressed: screen.overlays.has(key),
      }),
    ),
  ];
}

/** @param {GameScreen} screen */
export async function hint(screen) {
  const { id, node } = screen.nodeView;
  notify(t("notice.thinking"), "", screen.signal);
  const { best } = await post(`games/${id}/hint`, { node }, screen.signal);
  if (screen.nodeView.node === node) {
    screen.board.setSigns("hint", [screen.board.moveSign(best, { tone: "best" })]);
    notify(await hintText(screen, node, best), "", screen.signal);
  }
}
