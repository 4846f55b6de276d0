// The keys of a game's page, and the wheel.

import { attempt, button, halfWidth, isTyping, openDialog } from "../controls.js";
import { html } from "../dom.js";
import { redoEdit, toggleEditing, undoEdit } from "../edit/actions.js";
import { actionOfKey } from "../edit/toolbar.js";
import { t } from "../i18n.js";
import { findMove, moveName } from "../notation.js";
import { toggleAnalysis } from "../panels/analysis.js";
import { copyRecord, download } from "../panels/record.js";
import { stepToMistake } from "../panels/review.js";
import { openPrint } from "../print/dialog.js";
import { canUndo, hint } from "./actions.js";
import { writeComment } from "./comment.js";
import { step, switchVariation } from "./moves.js";
import { cycleNumbers } from "./numbers.js";
import { toggleReplay } from "./replay.js";
import { offersTerritory, toggleTerritory } from "./territory.js";

/** @typedef {import("./screen.js").GameScreen} GameScreen */

/** @type {Record<string, (screen: GameScreen) => unknown>} The help dialog lists these. */
const keys = {
  ArrowLeft: (screen) => step(screen, -1),
  ArrowRight: (screen) => step(screen, 1),
  ArrowUp: (screen) => switchVariation(screen, -1),
  ArrowDown: (screen) => switchVariation(screen, 1),
  PageUp: (screen) => step(screen, -10),
  PageDown: (screen) => step(screen, 10),
  Home: (screen) => screen.visit(screen.nodeView.root),
  End: (screen) => screen.travel(() => screen.nodeView.end),
  Escape: leave,
  " ": toggleAnalysis,
  p: (screen) => screen.nodeView.position.view.style === "stones" && screen.board.onMove?.("pass"),
  n: (screen) => stepToMistake(screen, 1),
  N: (screen) => stepToMistake(screen, -1),
  t: (screen) => offersTerritory(screen) && toggleTerritory(screen),
  f: (screen) => screen.board.flip(),
  h: (screen) => screen.canMove && screen.nodeView.position.legal.length > 0 && hint(screen),
  r: toggleReplay,
  m: typeMove,
  c: writeComment,
  e: toggleEditing,
  "#": cycleNumbers,
  "Ctrl+p": openPrint,
  "Ctrl+c": copyRecord,
  "Ctrl+s": (screen) => download(screen),
  "Ctrl+z": (screen) => (screen.live ? canUndo(screen) && screen.command("undo") : undoEdit(screen)),
  "Ctrl+Shift+z": redoEdit,
  "Ctrl+y": redoEdit,
};

/**
 * Leaves a mode, or else puts the editing tool down.
 * @param {GameScreen} screen
 */
function leave(screen) {
  if (!screen.mode) {
    screen.tool = undefined;
  }
  screen.setMode();
}

/**
 * Names a key as the tables of keys do. Command on a Mac is Ctrl.
 * @param {KeyboardEvent} event
 */
export function keyName({ key, ctrlKey, metaKey, shiftKey }) {
  return ctrlKey || metaKey ? `Ctrl+${shiftKey ? "Shift+" : ""}${key.toLowerCase()}` : key;
}

/** @param {GameScreen} screen */
export function listenToKeys(screen) {
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    const name = keyName(event);
    // Space still presses a button that was reached by keyboard, and selected text is still copied.
    const taken =
      name === " "
        ? tabbed && document.activeElement?.matches("button, input")
        : name === "Ctrl+c" && `${getSelection()}`;
    tabbed ||= name === "Tab";
    const action = actionOfKey(screen, name) ?? (Object.hasOwn(keys, name) && keys[name]);
    if (action && !event.altKey && !taken && !isTyping(event)) {
      event.preventDefault();
      attempt(() => action(screen));
    }
  };
  let tabbed = false;
  const { signal } = screen;
  document.addEventListener("keydown", press, { signal });
  document.addEventListener(
    "keyup",
    (event) => event.key === " " && !tabbed && !isTyping(event) && event.preventDefault(),
    { signal },
  );
  const clicked = () => {
    tabbed = false;
  };
  document.addEventListener("pointerdown", clicked, { signal });

  let rolled = 0;
  screen.board.element.onwheel = (event) => {
    // Where the page itself scrolls, the wheel is left to do that.
    if (!event.ctrlKey && document.documentElement.scrollHeight <= innerHeight) {
      rolled += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 40 * event.deltaY;
      if (Math.abs(rolled) >= 40) {
        step(screen, Math.sign(rolled));
        rolled = 0;
      }
    }
  };
}

/** @param {GameScreen} screen */
function typeMove(screen) {
  const { position } = screen.nodeView;
  const input = html("input", {
    name: "move",
    placeholder: moveName(position.legal[0], position),
    "aria-label": t("keys.type"),
    autocomplete: "off",
  });
  /** @type {HTMLFormElement} */
  const form = html(
    "form",
    { class: "row" },
    input,
    button("move", () => form.requestSubmit(), { primary: true }),
  );
  const dialog = openDialog("type", t("keys.type"), form);
  form.onsubmit = (event) => {
    event.preventDefault();
    attempt(async () => {
      const { onMove } = screen.board;
      if (!onMove) {
        throw new Error(t("error.notNow"));
      }
      const typed = halfWidth(input.value).trim();
      const legal = findMove(screen.nodeView.position, typed);
      // The server says what is wrong with any other, while it can still be corrected.
      const move = legal ?? (await screen.variation([typed]))[0].last;
      dialog.close();
      onMove(move ?? typed);
    });
  };
}
