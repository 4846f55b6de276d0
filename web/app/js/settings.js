// The person's preferences, kept by the browser.

const storageKey = "kishi-settings-1";

const defaults = {
  language: "",
  scheme: "auto",
  board: "kaya",
  pieces: "kanji",
  /** How minishogi's moves are written: "japanese", "western", "usi", or "auto" to follow the language. */
  notation: "auto",
  coordinates: true,
  /** Whether reviewed moves carry their grade on the board. */
  grades: true,
  /** Which stones show their move's number: "none", "recent", "all" or "branch". */
  numbers: "none",
  /** Whether the tree of variations is drawn. */
  tree: true,
  sound: true,
  /** Milliseconds for each move of a replay. */
  pace: 1000,
  /** @type {Record<string, Record<string, string>>} The last answers to the new-game form, by game. */
  forms: {},
};

/** @typedef {typeof defaults} Settings */

/** @returns {Partial<Settings>} */
function stored() {
  try {
    return JSON.parse(localStorage.getItem(storageKey) ?? "{}");
  } catch {
    return {}; // storage is forbidden or damaged
  }
}

export const settings = { ...defaults, ...stored() };

/** Fires "change" when a setting does. */
export const settingEvents = new EventTarget();

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  Object.assign(settings, changes);
  try {
    localStorage.setItem(storageKey, JSON.stringify({ ...stored(), ...changes }));
  } catch {
    // The settings then last as long as the page.
  }
  applySettings();
  settingEvents.dispatchEvent(new Event("change"));
}

export function applySettings() {
  const { scheme, board, coordinates } = settings;
  Object.assign(document.documentElement.dataset, { scheme, board, coordinates });
}
