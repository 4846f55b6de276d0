// What the server sends about the engine's opinions.

/**
 * @typedef {{winrate: number, score?: number, lead?: number, mate?: number}} Value
 * @typedef {{number: number, side: number, move: string, grade: string, reason?: string, loss: number,
 *   points_lost?: number, before: Value, after: Value, best: string, line: string[] | null,
 *   reply: string[] | null}} Verdict
 * @typedef {{moves: number, best: number, inaccuracies: number, mistakes: number, blunders: number,
 *   mean_points_lost?: number}} SideReport
 * @typedef {{running?: boolean, judged: number, total: number, failure?: string, me: number,
 *   ask_me?: boolean, sides: SideReport[], mistakes: (Verdict & {node: number, parent: number})[], here?: Verdict}} Review
 * @typedef {Value & {move: string, repetition?: boolean, proved?: string, visits: number,
 *   pv: string[] | null}} Candidate
 * @typedef {{best: string, candidates: Candidate[] | null, depth?: number, nodes: number, done?: boolean,
 *   unvalued?: boolean, ownership?: number[]}} Analysis
 */

export {};
