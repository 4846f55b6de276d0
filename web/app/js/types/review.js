// What the server sends about the engine's opinions.

/**
 * @typedef {{winrate: number, score?: number, lead?: number, mate?: number}} Value
 * @typedef {{number: number, side: number, move: string, grade: string, reason?: string, loss: number,
 *   points_lost?: number, before: Value, after: Value, best: string, line: string[] | null,
 *   reply: string[] | null, names?: import("./position.js").MoveNames}} Verdict
 * @typedef {Verdict & {node: number, parent: number}} ListedMistake
 * @typedef {{moves: number, best: number, inaccuracies: number, mistakes: number, blunders: number,
 *   mean_points_lost?: number}} SideReport
 * @typedef {{running?: boolean, waiting?: boolean, judged: number, graphed: number, total: number, progress: number,
 *   failure?: string, me: number, ask_me?: boolean, sides: SideReport[], mistakes: ListedMistake[],
 *   here?: Verdict}} Review
 *   Me is the side that the person played, or -1. The mistakes are both sides', the worst first.
 * @typedef {Value & {move: string, repetition?: boolean, proved?: string, visits: number,
 *   pv: string[] | null}} Candidate
 * @typedef {{best: string, candidates: Candidate[] | null, depth?: number, nodes: number, done?: boolean,
 *   unvalued?: boolean, ownership?: number[]}} Analysis
 */

export {};
