// A person's game against the engine, and keeping it across a reload of the tab.

/**
 * @typedef {import("./api.js").Line & {person: number, milliseconds: number}} Match
 *   The person plays one side, and the engine the other with so long for each move.
 * @typedef {{version: number, current: string, matches: Record<string, Match>}} Saved
 */

const key = "kishi";
const version = 1;

/** @returns {Saved} */
function load() {
  try {
    const saved = JSON.parse(sessionStorage.getItem(key) ?? "null");
    if (saved?.version === version) {
      return saved;
    }
  } catch {
    // With storage switched off, games last until the page is left.
  }
  return { version, current: "", matches: {} };
}

const saved = load();

/** Returns the name of the game last shown, or "". */
export function lastGame() {
  return saved.current;
}

/**
 * @param {import("./api.js").GameInfo} info
 * @returns {Match}
 */
export function freshMatch(info) {
  const setup = Object.fromEntries(info.options.map((option) => [option.key, option.default]));
  return { game: info.name, setup, moves: [], person: 0, milliseconds: 1000 };
}

/**
 * Returns the match in progress for a game, or a fresh one.
 * @param {import("./api.js").GameInfo} info
 */
export function matchOf(info) {
  return saved.matches[info.name] ?? freshMatch(info);
}

/** @param {Match} match */
export function save(match) {
  saved.current = match.game;
  saved.matches[match.game] = match;
  try {
    sessionStorage.setItem(key, JSON.stringify(saved));
  } catch {
    // As in load.
  }
}
