// What the server sends about a node of a record.

/** @import {Outcome, Sign, Position} from "./position.js" */
/** @import {Play} from "./play.js" */
/** @import {Review} from "./review.js" */

/**
 * @typedef {{id: number, number: number, side: number, move?: string, comment?: boolean, illegal?: boolean,
 *   end?: boolean, value?: number, lead?: number, grade?: string}} Step
 *   A node. Its value is Black's chance of winning after it. An end has no move, and says that its line stops.
 * @typedef {Step & {rank?: number, others?: Step[][], hidden?: number, after?: Step[][]}} LineStep
 *   With the beginnings of the variations beside it, its own place among them, and those that go on after the end.
 * @typedef {{id: number, revision: number, stamp: string, game: string, node: number, root: number, end: number,
 *   position: Position, line: LineStep[], comment?: string, markup?: Sign[], fault?: string,
 *   names: string[], facts?: {key: string, text: string}[], result?: Outcome, warnings?: string[],
 *   records: number, index: number, play?: Play, mover: number, spent: number, running?: boolean,
 *   busy?: boolean, failure?: string, review: Review}} NodeView
 *   All that a page shows of one node of a game.
 */

export {};
