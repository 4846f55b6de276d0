// The server's API, and the shapes of what it sends.

/**
 * @typedef {{key: string, label: string, default: string, choices?: string[], hint?: string}} Option
 * @typedef {{name: string, title: string, sides: string[], options: Option[], records: boolean}} GameInfo
 * @typedef {{game: string, setup: Record<string, string>, moves: string[], dead?: string[],
 *   resigned?: number}} Line
 *   A game as the server wants it.
 * @typedef {{name: string, side: number, kind?: string, owner: number, star?: boolean, dead?: boolean,
 *   chain?: string, check?: boolean}} Cell
 *   A side is 0 or 1, or -1 for nobody.
 * @typedef {{style: "stones" | "pieces", columns: string[], rows: string[], cells: Cell[],
 *   hands: (string[] | null)[], notes: string[]}} View
 * @typedef {{winner: number, margin?: number, reason: string}} Outcome
 * @typedef {{position: string, toMove: number, moves: {side: number, text: string}[], legal: string[],
 *   outcome: Outcome | null, view: View, counting: boolean}} Position
 * @typedef {{move: string, winrate: number, score?: number, mate?: number, repetition?: boolean, visits: number,
 *   pv: string[]}} Candidate
 * @typedef {{best: string, candidates: Candidate[], resign?: boolean, depth?: number, nodes: number,
 *   done: boolean}} Analysis
 */

/** The server understood a request and said no. Asking again will not help. */
export class Refusal extends Error {}

const unreachable = "Kishi does not answer. Is “kishi serve” still running?";

/**
 * @param {string} route
 * @param {object} [body] makes it a POST
 * @param {AbortSignal} [signal]
 */
async function call(route, body, signal) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${route}`, { ...post, signal }).catch(() => {
    throw new Error(unreachable);
  });
  if (!response.ok) {
    const { error } = await response.json();
    throw response.status === 400 ? new Refusal(error) : new Error(error);
  }
  return response;
}

/**
 * Leaves out whatever else the caller keeps with a game, which the server would refuse.
 * @param {Line} line
 */
const only = ({ game, setup, moves, dead, resigned }) => ({ game, setup, moves, dead, resigned });

/** @returns {Promise<GameInfo[]>} */
export async function fetchGames() {
  return (await (await call("games")).json()).games;
}

/**
 * @param {Line} line
 * @param {AbortSignal} [signal]
 * @returns {Promise<Position>}
 */
export async function fetchPosition(line, signal) {
  return (await call("position", only(line), signal)).json();
}

/** @param {Line} line */
export async function fetchRecord(line) {
  return (await call("record", only(line))).blob();
}

/**
 * Runs a search, passing on each report, and returns the last.
 * @param {Line} line
 * @param {{milliseconds: number, analysis: boolean}} limits
 * @param {AbortSignal} signal
 * @param {(analysis: Analysis) => void} report
 * @returns {Promise<Analysis>}
 */
export async function search(line, limits, signal, report) {
  const { body } = await call("search", { ...only(line), ...limits }, signal);
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ; ) {
    const chunk = await reader?.read().catch(() => undefined);
    if (!chunk?.value || signal.aborted) {
      throw new Error(unreachable);
    }
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const text of lines) {
      /** @type {Analysis} */
      const analysis = JSON.parse(text);
      report(analysis);
      if (analysis.done) {
        return analysis;
      }
    }
  }
}
