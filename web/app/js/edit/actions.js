// What the editing buttons and keys do to the node shown.

import { post } from "../api.js";
import { button, notify, openDialog } from "../controls.js";
import { html } from "../dom.js";
import { commentsSaved } from "../game/comment.js";
import { t } from "../i18n.js";

/** @typedef {import("../game/screen.js").GameScreen} GameScreen */

const longestCaption = 200;
/** The game that was being edited when its page was left, so that the tools are there on coming back. */
let gameBeingEdited = 0;

/** @param {number} id of a game that is about to be opened */
export function openWithTools(id) {
  gameBeingEdited = id;
}

/** @param {GameScreen} screen */
export function resumeEditing(screen) {
  screen.editing = screen.nodeView.id === gameBeingEdited && !screen.live;
  if (screen.editing) {
    screen.showMoves();
  }
}

/** @param {GameScreen} screen */
export function toggleEditing(screen) {
  if (screen.live) {
    throw new Error(t("edit.live"));
  }
  screen.editing = !screen.editing;
  screen.tool = undefined;
  gameBeingEdited = screen.editing ? screen.nodeView.id : 0;
  screen.setMode();
  screen.showMoves();
}

/** @param {GameScreen} screen */
export const currentStep = (screen) => screen.nodeView.line[screen.index];

/**
 * The server refuses to undo an edit that this tab has not seen. It has seen its own comments.
 * @type {(screen: GameScreen, name: string) => Promise<void>}
 */
async function retrace(screen, name) {
  if (!screen.live) {
    screen.setMode();
    await screen.edit(name, async () => {
      const commented = await commentsSaved(screen.nodeView.id);
      return { revision: Math.max(screen.nodeView.revision, commented) };
    });
  }
}

/** @param {GameScreen} screen */
export const undoEdit = (screen) => retrace(screen, "undo-edit");

/** @param {GameScreen} screen */
export const redoEdit = (screen) => retrace(screen, "redo-edit");

/**
 * Gives the move the first of some annotations, or the next if it has one of them, and none after the last.
 * @type {(screen: GameScreen, series: string[]) => Promise<void>}
 */
export function annotate(screen, series) {
  return screen.edit("annotate", () => ({
    mark: series[series.indexOf(currentStep(screen).annotation ?? "") + 1] ?? "",
  }));
}

/** @type {(screen: GameScreen, answer: "Correct" | "Wrong") => Promise<void>} */
export function toggleAnswer(screen, answer) {
  return screen.edit("answer", () => ({ mark: currentStep(screen).answer === answer ? "" : answer }));
}

/**
 * Sets up a position. After a move that always takes a new node; elsewhere the person is told if it did.
 * @param {GameScreen} screen
 * @param {() => object} details
 */
export function setUp(screen, details) {
  return screen.inTurn(async () => {
    const before = currentStep(screen);
    await screen.command("setup", details());
    if (!before.move && screen.nodeView.line[screen.index - 1]?.id === before.id) {
      notify(t("edit.branched"));
    }
  });
}

/** @param {GameScreen} screen */
export const switchTurn = (screen) => setUp(screen, () => ({ side: 1 - screen.nodeView.position.to_play }));

/** @param {GameScreen} screen */
async function copy(screen) {
  const { id, node } = screen.nodeView;
  await commentsSaved(id);
  await post(`games/${id}/copy`, { node }, screen.signal);
}

/** @param {GameScreen} screen */
export async function copyBranch(screen) {
  await screen.inTurn(() => copy(screen));
  notify(t("edit.copied"));
}

/** @param {GameScreen} screen */
export const cutBranch = (screen) => screen.rewrite("remove", () => copy(screen));

/**
 * Asks for a line of text, or whether to remove the old. There is no answer if the dialog is dismissed.
 * @param {string} title
 * @param {{value: string, maxlength: number, removable: boolean}} old
 * @returns {Promise<{text: string, removed: boolean} | undefined>}
 */
export function askText(title, { value, maxlength, removable }) {
  const input = html("input", { name: "text", value, maxlength, "aria-label": title, autocomplete: "off" });
  /** @type {HTMLFormElement} */
  const form = html(
    "form",
    { class: "row" },
    input,
    button("saveText", () => form.requestSubmit(), { primary: true }),
    removable && button("delete", () => dialog.close("removed")),
  );
  const dialog = openDialog("text", title, form);
  input.select();
  form.onsubmit = (event) => {
    event.preventDefault();
    dialog.close("saved");
  };
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      const removed = dialog.returnValue === "removed";
      resolve(dialog.returnValue ? { text: removed ? "" : input.value, removed } : undefined);
    });
  });
}

/** @param {GameScreen} screen */
export async function editFigure(screen) {
  await screen.whenLoaded();
  const { node, caption = "" } = screen.nodeView;
  const old = { value: caption, maxlength: longestCaption, removable: !!currentStep(screen).figure };
  const answer = await askText(t("edit.caption"), old);
  if (answer) {
    await screen.edit("figure", () => ({ node, text: answer.text, off: answer.removed }));
  }
}
