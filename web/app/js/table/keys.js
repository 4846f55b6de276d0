// The keys of a game's page, and the wheel.

import { attempt, button, halfWidth, isTyping, openDialog } from "../controls.js";
import { html } from "../dom.js";
import { toggleAnalysis } from "../panels/analysis.js";
import { copyRecord, download } from "../panels/record.js";
import { stepToMistake } from "../panels/review.js";
import { t } from "../words.js";
import { canUndo, hint } from "./actions.js";
import { step, switchVariation } from "./moves.js";
import { toggleReplay } from "./replay.js";
import { offersTerritory, toggleTerritory } from "./territory.js";

/** @typedef {import("./table.js").Table} Table */

/** @type {Record<string, (table: Table) => unknown>} The help dialog lists these. */
const keys = {
  ArrowLeft: (table) => step(table, -1),
  ArrowRight: (table) => step(table, 1),
  ArrowUp: (table) => switchVariation(table, -1),
  ArrowDown: (table) => switchVariation(table, 1),
  PageUp: (table) => step(table, -10),
  PageDown: (table) => step(table, 10),
  Home: (table) => table.visit(table.frame.root),
  End: (table) => table.visit(table.frame.end),
  Escape: (table) => table.setMode(),
  " ": toggleAnalysis,
  p: (table) => table.frame.position.view.style === "stones" && table.board.onMove?.("pass"),
  n: (table) => stepToMistake(table, 1),
  N: (table) => stepToMistake(table, -1),
  t: (table) => offersTerritory(table) && toggleTerritory(table),
  f: (table) => table.board.flip(),
  h: (table) => table.canMove && table.frame.position.legal.length > 0 && hint(table),
  r: toggleReplay,
  m: typeMove,
  "Ctrl+c": copyRecord,
  "Ctrl+s": (table) => download(table),
  "Ctrl+z": (table) => (table.live ? canUndo(table) && table.command("undo") : step(table, -1)),
};

/** @param {Table} table */
export function listenToKeys(table) {
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    const name = event.ctrlKey || event.metaKey ? `Ctrl+${event.key.toLowerCase()}` : event.key;
    // Space still presses a button that was reached by keyboard, and selected text is still copied.
    const taken =
      name === " "
        ? tabbed && document.activeElement?.matches("button, input")
        : name === "Ctrl+c" && `${getSelection()}`;
    tabbed ||= name === "Tab";
    if (Object.hasOwn(keys, name) && !event.altKey && !taken && !isTyping(event)) {
      event.preventDefault();
      attempt(() => keys[name](table));
    }
  };
  let tabbed = false;
  const { signal } = table;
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
  table.board.element.onwheel = (event) => {
    // Where the page itself scrolls, the wheel is left to do that.
    if (!event.ctrlKey && document.documentElement.scrollHeight <= innerHeight) {
      rolled += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 40 * event.deltaY;
      if (Math.abs(rolled) >= 40) {
        step(table, Math.sign(rolled));
        rolled = 0;
      }
    }
  };
}

/** @param {Table} table */
function typeMove(table) {
  const example = table.frame.position.legal[0];
  const input = html("input", {
    name: "move",
    placeholder: example,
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
      const { onMove } = table.board;
      if (!onMove) {
        throw new Error(t("error.notNow"));
      }
      const typed = halfWidth(input.value).trim();
      const legal = table.frame.position.legal.find((move) => move.toLowerCase() === typed.toLowerCase());
      // The server says what is wrong with any other, while it can still be corrected.
      const move = legal ?? (await table.variation([typed]))[0].last;
      dialog.close();
      onMove(move ?? typed);
    });
  };
}
