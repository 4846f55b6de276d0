// Adding files to the library. It goes on while the person looks at other pages.

import { pause, post, request } from "../api.js";
import { attempt, button, notify } from "../controls.js";
import { html, redraw } from "../dom.js";
import { onDrop } from "../filedrop.js";
import { t, whole } from "../i18n.js";

/** @typedef {{added: number, duplicates: number, failed: number, merged?: number}} Counts */

/** Fires "change" when the library may hold other games. */
export const libraryEvents = new EventTarget();

/** @type {{counts: Counts, stop: AbortController} | undefined} */
let running;

const changed = () => libraryEvents.dispatchEvent(new Event("change"));

/** @param {Counts} counts */
const countsText = ({ added, duplicates, failed, merged }) =>
  t("library.counts", { added: whole(added), duplicates: whole(duplicates), failed: whole(failed) }) +
  (merged ? ` · ${t("library.merged", { merged: whole(merged) })}` : "");

/** @param {File[]} files */
export async function addFiles(files) {
  if (running) {
    throw new Error(t("library.busy"));
  }
  const body = new FormData();
  for (const file of files) {
    body.append("file", file);
  }
  const mine = { counts: { added: 0, duplicates: 0, failed: 0 }, stop: new AbortController() };
  const { signal } = mine.stop;
  running = mine;
  changed();
  attempt(async () => {
    for (await pause(700, signal); !signal.aborted; await pause(700, signal)) {
      mine.counts = (await post("library/list", {}, signal)).adding ?? mine.counts;
      changed();
    }
  });
  try {
    const result = await (await request("library/add", { method: "POST", body, signal })).json();
    notify(countsText(result), result.errors.join("\n"));
  } finally {
    mine.stop.abort();
    running = undefined;
    changed();
  }
}

export function chooseFiles() {
  const input = html("input", { type: "file", multiple: true });
  input.onchange = () => attempt(() => addFiles([...(input.files ?? [])]));
  input.click();
}

/**
 * Adds the files and folders that are dropped on a target.
 * @param {HTMLElement} target
 * @param {AbortSignal} signal
 */
export const acceptDrops = (target, signal) =>
  onDrop(target, (dropped) => addFiles(dropped.map(({ file }) => file)), signal);

/**
 * Shows how far the adding has come, and nothing when there is none.
 * @param {AbortSignal} signal
 */
export function progressView(signal) {
  const text = html("span", { role: "status" });
  const element = html("div", { class: "row adding" });
  const draw = () => {
    element.hidden = !running;
    text.textContent = running ? countsText(running.counts) : "";
    redraw(element, 0, () => [html("progress"), text, button("stop", () => running?.stop.abort())]);
  };
  libraryEvents.addEventListener("change", draw, { signal });
  draw();
  return element;
}

/** Says where the professional games are to be had. */
export function sourceNote() {
  const address = "https://homepages.cwi.nl/~aeb/go/games/";
  const link = html("a", { href: address, target: "_blank", rel: "noreferrer" }, address.slice("https://".length));
  return html("p", { class: "faint" }, t("library.where"), " ", link);
}
