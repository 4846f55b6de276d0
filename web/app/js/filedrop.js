// Files and folders that are dropped on the page.

import { catalogue } from "./api.js";
import { attempt } from "./controls.js";

/** @typedef {{file: File, path: string}} Dropped Its path begins with the dropped folder, if it was in one. */

/** @param {string} name */
export const isArchive = (name) => /\.(zip|tar|tgz|tar\.gz)$/i.test(name);

/** @param {string} name of a file in a folder */
const worthSending = (name) =>
  !name.startsWith(".") && (isArchive(name) || catalogue.extensions.some((end) => name.toLowerCase().endsWith(end)));

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Dropped[]>}
 */
async function filesUnder(entry) {
  if (entry.isFile) {
    if (!worthSending(entry.name)) {
      return [];
    }
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    return [{ file, path: entry.fullPath.slice(1) }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {Dropped[][]} */
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (some.length === 0) {
      return found.flat();
    }
    found.push(...(await Promise.all(some.map(filesUnder))));
  }
}

/**
 * Hands over the files that are dropped on a target, with the records in any folders, unless
 * something within the target has taken them.
 * @param {HTMLElement | Document} target
 * @param {(files: Dropped[]) => unknown} use
 * @param {AbortSignal} [signal]
 */
export function onDrop(target, use, signal) {
  /** @param {Event} event */
  function drop(event) {
    if (event.defaultPrevented || !(event instanceof DragEvent)) {
      return;
    }
    // The items can be read only while the event lasts.
    const dropped = [...(event.dataTransfer?.items ?? [])].flatMap((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry?.isDirectory ? [filesUnder(entry)] : file ? [Promise.resolve([{ file, path: file.name }])] : [];
    });
    if (dropped.length > 0) {
      event.preventDefault();
      attempt(async () => use((await Promise.all(dropped)).flat()));
    }
  }
  target.addEventListener("drop", drop, { signal });
}
