package scoring

import (
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/board"
	"github.com/kishi/kishi/internal/baduk/grid"
)

type point = baduk.Point

// markedBoard is a board that knows which stones the count takes for living, as against
// dead stones and those that are only being tried. Its moves ignore the ko ban.
type markedBoard struct {
	board.Board
	marks   [grid.Cells]bool // a captured stone leaves its mark, for when it is put back
	earlier []bool           // the mark that each move overwrote
}

// The statuses of a stone that is played.
const (
	livingStone = true
	trialStone  = false
)

// newMarkedBoard returns a board on which every stone is living.
func newMarkedBoard(stones *baduk.Board) *markedBoard {
	b := new(markedBoard)
	b.Load(stones)
	for _, p := range b.Points() {
		b.marks[p] = b.occupied(p)
	}
	return b
}

func (b *markedBoard) occupied(p point) bool { return b.At(p) != baduk.Empty }

// living reports whether a living stone is on p.
func (b *markedBoard) living(p point) bool { return b.marks[p] && b.occupied(p) }

// hasLiving reports whether a living stone of c is on p.
func (b *markedBoard) hasLiving(p point, c baduk.Color) bool { return b.marks[p] && b.At(p) == c }

// vacant reports whether p is empty, or will be once the dead are taken off.
func (b *markedBoard) vacant(p point) bool { return !b.living(p) && b.At(p) != board.OffBoard }

// touches reports whether a living stone of c is beside p.
func (b *markedBoard) touches(p point, c baduk.Color) bool {
	for _, n := range grid.Neighbours(p) {
		if b.hasLiving(n, c) {
			return true
		}
	}
	return false
}

// anyNeighbour reports whether a neighbour of p passes a test.
func anyNeighbour(p point, test func(point) bool) bool {
	neighbours := grid.Neighbours(p)
	return slices.ContainsFunc(neighbours[:], test)
}

func (b *markedBoard) chains(c baduk.Color) [][]point {
	return b.Components(func(p point) bool { return b.At(p) == c })
}

// allLiberties returns all the empty points beside some stones.
func (b *markedBoard) allLiberties(stones []point) (liberties []point) {
	for _, p := range stones {
		for _, n := range grid.Neighbours(p) {
			if !b.occupied(n) && !slices.Contains(liberties, n) {
				liberties = append(liberties, n)
			}
		}
	}
	return liberties
}

// chainInfo describes a chain. With [board.MaxLiberties] only the liberties are filled in.
type chainInfo struct {
	libertyCount int
	libertyArray [board.MaxLiberties]point
	first        point // the least of its stones, which names it
	size         int
	affectsScore bool // its capture would change the count
}

func (c *chainInfo) liberties() []point { return c.libertyArray[:c.libertyCount] }

func (b *markedBoard) chainInfo(stone point) chainInfo {
	count := b.Liberties(stone, board.MaxLiberties)
	stones, liberties := b.Found()
	c := chainInfo{libertyCount: count, libertyArray: *liberties}
	if count < board.MaxLiberties {
		c.first = slices.Min(stones)
		c.size = len(stones)
		c.affectsScore = b.affectsScore(stones, false)
	}
	return c
}

// affectsScore reports whether the capture of a chain would change the count. Dead stones gain
// nothing by taking a stone or two, which are then taken back with them. The stone that
// captures, which is not yet on the board, may be a living one.
func (b *markedBoard) affectsScore(chain []point, captorLives bool) bool {
	living := 0
	for _, p := range chain {
		if b.marks[p] {
			living++
		}
	}
	if living == 0 || living > 2 || captorLives {
		return living > 0
	}
	enemy := b.At(chain[0]).Other()
	return slices.ContainsFunc(chain, func(p point) bool { return b.touches(p, enemy) })
}

// moveResult is what a move did.
type moveResult struct {
	legal          bool
	captured       int
	capturedLiving bool
	ko             point // the stone captured, if it could capture back in the same way
	own            chainInfo
}

// play puts a stone on a point. An illegal move changes nothing.
func (b *markedBoard) play(p point, c baduk.Color, living bool) moveResult {
	if b.occupied(p) {
		return moveResult{}
	}
	capturedLiving := false
	for _, n := range grid.Neighbours(p) {
		if b.At(n) == c.Other() && b.Liberties(n, 2) == 1 {
			prey, _ := b.Found()
			capturedLiving = capturedLiving || b.affectsScore(prey, living)
		}
	}
	if b.Play(p, c) > 0 {
		b.Undo()
		return moveResult{}
	}

	b.earlier = append(b.earlier, b.marks[p])
	b.marks[p] = living
	return moveResult{
		legal:          true,
		captured:       len(b.Captured()),
		capturedLiving: capturedLiving,
		ko:             b.Ko,
		own:            b.chainInfo(p),
	}
}

// ply returns the number of moves played.
func (b *markedBoard) ply() int { return len(b.earlier) }

// undoTo takes moves back until only so many are left.
func (b *markedBoard) undoTo(ply int) {
	for i := b.ply() - 1; i >= ply; i-- {
		b.marks[b.History()[i].Point] = b.earlier[i]
		b.Undo()
	}
	b.earlier = b.earlier[:ply]
}
