package scoring

import (
	"bytes"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
)

// orientation is a position under one symmetry, with its colours swapped or not.
type orientation struct {
	stones  baduk.Board
	dead    []point
	swapped bool
	source  [grid.Cells]point // where each point is on the game's board
}

// color translates a colour between the game and the orientation, either way.
func (f *orientation) color(c baduk.Color) baduk.Color {
	if f.swapped && c != baduk.Empty {
		return c.Other()
	}
	return c
}

// canonical returns the orientation of a position with the least key, which is the same for all its symmetries
// and both colourings. A symmetric position reaches it in several ways, and all are
// returned. Unless toMove is Empty, that side is Black in the orientation. Dead has whole chains.
func canonical(stones *baduk.Board, dead []point, toMove baduk.Color) (orientations []*orientation) {
	var least []byte
	for i := range 2 * grid.SymmetryCount {
		f := &orientation{swapped: i >= grid.SymmetryCount}
		if f.color(toMove) == baduk.White {
			continue
		}
		key := f.transform(stones, dead, grid.Symmetries[i%grid.SymmetryCount])
		switch order := bytes.Compare(key, least); {
		case orientations == nil || order < 0:
			orientations = []*orientation{f}
			least = key
		case order == 0:
			orientations = append(orientations, f)
		}
	}
	return orientations
}

// transform fills in an orientation, and returns a key that only an equal orientation has.
func (f *orientation) transform(stones *baduk.Board, dead []point, symmetry grid.Symmetry) []byte {
	const deadMark = 4
	width, height := stones.Size()
	to := func(p point) point { return symmetry.Point(p, width, height) }
	columns, rows := symmetry.Size(width, height)
	f.stones, _ = baduk.NewBoard(columns, rows) // as large as one that exists

	key := make([]byte, grid.Cells)
	key[baduk.Pass] = byte(columns)
	for p := range stones.Points() {
		c := f.color(stones.At(p))
		_ = f.stones.Set(to(p), c) // it is on the board
		f.source[to(p)] = p
		key[to(p)] = byte(c)
	}
	for _, p := range dead {
		f.dead = append(f.dead, to(p))
		key[to(p)] |= deadMark
	}
	return key
}

// commonPoints returns the points of the game to which every way of reaching a canonical orientation
// takes one of some points. A symmetric position thus gets a symmetric answer.
func commonPoints(orientations []*orientation, points []point) (shared []point) {
	var votes [grid.Cells]int
	for _, f := range orientations {
		for _, p := range points {
			votes[f.source[p]]++
			if votes[f.source[p]] == len(orientations) {
				shared = append(shared, f.source[p])
			}
		}
	}
	slices.SortFunc(shared, readingOrder)
	return shared
}

// readingOrder is by rows from the top left.
func readingOrder(p, q point) int {
	px, py := p.XY()
	qx, qy := q.XY()
	return (qy-py)*grid.Stride + px - qx
}
