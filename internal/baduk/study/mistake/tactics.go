package mistake

import (
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/board"
	"github.com/kishi/kishi/internal/baduk/grid"
)

const (
	// minLadderSteps is how often a chain must be able to run for its capture to be a ladder.
	minLadderSteps = 3
	// stakeChange is the least fall in the ownership of some stones for a mistake to be about them.
	stakeChange = 0.5
)

// boardAfter returns the board after the first moves of a line, and whether the last put a stone down.
func (c *Comparison) boardAfter(l *line, plies int) (b *board.Board, placed bool) {
	b = board.New(&c.board)
	side := c.mover
	for ply := range plies {
		placed = l.move(ply) != baduk.Pass && b.Try(l.move(ply), side)
		side = side.Other()
	}
	return b, placed
}

// atStake reports whether the mover is worse off on some points for the move played.
func (c *Comparison) atStake(points []baduk.Point) bool {
	return len(points) > 0 && c.meanChange(points) <= -stakeChange
}

// misreadsLadder reports whether the move runs in a ladder that works or chases in one that
// does not, or lets the opponent start one, or fails to start one.
func (c *Comparison) misreadsLadder() bool {
	return c.runsInLadder() || c.chasesInBrokenLadder() || c.startsLadder(&c.played, 2) || c.startsLadder(&c.better, 1)
}

func (c *Comparison) runsInLadder() bool {
	move := c.played.move(0)
	chased, placed := c.boardAfter(&c.played, 2)
	// If the punishment is elsewhere, the move only adds to a sacrifice.
	if !placed || chased.At(move) != c.mover || chased.Liberties(move, 2) != 1 {
		return false
	}
	before := board.New(&c.board)
	return slices.ContainsFunc(chainsInAtari(before, move, c.mover), func(chain []baduk.Point) bool {
		return isLadder(before, chain[0])
	})
}

// chasesInBrokenLadder reports whether the move is the second atari in a row on a chain that
// runs, gets just two liberties again, and yet cannot be caught.
func (c *Comparison) chasesInBrokenLadder() bool {
	ran := c.lastPoint(c.mover.Other(), 1)
	chased := c.lastPoint(c.mover, 2)
	after, placed := c.boardAfter(&c.played, 1)
	if !placed || ran == baduk.Pass || after.At(ran) != c.mover.Other() || after.Liberties(ran, 2) != 1 {
		return false
	}
	runsOn := c.played.move(1) == liberty(after, ran)
	if !runsOn || !c.wasInAtari(ran, chased) || new(board.LadderReader).Captured(after, ran) {
		return false
	}
	return after.Try(c.played.move(1), c.mover.Other()) && after.Liberties(ran, 3) == 2
}

// wasInAtari reports whether the last move extended a chain that the move before put in atari.
func (c *Comparison) wasInAtari(last, atari baduk.Point) bool {
	earlier := c.game.Clone()
	if atari == baduk.Pass || !earlier.Undo() {
		return false
	}
	stones := earlier.Board()
	b := board.New(&stones)
	return slices.ContainsFunc(chainsInAtari(b, atari, c.mover.Other()), func(chain []baduk.Point) bool {
		return liberty(b, chain[0]) == last
	})
}

// startsLadder reports whether the last of the first moves of a line catches stones at stake in a ladder.
func (c *Comparison) startsLadder(l *line, plies int) bool {
	b, placed := c.boardAfter(l, plies)
	if !placed {
		return false
	}
	atari := l.move(plies - 1)
	return slices.ContainsFunc(chainsInAtari(b, atari, b.At(atari).Other()), func(chain []baduk.Point) bool {
		return c.atStake(chain) && isLadder(b, chain[0])
	})
}

// isLadder reports whether a chain in atari, with its owner to move, can run for some steps and is still lost.
func isLadder(b *board.Board, prey baduk.Point) bool {
	var reader board.LadderReader
	return reader.Captured(b, prey) && runs(b, prey, minLadderSteps)
}

// runs reports whether a lost chain in atari can extend to two liberties so many times, against
// any ataris that keep it lost.
func runs(b *board.Board, prey baduk.Point, steps int) bool {
	if steps == 0 {
		return true
	}
	owner := b.At(prey)
	if !b.Try(liberty(b, prey), owner) {
		return false
	}
	defer b.Undo()
	if b.Liberties(prey, 3) != 2 {
		return false
	}

	_, found := b.Found()
	var reader board.LadderReader
	for _, atari := range []baduk.Point{found[0], found[1]} {
		if !reader.Works(b, atari, prey) {
			continue
		}
		b.Play(atari, owner.Other())
		goesOn := runs(b, prey, steps-1)
		b.Undo()
		if !goesOn {
			return false
		}
	}
	return true
}

// overlookedAtari returns the stones at stake that the punishment takes at once or with a double
// atari, that the better move takes, or that the better move saves from atari.
func (c *Comparison) overlookedAtari() (stones []baduk.Point) {
	candidates := [][]baduk.Point{c.capturedBy(&c.played, 2), c.capturedBy(&c.better, 1)}
	if c.better.move(0) != baduk.Pass {
		candidates = append(candidates, chainsInAtari(board.New(&c.board), c.better.move(0), c.mover)...)
	}
	punished, placed := c.boardAfter(&c.played, 2)
	if placed {
		threatened := chainsInAtari(punished, c.played.move(1), c.mover)
		if len(threatened) > 1 {
			candidates = append(candidates, threatened...)
		}
	}

	for _, chain := range candidates {
		if c.atStake(chain) {
			stones = append(stones, chain...)
		}
	}
	return stones
}

// capturedBy returns what the last of the first moves of a line captures, unless that is a ko.
func (c *Comparison) capturedBy(l *line, plies int) []baduk.Point {
	b, placed := c.boardAfter(l, plies)
	if !placed || b.Ko != baduk.Pass {
		return nil
	}
	return b.Captured()
}

// chainsInAtari returns the chains of a colour beside a point that have one liberty.
func chainsInAtari(b *board.Board, p baduk.Point, color baduk.Color) (chains [][]baduk.Point) {
	for _, n := range grid.Neighbours(p) {
		isNew := !slices.Contains(slices.Concat(chains...), n)
		if b.At(n) == color && isNew && b.Liberties(n, 2) == 1 {
			chains = append(chains, slices.Clone(b.Chain(n)))
		}
	}
	return chains
}

// liberty returns that of a chain in atari.
func liberty(b *board.Board, stone baduk.Point) baduk.Point {
	b.Liberties(stone, 2)
	_, found := b.Found()
	return found[0]
}
