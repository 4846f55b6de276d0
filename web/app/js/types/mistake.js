// What the server sends about a mistake, as internal/game/mistake.go describes it.

/** @import {MoveNames, Sign} from "./position.js" */
/** @import {Finding} from "../proof/result.js" */

/**
 * @typedef {{name: string, points: number}} Place
 * @typedef {{missed: boolean, lost: string[], won: string[]}} Material
 * @typedef {{source: string, total: number, moves: {move: string, count: number}[]}} Precedent
 * @typedef {{kind: string, places?: Place[], shading?: Sign[], material?: Material, masters?: Precedent,
 *   provable: boolean, human?: boolean, names?: MoveNames}} Explanation
 * @typedef {{rank: string, chances: number[]}} HumanChoice
 * @typedef {Finding & {moves: string[], assumptions?: {key: string, side: number, signs: Sign[]}[]}} ProvedLine
 * @typedef {{proved: boolean, group?: string[], region?: string[], owner: number, better: ProvedLine,
 *   played: ProvedLine}} MistakeProof
 * @typedef {{proof: MistakeProof | null, names?: MoveNames}} ProofAnswer
 * @typedef {import("./review.js").Verdict & {node: number, parent: number, names?: MoveNames}} Mistake
 */

export {};
