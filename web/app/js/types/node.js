// What the server sends about a node of a record.

/** @import {MoveNames, Outcome, Sign, Position} from "./position.js" */
/** @import {Play} from "./play.js" */
/** @import {Review} from "./review.js" */

/**
 * @typedef {{id: number, number: number, side: number, move?: string, names?: MoveNames, comment?: boolean,
 *   marks?: boolean, setup?: boolean, figure?: boolean, annotation?: string, answer?: string, illegal?: boolean,
 *   end?: boolean, value?: number, lead?: number, grade?: string}} Step
 *   A node. Its value is Black's chance of winning after it. An end has no move, and says that its line stops.
 * @typedef {Step & {rank?: number, others?: Step[][], hidden?: number, after?: Step[][]}} LineStep
 *   With the beginnings of the variations beside it, its own place among them, and those that go on after the end.
 * @typedef {{id: number, revision: number, stamp: string, game: string, node: number, root: number, end: number,
 *   position: Position, line: LineStep[], comment?: string, markup?: Sign[], fault?: string,
 *   caption?: string, can_undo?: boolean, can_redo?: boolean, ranks: string[],
 *   names: string[], facts?: {key: string, text: string}[], result?: Outcome, warnings?: string[],
 *   records: number, index: number, play?: Play, mover: number, spent: number, running?: boolean,
 *   busy?: boolean, failure?: string, review: Review}} NodeView
 *   All that a page shows of one node of a game.
 * @typedef {Step & {parent: number, column: number, row: number, folded?: number, excerpt?: string}} GraphNode
 *   Its parent is an index of the graph's nodes, or -1. Folded counts the children that are left out.
 * @typedef {{revision: number, nodes: GraphNode[], whole: boolean}} TreeGraph
 *   A record's variations, laid out. One that is not whole is a window on the line that was asked for.
 */

export {};
