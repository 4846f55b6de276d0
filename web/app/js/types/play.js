// What the server sends about a game that is played here, or stored.

/** @import {Outcome} from "./position.js" */
/** @import {Setup} from "./catalogue.js" */
/** @import {Verdict} from "./review.js" */

/**
 * @typedef {{main: number, increment: number, period: number, periods: number}} Clock
 *   In milliseconds.
 * @typedef {{players: string[], head: number, phase: "playing" | "counting" | "over", paused?: boolean,
 *   clocks?: Clock[], outcome?: Outcome, stop_at?: string, unjudged?: boolean, stop?: Verdict}} Play
 *   A player is "" for a person, or an engine's name. A teaching game has stop_at, and a stop while it is stopped.
 * @typedef {{game: string, setup: Setup | null, players: string[]}} NewGame
 * @typedef {{game: NewGame, change: number, streak: number}} Suggestion
 * @typedef {{id: number, updated: string, game: string, black: string, white: string, title: string,
 *   black_rank: string, white_rank: string, result: string, moves: number, records: number,
 *   play: Play | null}} Entry
 */

export {};
