// Package minishogi holds the rules and notation of 5x5 shogi.
//
// Start with [Position], a board with its hands and side to move, and [Game],
// which adds the history that repetition needs. Positions are written in SFEN
// and moves in USI notation.
//
// A position is bitboards (square.go) with a Zobrist key (position.go). attack.go has the
// attack tables, with magic bitboards for the sliders, and control.go finds all attacked
// squares at once. movegen.go and checks.go generate only legal moves, and legal.go tests
// one. game.go has repetition and the result, and sfen.go and move.go the notation.
//
// The rules follow Wang, Chen, Yuan and Chang, "Minishogi on AI Game Theory
// Approach" (2018):
//
//   - A piece may promote on a move that starts or ends on the far rank. A pawn
//     that reaches it must.
//   - A pawn may not be dropped on the far rank, on a file that holds an
//     unpromoted pawn of its side, or so that it gives mate.
//   - A side with no legal move loses.
//   - The fourth occurrence of a position ends the game. A side that gave check
//     with every move since the first occurrence loses; otherwise sente does.
package minishogi
