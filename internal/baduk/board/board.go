// Package board is the Go board for reading ahead: it plays and takes back moves without
// allocating. The network's inputs, scoring, explanations and the library all use it.
//
// Start with [Board] in this file. ladder.go reads ladders on it, and life.go finds
// unconditional life. Superko and scoring are left to its users.
//
// Three boards are faster at one job each, and their comments say by how much: those of
// packages playout, localboard and eye. Package baduk's is the plain twin of all four.
package board

import (
	"math/rand/v2"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
)

// OffBoard is the colour of the border.
const OffBoard = baduk.Black | baduk.White

// MaxLiberties is the most that [Board.Liberties] counts.
const MaxLiberties = 5

var zobrist = func() (keys [grid.Cells][3]uint64) {
	random := rand.NewPCG(22, 19)
	for p := range keys {
		keys[p][baduk.Black] = random.Uint64()
		keys[p][baduk.White] = random.Uint64()
	}
	return keys
}()

// Zobrist returns the key of a stone.
func Zobrist(p baduk.Point, c baduk.Color) uint64 { return zobrist[p][c] }

// Board is an array of stones with an undo stack. It keeps no chains: it finds them by a
// flood fill that stops as soon as the question is answered. Call Reset or Load first.
type Board struct {
	// Ko is where the last move's capture may not be retaken at once, or Pass. Clearing it
	// lifts the ban.
	Ko baduk.Point

	colors [grid.Cells]baduk.Color
	points []baduk.Point
	key    uint64

	history  []Turn
	captured []baduk.Point // the stones that each turn removed, in order

	// The last flood fill's results. It has visited a point whose mark equals the stamp.
	flooded   []baduk.Point
	liberties [MaxLiberties]baduk.Point
	marks     [grid.Cells]uint64
	stamp     uint64
}

// Turn is a move, with what undoing it must restore.
type Turn struct {
	baduk.Move
	KeyBefore     uint64
	firstCaptured int32 // index into Board.captured
	koBefore      baduk.Point
	suicide       bool
}

// New returns a board with some stones.
func New(stones *baduk.Board) *Board {
	b := new(Board)
	b.Load(stones)
	return b
}

// Reset makes the board an empty one of some size.
func (b *Board) Reset(width, height int) {
	b.Ko = baduk.Pass
	b.key = 0
	b.history = slices.Grow(b.history[:0], width*height)
	b.captured = b.captured[:0]
	for p := range b.colors {
		b.colors[p] = OffBoard
	}

	b.points = slices.Grow(b.points[:0], width*height)
	for y := height - 1; y >= 0; y-- {
		for x := range width {
			b.colors[baduk.Pt(x, y)] = baduk.Empty
			b.points = append(b.points, baduk.Pt(x, y))
		}
	}
}

// Load makes the board a copy of some stones, with no history.
func (b *Board) Load(stones *baduk.Board) {
	b.Reset(stones.Size())
	for _, p := range b.points {
		b.Set(p, stones.At(p))
	}
}

// Points returns every point, row by row from the top left. The caller must not change them.
func (b *Board) Points() []baduk.Point { return b.points }

// At returns what stands on a point, or OffBoard.
func (b *Board) At(p baduk.Point) baduk.Color { return b.colors[p] }

// Key returns the Zobrist hash of the stones.
func (b *Board) Key() uint64 { return b.key }

// History returns the moves that can be undone.
func (b *Board) History() []Turn { return b.history }

// Set puts a stone or Empty on a point of the board. It captures nothing, and is not undone.
func (b *Board) Set(p baduk.Point, c baduk.Color) {
	b.key ^= zobrist[p][b.colors[p]] ^ zobrist[p][c]
	b.colors[p] = c
}

// CountNeighbours returns how many neighbours of p hold c.
func (b *Board) CountNeighbours(p baduk.Point, c baduk.Color) (count int) {
	for _, n := range grid.Neighbours(p) {
		if b.colors[n] == c {
			count++
		}
	}
	return count
}

// IsEye reports whether the empty point p is a real eye of c: c has all its neighbours, and
// the opponent at most one of its diagonals, or none at the edge.
func (b *Board) IsEye(p baduk.Point, c baduk.Color) bool {
	for _, n := range grid.Neighbours(p) {
		if b.colors[n] != c && b.colors[n] != OffBoard {
			return false
		}
	}
	return !b.IsFalseEye(p, func(corner baduk.Point) bool { return b.colors[corner] == c.Other() })
}

// IsFalseEye reports whether the opponent holds enough diagonals of p to make an eye there false.
func (b *Board) IsFalseEye(p baduk.Point, opponentHolds func(baduk.Point) bool) bool {
	held := 0
	needed := 2
	for _, corner := range grid.Diagonals(p) {
		if b.colors[corner] == OffBoard {
			needed = 1
		} else if opponentHolds(corner) {
			held++
		}
	}
	return held >= needed
}

// Play puts a stone on an empty point, or passes, whatever the rules say. It returns how
// many of the mover's own stones die.
func (b *Board) Play(p baduk.Point, mover baduk.Color) (suicide int) {
	first := len(b.captured)
	b.history = append(b.history, Turn{
		Move:          baduk.Move{Color: mover, Point: p},
		KeyBefore:     b.key,
		firstCaptured: int32(first),
		koBefore:      b.Ko,
	})
	b.Ko = baduk.Pass
	if p == baduk.Pass {
		return 0
	}

	b.Set(p, mover)
	for _, n := range grid.Neighbours(p) {
		if b.colors[n] == mover.Other() {
			b.captureIfDead(n)
		}
	}

	switch captured := len(b.captured) - first; {
	case captured == 1 && b.CountNeighbours(p, mover) == 0 && b.CountNeighbours(p, baduk.Empty) == 1:
		b.Ko = b.captured[first]
	case captured == 0 && b.captureIfDead(p):
		b.history[len(b.history)-1].suicide = true
		return len(b.captured) - first
	}
	return 0
}

// captureIfDead removes the chain through a stone if it has no liberty, and reports whether it did.
func (b *Board) captureIfDead(stone baduk.Point) bool {
	// Most stones have a liberty of their own, which saves the flood fill.
	c := &b.colors
	if min(c[stone-grid.Stride], c[stone-1], c[stone+1], c[stone+grid.Stride]) == baduk.Empty {
		return false
	}
	if b.Liberties(stone, 1) > 0 {
		return false
	}
	for _, p := range b.flooded {
		b.Set(p, baduk.Empty)
	}
	b.captured = append(b.captured, b.flooded...)
	return true
}

// Try plays on an empty point unless that is a suicide or retakes a ko, and reports whether it did.
func (b *Board) Try(p baduk.Point, mover baduk.Color) bool {
	if p == b.Ko {
		return false
	}
	if b.Play(p, mover) > 0 {
		b.Undo()
		return false
	}
	return true
}

// Captured returns the stones that the last move removed.
func (b *Board) Captured() []baduk.Point {
	return b.captured[b.history[len(b.history)-1].firstCaptured:]
}

// Undo takes back the last move.
func (b *Board) Undo() {
	last := &b.history[len(b.history)-1]
	victim := last.Color.Other()
	if last.suicide {
		victim = last.Color
	}
	for _, stone := range b.captured[last.firstCaptured:] {
		b.colors[stone] = victim
	}
	if last.Point != baduk.Pass {
		b.colors[last.Point] = baduk.Empty
	}

	b.key = last.KeyBefore
	b.Ko = last.koBefore
	b.captured = b.captured[:last.firstCaptured]
	b.history = b.history[:len(b.history)-1]
}
