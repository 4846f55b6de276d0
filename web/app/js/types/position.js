// What the server sends about a position. A side is 0 or 1, or -1 for nobody.

/**
 * @typedef {{name: string, side: number, kind?: string, owner: number, star?: boolean, dead?: boolean,
 *   chain?: string, check?: boolean}} Cell
 * @typedef {{key: string, value: number}} Tally
 * @typedef {{style: "stones" | "pieces", columns: string[], rows: string[], cells: Cell[],
 *   hands: (string[] | null)[], tallies: (Tally[] | null)[]}} View
 * @typedef {{winner: number, margin?: number, reason: string}} Outcome
 * @typedef {{shape: string, cell: string, to?: string, text?: string, note?: string, tone?: string,
 *   strength?: number}} Sign
 *   As game.Sign, with a note: a smaller line under a disc's text.
 * @typedef {Record<string, Record<string, string>>} MoveNames
 *   Moves as players write them, by move and then by style.
 * @typedef {{position: string, to_play: number, last?: string, legal: string[], barred?: string[],
 *   outcome?: Outcome, view: View, overlays?: string[], signs?: Sign[], countable?: boolean, names?: MoveNames}} Position
 *   Its signs are those of the overlays that were asked for.
 */

export {};
