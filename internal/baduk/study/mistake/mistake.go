// Package mistake compares a move of Go with a better one, by the ownership that the built-in
// network expects along the engine's line after each. It does no search.
//
// Start at [Compare], in this file.
//
//	ownership.go  asks the network
//	places.go     where on the board the points went, and which groups changed hands
//	kind.go       the kinds of mistake, with tactics.go for ladders and ataris
//	phase.go      opening, middle game or endgame
//
// Package explain adds what masters played, and the solver's proof.
package mistake

import (
	"github.com/kishi/kishi/baduk"
)

// Comparison is a position with two lines from it.
type Comparison struct {
	game           *baduk.Game
	board          baduk.Board
	mover          baduk.Color
	played, better line
}

// line is some moves, the mover's first, with who owns what after them, for the mover.
type line struct {
	moves     []baduk.Point
	ownership ownership
}

// Compare evaluates two legal lines, of a move or more each. It leaves the game as it is.
func Compare(g *baduk.Game, mover baduk.Color, played, better []baduk.Point) *Comparison {
	return &Comparison{
		game:   g,
		board:  g.Board(),
		mover:  mover,
		played: line{moves: played, ownership: ownershipAlong(g, mover, played)},
		better: line{moves: better, ownership: ownershipAlong(g, mover, better)},
	}
}

// change returns what the mover gains on a point by the move played, from -2 to 2 points.
func (c *Comparison) change(p baduk.Point) float64 {
	return c.played.ownership[p] - c.better.ownership[p]
}

// meanChange is the mean change on some points.
func (c *Comparison) meanChange(points []baduk.Point) float64 {
	return c.played.ownership.mean(points) - c.better.ownership.mean(points)
}

// move returns a move of the line, counted from 0, or a pass beyond its end.
func (l *line) move(ply int) baduk.Point {
	if ply >= len(l.moves) {
		return baduk.Pass
	}
	return l.moves[ply]
}

// lastPoint returns where a side played the move so many from the end of the game, counted
// from 1, or a pass if that move was not the side's.
func (c *Comparison) lastPoint(side baduk.Color, back int) baduk.Point {
	moves := c.game.Moves()
	if back > len(moves) || moves[len(moves)-back].Color != side {
		return baduk.Pass
	}
	return moves[len(moves)-back].Point
}
