// Buttons, fields, dialogs and notices, the same on every page.

import { ApiError } from "./api.js";
import { html, part, svg } from "./dom.js";
import { t } from "./i18n.js";
import { endNotice, showNotice } from "./notices.js";
import { translateServerText } from "./servertext.js";

/** Strokes on a grid of 24. */
const icons = {
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "M15 5l-8 7 8 7",
  forward: "M9 5l8 7-8 7",
  last: "M18 5v14M6 5l8 7-8 7",
  play: "M7 4.5v15l12-7.5z",
  pause: "M8 5v14M16 5v14",
  flip: "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
  undo: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  hint: "M9.5 21h5M9 17.5c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  resign: "M5 21V4c5-3 8 3 14 0v10c-6 3-9-3-14 0",
  pass: "M5 6l6 6-6 6M13 6l6 6-6 6",
  plus: "M12 5v14M5 12h14",
  open: "M3 19V5h6l2 3h10v11z",
  save: "M12 4v11M7 10l5 5 5-5M4 20h16",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  remove: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  promote: "M12 20V8M6 13l6-6 6 6M5 3.5h14",
  comment: "M4 5h16v11H10l-5 4v-4H4z",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M15 5a2 2 0 1 0 .01 0M9 15a2 2 0 1 0 .01 0",
  help: "M12 3a9 9 0 1 0 .01 0M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3c-.8.4-1 1-1 1.7M12 16.8v.1",
  close: "M6 6l12 12M18 6 6 18",
  check: "M5 13l4 4L19 7",
};

/** @typedef {keyof typeof icons | {path: string}} Icon One of those, or strokes of the caller's own. */

/** @param {Icon} which */
export function icon(which) {
  const d = typeof which === "string" ? icons[which] : which.path;
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d }));
}

/**
 * Makes a button whose failure is reported. Its label is the message "do.NAME".
 * @param {string} name
 * @param {() => unknown} action
 * @param {{icon?: Icon, bare?: boolean, primary?: boolean, disabled?: boolean, pressed?: boolean, label?: string}} look
 *   A bare button shows only its icon.
 */
export function button(name, action, look = {}) {
  const label = look.label ?? t(`do.${name}`);
  const element = html(
    "button",
    {
      type: "button",
      class: look.primary ? "primary" : look.bare && "bare",
      "data-do": name,
      disabled: look.disabled,
      title: look.bare && label,
      "aria-label": look.bare && label,
      "aria-pressed": look.pressed === undefined ? undefined : String(look.pressed),
    },
    look.icon && icon(look.icon),
    !look.bare && html("span", {}, label),
  );
  element.onclick = () => attempt(action);
  return element;
}

/** @typedef {[value: string, label: string]} Choice */

/**
 * Makes a row of radio buttons.
 * @param {string} name
 * @param {Choice[]} choices
 * @param {string} chosen
 */
export function segments(name, choices, chosen) {
  const radio = (/** @type {Choice} */ [value, label]) =>
    html(
      "label",
      {},
      html("input", { type: "radio", name, value, checked: value === chosen }),
      html("span", {}, label),
    );
  return html("div", { class: "segments", role: "radiogroup" }, ...choices.map(radio));
}

/**
 * @param {string} name
 * @param {Choice[]} choices
 * @param {string} chosen
 */
export const select = (name, choices, chosen) =>
  html(
    "select",
    { name },
    ...choices.map(([value, text]) => html("option", { value, selected: value === chosen }, text)),
  );

/**
 * Returns a text with plain letters and digits for the full-width ones that an input method types.
 * @param {string} text
 */
export const halfWidth = (text) => text.normalize("NFKC").replace(/[。]/g, ".").replace(/[ー−]/g, "-");

/**
 * Reads a number, however its digits and decimal point were typed.
 * @param {string} text
 */
export const readNumber = (text) => Number(halfWidth(text).replace(",", ".").trim() || Number.NaN);

/**
 * Makes a field for [readNumber]. The browser's own would drop full-width digits.
 * @param {import("./dom.js").Attributes} attributes
 * @param {{min: number, max: number, whole?: boolean}} range
 */
export function numberInput(attributes, { min, max, whole }) {
  const input = html("input", { inputmode: whole ? "numeric" : "decimal", autocomplete: "off", ...attributes });
  const check = () => {
    const number = readNumber(input.value);
    const fits = input.value === "" || (number >= min && number <= max && (!whole || Number.isInteger(number)));
    input.setCustomValidity(fits ? "" : t(whole ? "form.wholeRange" : "form.range", { min, max }));
  };
  input.addEventListener("input", check);
  check();
  return input;
}

/**
 * Puts a label beside controls.
 * @param {string} label
 * @param {HTMLElement[]} controls
 */
export function field(label, ...controls) {
  for (const control of controls) {
    control.ariaLabel ??= label;
  }
  return html("div", { class: "field" }, html("span", {}, label), html("div", { class: "row" }, ...controls));
}

/**
 * Shows a dialog, which is removed when it closes.
 * @param {string} id
 * @param {string} title
 * @param {import("./dom.js").Child[]} children
 */
export function openDialog(id, title, ...children) {
  document.getElementById(id)?.remove();
  const close = button("close", () => dialog.close(), { icon: "close", bare: true });
  const body = html("div", { class: "sheet" }, html("h2", {}, title), ...children, close);
  const dialog = html("dialog", { id, "aria-label": title }, body);
  dialog.addEventListener("close", () => {
    endNotice(dialog);
    dialog.remove();
  });
  // It closes only once the press is over, or a finger would also press what lies behind.
  let outside = false;
  dialog.addEventListener("pointerdown", ({ target }) => {
    outside = target === dialog;
  });
  dialog.addEventListener("click", ({ target }) => outside && target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks a question, and returns the value of the button pressed, or "" if it is dismissed.
 * @param {string} question
 * @param {(answer: (value: string) => void) => HTMLElement[]} buttons
 * @returns {Promise<string>}
 */
export function ask(question, buttons) {
  const row = html("div", { class: "row answers" }, ...buttons((value) => dialog.close(value)));
  const dialog = openDialog("question", question, row);
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue)));
}

/**
 * Asks before an action that cannot be taken back.
 * @param {string} name of the action, whose question is the message "ask.NAME"
 */
export async function confirmed(name) {
  return !!(await ask(t(`ask.${name}`), (answer) => [
    button("cancel", () => answer("")),
    button("yes", () => answer("yes"), { primary: true, label: t(`do.${name}`) }),
  ]));
}

/**
 * Shows a passing notice. One with a detail, or in a dialog, stays until that is closed.
 * @param {string} text
 * @param {AbortSignal} [signal] ends it, for one that is about a page
 */
export function notify(text, detail = "", signal = undefined) {
  /** @type {HTMLElement} */
  const notice = showNotice(
    html("div", {}, text, detail && translateServerText(detail)),
    !!detail && button("close", () => notice.remove(), { icon: "close", bare: true }),
  );
  signal?.addEventListener("abort", () => notice.remove());
  if (!detail && !notice.closest("dialog")) {
    setTimeout(() => notice.remove(), 2500 + 40 * text.length);
  }
}

/** @param {unknown} error */
export function describeError(error) {
  const detail = error instanceof ApiError && error.detail;
  return [error instanceof Error ? error.message : String(error), detail ? translateServerText(detail) : ""];
}

/**
 * Runs an action, and tells the person if it fails.
 * @param {() => unknown} action
 */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Error) || error instanceof TypeError || error instanceof ReferenceError) {
      throw error;
    }
    if (error.name !== "AbortError") {
      notify(error.message, error instanceof ApiError ? error.detail : "");
    }
  }
}

/**
 * Says something to a screen reader only.
 * @param {string} text
 */
export function announce(text) {
  part("announcer").textContent = text;
}

/**
 * Whether a key or a paste belongs to a field, a dialog or a menu rather than to the page.
 * @param {Event} event
 */
export function isTyping({ target }) {
  const fields = "textarea, select, input:not([type=checkbox], [type=file])";
  return (
    !!document.querySelector("dialog[open], :popover-open") || (target instanceof Element && target.matches(fields))
  );
}

/** @param {string} text */
export async function copyText(text) {
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(text);
    notify(t("notice.copied"));
  } else {
    // A page that is not on localhost may not write to the clipboard.
    const box = html("textarea", { readonly: true, rows: 6, "aria-label": t("do.copy") }, text);
    openDialog("copy", t("do.copy"), box);
    box.select();
  }
}

/**
 * Has the browser save a file.
 * @param {Blob} content
 * @param {string} name
 */
export function saveFile(content, name) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
