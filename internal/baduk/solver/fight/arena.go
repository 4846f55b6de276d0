// Package fight is the small game that a life-and-death problem becomes: at most
// 64 cells, one bit each, between stones that are taken to be safe.
//
// Start with Arena, the fixed part, and Position, which has the rules. life.go and
// death.go end a game early, and zone.go finds the part of a position on which a
// proof rests.
//
// Life is that of Benson, "Life in the game of Go" (1976). The zones are the
// relevance zones of Shih, Wu, Wei and Wu (2022), kept here for both sides.
//
// It has its own bitboards, and Benson's algorithm on them, for speed: playing each move of
// a position and testing for life takes 0.53 µs of CPU time here, and 6.0 µs with package
// board (BenchmarkExpand).
package fight

import (
	"errors"
	"math/bits"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
)

// MaxCells is the most cells that an arena has.
const MaxCells = 64

// Cell is a place in an arena. As a move it may also be Pass.
type Cell uint8

// Pass is the move that places no stone, and the lack of a cell.
const Pass Cell = MaxCells

// Set is a set of cells.
type Set uint64

// Set returns the set of c alone, which for Pass is empty.
func (c Cell) Set() Set { return 1 << c }

// Has reports whether c is in s.
func (s Set) Has(c Cell) bool { return s&c.Set() != 0 }

// First returns the lowest cell of s, or Pass if there is none.
func (s Set) First() Cell { return Cell(bits.TrailingZeros64(uint64(s))) }

// Len returns how many cells s has.
func (s Set) Len() int { return bits.OnesCount64(uint64(s)) }

func (s Set) lowest() Set   { return s & -s }
func (s Set) several() bool { return s&(s-1) != 0 }

// Side is a role in the fight.
type Side uint8

// The defender owns the target.
const (
	Defender Side = iota
	Attacker
)

// Other returns the opponent.
func (s Side) Other() Side { return s ^ 1 }

// Layout says how a board becomes a fight. Every stone outside the region is safe.
// An empty point outside it is as good as a safe stone of the attacker's, unless the
// nearest safe stone is the defender's: then it is of no use to either side.
type Layout struct {
	Board  baduk.Board
	Target []baduk.Point // stones of one colour in the region; one survivor is enough
	Region []baduk.Point // where play goes on, with the stones that can be captured
	// Exits are empty points of the region. The defender plays on one only to extend
	// a chain, which has then escaped.
	Exits []baduk.Point
	// Shut says that a chain gains nothing by reaching an exit.
	Shut bool
	// Beyond overrules the nearest stone: each of its empty points outside the region is
	// as good as a safe stone of that colour or, for Empty, of no use to either side.
	Beyond map[baduk.Point]baduk.Color
}

// ErrTooLarge is the error for a region that does not fit in an arena.
var ErrTooLarge = errors.New("the region is too large")

// Arena is what never changes in a fight.
type Arena struct {
	Layout Layout
	Colors [2]baduk.Color // by Side
	All    Set
	Exits  Set
	Anchor [2]Set // by Side, the cells on which a stone can never be captured

	points    [MaxCells + 1]baduk.Point
	cells     map[baduk.Point]Cell
	near      [MaxCells]Set
	diagonal  [MaxCells]Set
	falsifies [MaxCells]int8 // how many diagonal cells the attacker needs to make an eye false
	spread    [8][256]Set    // the neighbours of each byte of a set
}

// NewArena lays out a fight. If the target is one chain it needs only one cell, since
// its capture ends the game; it is given one when the region would not fit otherwise.
func NewArena(l Layout) (*Arena, error) {
	defender := l.Board.At(l.Target[0])
	a := &Arena{Layout: l, Colors: [2]baduk.Color{defender, defender.Other()}, cells: map[baduk.Point]Cell{}}
	var merged []baduk.Point
	chain := l.Board.Chain(l.Target[0])
	oneChain := !slices.ContainsFunc(l.Target, func(p baduk.Point) bool { return !slices.Contains(chain, p) })
	if oneChain && len(l.Region) > MaxCells {
		merged = chain[1:]
	}

	for _, p := range l.Region {
		if slices.Contains(merged, p) {
			continue
		}
		c := Cell(a.All.Len())
		if c == MaxCells {
			return nil, ErrTooLarge
		}
		a.cells[p], a.points[c] = c, p
		a.All |= c.Set()
	}

	for _, p := range merged {
		a.cells[p] = a.cells[l.Target[0]]
	}
	a.Exits = a.SetOf(l.Exits)
	if !l.Shut {
		a.Anchor[Defender] = a.Exits
	}

	holes := a.hasHoles()
	for p, c := range a.cells {
		a.link(p, c)
		if holes {
			a.falsifies[c] = int8(len(grid.Diagonal)) + 1
		}
	}

	for c := range Cell(MaxCells) {
		for b := range 256 {
			if b>>(c%8)&1 != 0 {
				a.spread[c/8][b] |= a.near[c]
			}
		}
	}
	return a, nil
}

// link records what surrounds the point p of cell c.
func (a *Arena) link(p baduk.Point, c Cell) {
	board := &a.Layout.Board
	for _, step := range grid.Orthogonal {
		q, onBoard := grid.Offset(board, p, step)
		switch other, inside := a.cells[q]; {
		case inside:
			a.near[c] |= other.Set() &^ c.Set()
		case !onBoard:
		case board.At(q) == a.Colors[Defender] || a.Layout.Beyond[q] == a.Colors[Defender]:
			a.Anchor[Defender] |= c.Set()
		case a.holds(q):
			a.Anchor[Attacker] |= c.Set()
		}
	}

	needed := int8(2)
	edge := false
	for _, corner := range grid.Diagonal {
		q, onBoard := grid.Offset(board, p, corner)
		switch other, inside := a.cells[q]; {
		case inside:
			a.diagonal[c] |= other.Set()
		case !onBoard:
			edge = true
		case a.holds(q):
			needed--
		}
	}
	if edge {
		needed--
	}
	a.falsifies[c] = needed
}

// holds reports whether a point outside the region is the attacker's.
func (a *Arena) holds(p baduk.Point) bool {
	board := &a.Layout.Board
	if board.At(p) != baduk.Empty {
		return board.At(p) == a.Colors[Attacker]
	}
	if color, given := a.Layout.Beyond[p]; given {
		return color == a.Colors[Attacker]
	}
	const far = 2 * baduk.MaxSize
	nearest := [3]int{far, far, far} // by colour
	for q := range board.Points() {
		if color := board.At(q); color != baduk.Empty && a.Cell(q) == Pass {
			nearest[color] = min(nearest[color], grid.Distance(p, q))
		}
	}
	return nearest[a.Colors[Attacker]] <= nearest[a.Colors[Defender]]
}

// hasHoles reports whether the region surrounds anything. A group that rings an
// island can live with eyes that look false.
func (a *Arena) hasHoles() bool {
	board := &a.Layout.Board
	reached := map[baduk.Point]bool{}
	var reach func(baduk.Point)
	reach = func(p baduk.Point) {
		if _, inside := a.cells[p]; inside || reached[p] {
			return
		}
		reached[p] = true
		for _, q := range grid.Adjacent(board, p, grid.AllAround) {
			reach(q)
		}
	}
	for p := range board.Points() {
		if grid.Line(board, p) == 1 {
			reach(p)
		}
	}
	width, height := board.Size()
	return len(reached)+len(a.cells) < width*height
}

// SameRules reports whether two arenas of one region play the same game.
func (a *Arena) SameRules(b *Arena) bool {
	return a.Exits == b.Exits && a.Anchor == b.Anchor && a.falsifies == b.falsifies
}

// Point returns where a cell is on the board.
func (a *Arena) Point(c Cell) baduk.Point { return a.points[c] }

// Cell returns the cell at a point, or Pass if the point is outside the region.
func (a *Arena) Cell(p baduk.Point) Cell {
	if c, inside := a.cells[p]; inside {
		return c
	}
	return Pass
}

// SetOf returns the cells at some points.
func (a *Arena) SetOf(points []baduk.Point) (s Set) {
	for _, p := range points {
		s |= a.Cell(p).Set()
	}
	return s
}

// Near returns the neighbours of a cell.
func (a *Arena) Near(c Cell) Set { return a.near[c%MaxCells] }

// Around returns every cell that has a neighbour in s.
func (a *Arena) Around(s Set) Set {
	t := &a.spread
	return t[0][uint8(s)] | t[1][uint8(s>>8)] | t[2][uint8(s>>16)] | t[3][uint8(s>>24)] |
		t[4][uint8(s>>32)] | t[5][uint8(s>>40)] | t[6][uint8(s>>48)] | t[7][uint8(s>>56)]
}

// Flood returns seed with all that is joined to it through the cells of within.
func (a *Arena) Flood(seed, within Set) Set {
	for {
		more := a.Around(seed) & within &^ seed
		if more == 0 {
			return seed
		}
		seed |= more
	}
}
