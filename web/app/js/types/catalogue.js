// What the server sends about which games there are, and how one is set up.

/**
 * @typedef {Record<string, string>} Setup
 * @typedef {{key: string, default: string, choices?: string[], free?: boolean, handicaps?: string[]}} Option
 * @typedef {{key: string, setup: Setup, before?: string[], answers?: string[][], overlays?: string[]}} Lesson
 * @typedef {{name: string, options: Option[], engines: string[], formats: string[], kinds: string[],
 *   lessons: Lesson[], ranks?: string[], ranked_setup?: Setup}} GameInfo
 *   Its engines are the outside ones. Its ranks are opponents too, made for the board of ranked_setup.
 * @typedef {{version: string, levels: number, largest_record: number, extensions: string[],
 *   games: GameInfo[]}} Catalogue
 */

export {};
