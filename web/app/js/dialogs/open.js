// Bringing records in: from a file, a drop or the clipboard.

import { ApiError, catalogue, post, request, Unreachable } from "../api.js";
import { ask, attempt, button, isTyping, notify, openDialog } from "../controls.js";
import { html } from "../dom.js";
import { isArchive, onDrop } from "../filedrop.js";
import { t } from "../i18n.js";
import { addFiles } from "../library/adding.js";
import { endNotice } from "../notices.js";

/**
 * @param {Blob} body
 * @returns {Promise<number>} the id of its game
 */
async function upload(body, name = "") {
  if (body.size > catalogue.largest_record) {
    throw new Error(t("open.tooLarge", { limit: catalogue.largest_record >> 20 }));
  }
  if (body.size > 500_000) {
    notify(t("open.reading"));
  }
  return (await (await request(`import?${new URLSearchParams({ name })}`, { method: "POST", body })).json()).id;
}

/**
 * Stores every file that can be read, shows the last of them, and says what is wrong with the others.
 * @param {File[]} files
 */
async function openFiles(files, fromFolder = false) {
  const use = fromFolder || files.some(({ name }) => isArchive(name)) ? await askUse() : "open";
  if (use !== "open") {
    return use && shelve(files);
  }
  let last = 0;
  const failures = [];
  for (const file of files) {
    try {
      last = await upload(file, file.name);
    } catch (error) {
      if (files.length === 1 || error instanceof Unreachable || !(error instanceof Error)) {
        throw error;
      }
      failures.push((error instanceof ApiError && error.detail) || `${file.name}: ${error.message}`);
    }
  }
  if (last) {
    show(last);
  }
  if (failures.length > 0) {
    notify(t("error.record"), failures.join("\n"));
  }
}

/** An archive or a folder may be a collection to leaf through, or games for the library. */
const askUse = () =>
  ask(t("library.archive"), (answer) => [
    button("openCollection", () => answer("open")),
    button("addGames", () => answer("add"), { primary: true }),
  ]);

/** @param {File[]} files */
function shelve(files) {
  location.hash = "#/library";
  return addFiles(files);
}

/** @param {number} id */
function show(id) {
  document.querySelector("dialog")?.close();
  endNotice();
  location.hash = `#/game/${id}`;
}

/**
 * Opens a record, or else a position of the game that is on the board.
 * @param {string} text
 */
async function openText(text) {
  try {
    show(await upload(new Blob([text])));
  } catch (error) {
    const game = document.querySelector("[data-game]")?.getAttribute("data-game");
    const position = error instanceof ApiError && game && text.trim();
    const made = position && (await post("games", { game, setup: { position } }).catch(() => undefined));
    if (!made) {
      throw error;
    }
    show(made.id);
  }
}

export function chooseFile() {
  const input = html("input", { type: "file", multiple: true });
  input.onchange = () => attempt(() => openFiles([...(input.files ?? [])]));
  input.click();
}

export function openRecord() {
  const text = html("textarea", {
    rows: 7,
    placeholder: t("open.paste"),
    "aria-label": t("open.paste"),
    spellcheck: "false",
  });
  openDialog(
    "open",
    t("open.title"),
    html(
      "div",
      { class: "drop" },
      button("chooseFile", chooseFile, { icon: "open" }),
      html("span", { class: "faint" }, t("open.drop")),
    ),
    text,
    html(
      "div",
      { class: "row answers" },
      button("openText", () => openText(text.value), { primary: true, label: t("do.open") }),
    ),
  );
}

/** Lets a record be dropped or pasted anywhere on the page. */
export function acceptRecords() {
  document.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) {
      event.preventDefault();
    }
  });
  onDrop(document, (dropped) => {
    const files = dropped.map(({ file }) => file);
    if (files.length === 0) {
      throw new Error(t("error.record"));
    }
    return openFiles(
      files,
      dropped.some(({ file, path }) => path !== file.name),
    );
  });
  document.addEventListener("paste", (event) => {
    const files = [...(event.clipboardData?.files ?? [])];
    const text = event.clipboardData?.getData("text/plain").trim();
    if (!isTyping(event) && (text || files.length > 0)) {
      attempt(() => (files.length > 0 ? openFiles(files) : openText(text ?? "")));
    }
  });
}
