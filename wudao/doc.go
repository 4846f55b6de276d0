// Package wudao holds the rules and notation of Wudao chess (五道棋).
//
// Start with [Position], a board with its side to move, and [Game], which adds
// the history that the cycle rule needs.
//
// Folk rules vary, and a sliding game shares the name. These follow Zhang,
// "Design and Realization of Wudao Chess Computer Game Program" (2010):
//
//  1. Black starts on an empty 5x5 board. A move puts a stone on an empty point.
//  2. Along a rank or file, own-own-enemy, with the new stone as either of the
//     pair, captures the enemy stone unless another enemy stone, its root, stands
//     next beyond it. A move takes up to four stones.
//  3. Cycle rule: a player may not repeat a move already played from the same
//     board with the same side to move.
//  4. A player passes if, and only if, no placement is legal.
//  5. The game ends on a full board or after two passes in a row. More stones
//     wins, and equal counts are a draw.
//
// Boards of 3x3 and 4x4 follow the same rules, and are small enough to solve.
package wudao
