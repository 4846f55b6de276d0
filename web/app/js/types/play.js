// What the server sends about a game that is played here, or stored.

/** @import {Outcome} from "./position.js" */

/**
 * @typedef {{main: number, increment: number, period: number, periods: number}} Clock
 *   In milliseconds.
 * @typedef {{players: string[], head: number, phase: "playing" | "counting" | "over", paused?: boolean,
 *   clocks?: Clock[], outcome?: Outcome}} Play
 *   A player is "" for a person, or an engine's name.
 * @typedef {{id: number, updated: string, game: string, black: string, white: string, title: string,
 *   result: string, moves: number, records: number, play: Play | null}} Entry
 */

export {};
