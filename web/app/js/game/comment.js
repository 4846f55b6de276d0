// The comment of the node shown. What is typed is kept, and sent again, until the server has it.

import { ApiError, get, pause, request, Unreachable } from "../api.js";
import { attempt, notify } from "../controls.js";
import { html } from "../dom.js";
import { t } from "../i18n.js";

/**
 * @typedef {{id: number, node: number, was: string, text: string, amend: boolean}} Draft
 *   A comment that is not saved yet. One that amends the last is undone together with it.
 */

/** A request that outlives its page may be 64 kB, at up to three bytes a character. */
const longestParting = 20_000;
const retryPause = 1500;
/** A comment is saved after so long without a keystroke, and when it is left. */
const typingPause = 500;
const storageKey = "kishi-comments-1";

/** @type {Map<string, Draft>} */
const drafts = new Map();
/** @type {(id: number, node: number) => string} */
const keyOf = (id, node) => `${id}/${node}`;
/** Tells of "change" when a draft has been saved, or could not be. */
const events = new EventTarget();
/** @type {Set<string>} The drafts that the server has failed to take. */
const failing = new Set();

/** @type {Map<number, number>} The revision that this tab's last comment made, by game. */
const revisions = new Map();

/**
 * Waits for the comments that are on their way, and returns the last revision that they made of a game, or 0.
 * @param {number} id
 */
export async function commentsSaved(id) {
  while (drafts.size > failing.size) {
    await new Promise((resolve) => events.addEventListener("change", resolve, { once: true }));
  }
  return revisions.get(id) ?? 0;
}

/**
 * Waits until the server has all that was done on a screen, as it must before the record is read back.
 * @param {import("./screen.js").GameScreen} screen
 */
export async function editsSaved(screen) {
  await screen.whenLoaded();
  await commentsSaved(screen.nodeView.id);
}

/** The tab keeps its drafts over a reload. */
function storeDrafts() {
  try {
    sessionStorage.setItem(storageKey, JSON.stringify([...drafts.values()]));
  } catch {
    // Without storage they last as long as the page.
  }
}

/** Sends the comments that the tab had not saved when it was reloaded. */
export function resumeComments() {
  try {
    for (const draft of JSON.parse(sessionStorage.getItem(storageKey) ?? "[]")) {
      keep(draft);
    }
  } catch {
    // As in storeDrafts.
  }
}

/**
 * Replaces a comment. If another tab has changed it meanwhile, both texts are kept. If it
 * has deleted the move, the text joins the comment of the last move left.
 * @param {Draft} draft
 */
async function send({ id, node, was, text, amend }) {
  const replace = async (/** @type {Pick<Draft, "node" | "was" | "text">} */ change) => {
    const body = JSON.stringify({ ...change, amend });
    const init = { method: "POST", body, keepalive: body.length < longestParting };
    const { revision } = await (await request(`games/${id}/comment`, init)).json();
    revisions.set(id, revision);
  };
  try {
    await replace({ node, was, text });
  } catch (error) {
    if (!(error instanceof ApiError && error.key === "error.stale")) {
      throw error;
    }
    const { comment = "", node: survivor } = await get(`games/${id}`, { node });
    await replace({ node: survivor, was: comment, text: merge(comment, was, text) });
  }
}

/**
 * Joins a text to a comment that was written elsewhere.
 * @param {string} comment
 * @param {string} was the text before its last change, which may have been joined already
 * @param {string} text
 */
function merge(comment, was, text) {
  if (was && comment.endsWith(`\n\n${was}`)) {
    return comment.slice(0, -was.length) + text;
  }
  if (comment === was || text.includes(comment)) {
    return text;
  }
  return comment.includes(text) ? comment : `${comment}\n\n${text}`;
}

/**
 * Saves a draft, with whatever is typed into it meanwhile.
 * @param {string} key
 * @param {Draft} draft
 */
async function deliver(key, draft) {
  while (draft.text !== draft.was || failing.has(key)) {
    const { text } = draft;
    try {
      await send(draft);
      draft.was = text;
      draft.amend = true;
      failing.delete(key);
    } catch (error) {
      if (!(error instanceof Unreachable || (error instanceof ApiError && error.key === "error.save"))) {
        notify(t("comment.refused"), text);
        break;
      }
      if (!failing.has(key)) {
        failing.add(key);
        notify(t("comment.unsaved"));
        events.dispatchEvent(new Event("change"));
      }
      await pause(retryPause);
    }
  }
  failing.delete(key);
  drafts.delete(key);
  storeDrafts();
  events.dispatchEvent(new Event("change"));
}

/** @param {Draft} draft */
function keep(draft) {
  const key = keyOf(draft.id, draft.node);
  const waiting = drafts.get(key);
  if (waiting) {
    waiting.text = draft.text;
  } else {
    drafts.set(key, draft);
    deliver(key, draft);
  }
  storeDrafts();
}

/** @param {import("./screen.js").GameScreen} screen */
export function commentView(screen) {
  const { signal } = screen;
  const { id } = screen.nodeView;
  const element = html("textarea", {
    id: "comment",
    "aria-label": t("moves.comment"),
    placeholder: t("moves.comment"),
  });
  /** The node whose comment is in the box, and the text as it was last handed on. */
  let node = -1;
  let kept = "";
  /** Whether the person has gone to another node, which the box then follows even while they type. */
  let travelling = false;
  /** Whether what is being typed has been saved in part. */
  let amend = false;
  let typingTimer = 0;

  function save() {
    clearTimeout(typingTimer);
    if (element.value !== kept) {
      keep({ id, node, was: kept, text: element.value, amend });
      amend = true;
      kept = element.value;
    }
  }

  function show() {
    const { nodeView } = screen;
    const typing = document.activeElement === element;
    const moved = nodeView.node !== node;
    // A comment being written stays with its node when it is the game that moves on.
    if (!typing || (moved && travelling)) {
      save();
      travelling &&= !moved;
      node = nodeView.node;
      element.value = drafts.get(keyOf(id, node))?.text ?? nodeView.comment ?? "";
      kept = element.value;
      element.hidden = !typing && (!(kept || screen.editing) || !!screen.mode?.hidesAnswers);
      amend = false;
    }
    element.ariaInvalid = failing.has(keyOf(id, node)) ? "true" : null;
  }

  // Leaving the page, reloading it or closing it need not take the focus away first.
  element.onblur = save;
  element.onfocus = () => {
    amend = false;
  };
  element.oninput = () => {
    clearTimeout(typingTimer);
    typingTimer = setTimeout(save, typingPause);
  };
  addEventListener("pagehide", save, { signal });
  document.addEventListener("visibilitychange", save, { signal });
  signal.addEventListener("abort", save);
  element.addEventListener("keydown", ({ key }) => key === "Escape" && element.blur());
  events.addEventListener("change", () => (failing.size > 0 ? show() : attempt(() => screen.refresh())), { signal });
  screen.addEventListener("visit", () => {
    travelling = screen.wanted !== node;
  });
  screen.onChange(show);
  screen.addEventListener("comment", () => {
    element.hidden = false;
    element.focus();
  });
  return element;
}

/**
 * Opens the comment of the node shown, for writing.
 * @param {import("./screen.js").GameScreen} screen
 */
export function writeComment(screen) {
  screen.showMoves();
  screen.dispatchEvent(new Event("comment"));
}
