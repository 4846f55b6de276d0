// The shapes of what the server sends. A side is 0 or 1, or -1 for nobody.

/**
 * @typedef {Record<string, string>} Setup
 * @typedef {{key: string, default: string, choices?: string[], free?: boolean}} Option
 * @typedef {{key: string, setup: Setup, before?: string[], answers?: string[][], overlays?: string[]}} Lesson
 * @typedef {{name: string, options: Option[], engines: string[], formats: string[], kinds: string[],
 *   lessons: Lesson[]}} GameInfo
 *   Its engines are the outside ones.
 * @typedef {{version: string, levels: number, largest_record: number, extensions: string[],
 *   games: GameInfo[]}} Catalogue
 *
 * @typedef {{name: string, side: number, kind?: string, owner: number, star?: boolean, dead?: boolean,
 *   chain?: string, check?: boolean}} Cell
 * @typedef {{key: string, value: number}} Tally
 * @typedef {{style: "stones" | "pieces", columns: string[], rows: string[], cells: Cell[],
 *   hands: (string[] | null)[], tallies: (Tally[] | null)[]}} View
 * @typedef {{winner: number, margin?: number, reason: string}} Outcome
 * @typedef {{shape: string, cell: string, to?: string, text?: string, note?: string, tone?: string,
 *   strength?: number}} Sign
 *   As game.Sign, with a note: a smaller line under a disc's text.
 * @typedef {{position: string, to_play: number, last?: string, legal: string[], barred?: string[],
 *   outcome?: Outcome, view: View, overlays?: string[], signs?: Sign[], countable?: boolean}} Position
 *   Its signs are those of the overlays that were asked for.
 *
 * @typedef {{main: number, increment: number, period: number, periods: number}} Clock
 *   In milliseconds.
 * @typedef {{players: string[], head: number, phase: "playing" | "counting" | "over", paused?: boolean,
 *   clocks?: Clock[], outcome?: Outcome}} Play
 *   A player is "" for a person, or an engine's name.
 * @typedef {{id: number, number: number, side: number, move?: string, comment?: boolean, illegal?: boolean,
 *   end?: boolean, value?: number, grade?: string}} Step
 *   A node. Its value is Black's chance of winning after it. An end has no move, and says that its line stops.
 * @typedef {Step & {rank?: number, others?: Step[][], hidden?: number, after?: Step[][]}} LineStep
 *   With the beginnings of the variations beside it, its own place among them, and those that go on after the end.
 * @typedef {{winrate: number, score?: number, lead?: number, mate?: number}} Value
 * @typedef {{number: number, side: number, move: string, grade: string, reason?: string, loss: number,
 *   points_lost?: number, before: Value, after: Value, best: string, line: string[] | null,
 *   reply: string[] | null}} Verdict
 * @typedef {{moves: number, best: number, inaccuracies: number, mistakes: number, blunders: number,
 *   mean_points_lost?: number}} SideReport
 * @typedef {{running?: boolean, judged: number, total: number, failure?: string, sides: SideReport[],
 *   mistakes: (Verdict & {node: number, parent: number})[], here?: Verdict}} Review
 * @typedef {{id: number, revision: number, stamp: string, game: string, node: number, root: number, end: number,
 *   position: Position, line: LineStep[], comment?: string, markup?: Sign[], fault?: string,
 *   names: string[], facts?: {key: string, text: string}[], result?: Outcome, warnings?: string[],
 *   records: number, index: number, play?: Play, mover: number, spent: number, running?: boolean,
 *   busy?: boolean, failure?: string, review: Review}} NodeView
 *   All that a page shows of one node of a game.
 *
 * @typedef {Value & {move: string, repetition?: boolean, proved?: string, visits: number,
 *   pv: string[] | null}} Candidate
 * @typedef {{best: string, candidates: Candidate[] | null, depth?: number, nodes: number, done?: boolean,
 *   unvalued?: boolean, ownership?: number[]}} Analysis
 * @typedef {{id: number, updated: string, game: string, black: string, white: string, title: string,
 *   result: string, moves: number, records: number, play: Play | null}} Entry
 */

export {};
