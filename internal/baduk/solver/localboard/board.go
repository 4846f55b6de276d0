// Package localboard is the board on which a life-and-death problem is searched: at most
// 64 cells, one bit each, between stones that are taken to be safe.
//
// Start with [Board], the fixed part, and [Position], which has the rules. life.go and
// death.go end a game early, split.go does so by the sum of separate eye spaces, useless.go prunes
// the defender's moves, and zone.go finds the part of a position on which a proof rests.
//
// Unconditional life is as in Benson, "Life in the game of Go" (1976). The zones are the
// relevance zones of Shih, Wu, Wei and Wu (2022), kept here for both sides.
//
// It has its own bitboards, and Benson's algorithm on them, for speed: playing each move of
// a position and testing for life takes 0.53 µs of CPU time here, and 6.0 µs with package
// board (BenchmarkExpand).
package localboard

import (
	"errors"
	"math/bits"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
)

// MaxCells is the most cells that a local board has.
const MaxCells = 64

// Cell is a place in a local board. As a move it may also be Pass.
type Cell uint8

// Pass is the move that places no stone, and the lack of a cell.
const Pass Cell = MaxCells

// Bitboard is a set of cells, with a bit for each.
type Bitboard uint64

// Bit returns the set of c alone, which for Pass is empty.
func (c Cell) Bit() Bitboard { return 1 << c }

// Has reports whether c is in s.
func (s Bitboard) Has(c Cell) bool { return s&c.Bit() != 0 }

// First returns the lowest cell of s, or Pass if there is none.
func (s Bitboard) First() Cell { return Cell(bits.TrailingZeros64(uint64(s))) }

// Len returns how many cells s has.
func (s Bitboard) Len() int { return bits.OnesCount64(uint64(s)) }

func (s Bitboard) lowest() Bitboard { return s & -s }
func (s Bitboard) several() bool    { return s&(s-1) != 0 }

// Side is a role in the fight.
type Side uint8

// The defender owns the target.
const (
	Defender Side = iota
	Attacker
)

// Other returns the opponent.
func (s Side) Other() Side { return s ^ 1 }

// Aim is what counts as the defender's success, beyond mere survival.
type Aim uint8

const (
	// Life is two eyes, or joining a safe stone.
	Life Aim = iota
	// Connection is joining [Layout.Other]. Survival alone counts for nothing.
	Connection
	// Race is capturing [Layout.Other] before the target is captured, and not into a snapback.
	Race
	// Flight is Life, or else so many liberties that stones which cut are out of danger.
	Flight
)

// A chain in Flight needs at least minEscapeLiberties, and escapeGain more than it has at the start.
const minEscapeLiberties, escapeGain = 5, 2

// Layout says how a board becomes a fight. Every stone outside the region is safe.
// An empty point outside it is as good as a safe stone of the attacker's, unless the
// nearest safe stone is the defender's: then it is of no use to either side.
type Layout struct {
	Board  baduk.Board
	Target []baduk.Point // stones of one colour in the region; one survivor is enough
	Region []baduk.Point // where play goes on, with the stones that can be captured
	Aim    Aim
	// Other has for a Connection safe stones of the defender's, or none if any will do. For a Race
	// it has a chain of the attacker's in the region.
	Other []baduk.Point
	// Exits are empty points of the region. The defender plays on one only to extend
	// a chain, which has then escaped.
	Exits []baduk.Point
	// ExitsClosed says that a chain gains nothing by reaching an exit.
	ExitsClosed bool
	// OutsideOwner overrules the nearest stone: each of its empty points outside the region is
	// as good as a safe stone of that colour or, for Empty, of no use to either side.
	OutsideOwner map[baduk.Point]baduk.Color
}

// ErrTooLarge is the error for a region that does not fit in a local board.
var ErrTooLarge = errors.New("the region is too large")

// Board is the part of a fight that never changes: its cells, their neighbours, and what lies
// outside them. The stones are in a [Position].
type Board struct {
	Layout Layout
	Colors [2]baduk.Color // by Side
	All    Bitboard
	Exits  Bitboard
	Anchor [2]Bitboard // by Side, the cells on which a stone can never be captured
	Finish Bitboard    // the anchors by which the target lives, or connects
	Prey   Bitboard    // the attacker's stones in a Race
	// EscapeLiberties is how many a chain of the target needs in a Flight, and otherwise 0.
	EscapeLiberties int

	points            [MaxCells + 1]baduk.Point
	cells             map[baduk.Point]Cell
	near              [MaxCells]Bitboard
	diagonal          [MaxCells]Bitboard
	falseEyeDiagonals [MaxCells]int8   // how many diagonal cells the attacker needs to make an eye false
	byteNeighbours    [8][256]Bitboard // the neighbours of each byte of a set
}

// New lays out a fight. If the target is one chain it needs only one cell, since
// its capture ends the game; it is given one when the region would not fit otherwise.
func New(l Layout) (*Board, error) {
	defender := l.Board.At(l.Target[0])
	lb := &Board{Layout: l, Colors: [2]baduk.Color{defender, defender.Other()}, cells: map[baduk.Point]Cell{}}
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
		c := Cell(lb.All.Len())
		if c == MaxCells {
			return nil, ErrTooLarge
		}
		lb.cells[p], lb.points[c] = c, p
		lb.All |= c.Bit()
	}

	for _, p := range merged {
		lb.cells[p] = lb.cells[l.Target[0]]
	}
	lb.Exits = lb.CellsAt(l.Exits)
	if !l.ExitsClosed {
		lb.Anchor[Defender] = lb.Exits
	}

	holes := lb.hasHoles()
	for p, c := range lb.cells {
		lb.link(p, c)
		if holes {
			lb.falseEyeDiagonals[c] = int8(len(grid.Diagonal)) + 1
		}
	}

	lb.Finish = lb.Anchor[Defender]
	switch {
	case l.Aim == Race:
		lb.Prey = lb.CellsAt(l.Other)
	case l.Aim == Flight:
		for _, p := range l.Target {
			needed := max(len(grid.Liberties(&l.Board, p))+escapeGain, minEscapeLiberties)
			lb.EscapeLiberties = max(lb.EscapeLiberties, needed)
		}
	case l.Aim == Connection && len(l.Other) > 0:
		lb.Finish = lb.CellsAt(grid.Border(&l.Board, l.Other, grid.Orthogonal))
	}

	for c := range Cell(MaxCells) {
		for b := range 256 {
			if b>>(c%8)&1 != 0 {
				lb.byteNeighbours[c/8][b] |= lb.near[c]
			}
		}
	}
	return lb, nil
}

// link records what surrounds the point p of cell c.
func (lb *Board) link(p baduk.Point, c Cell) {
	board := &lb.Layout.Board
	for _, step := range grid.Orthogonal {
		q, onBoard := grid.Offset(board, p, step)
		switch other, inside := lb.cells[q]; {
		case inside:
			lb.near[c] |= other.Bit() &^ c.Bit()
		case !onBoard:
		case board.At(q) == lb.Colors[Defender] || lb.Layout.OutsideOwner[q] == lb.Colors[Defender]:
			lb.Anchor[Defender] |= c.Bit()
		case lb.attackerOwns(q):
			lb.Anchor[Attacker] |= c.Bit()
		}
	}

	needed := int8(2)
	edge := false
	for _, corner := range grid.Diagonal {
		q, onBoard := grid.Offset(board, p, corner)
		switch other, inside := lb.cells[q]; {
		case !onBoard:
			edge = true
		case lb.isBesideNobodys(p, q):
			// A stone there cuts nothing, since nobody plays on that side of p.
		case inside:
			lb.diagonal[c] |= other.Bit()
		case lb.attackerOwns(q):
			needed--
		}
	}
	if edge {
		needed--
	}
	lb.falseEyeDiagonals[c] = needed
}

// isBesideNobodys reports whether one of the two points between diagonal neighbours is outside the
// region and not the attacker's.
func (lb *Board) isBesideNobodys(p, q baduk.Point) bool {
	px, py := p.XY()
	qx, qy := q.XY()
	isNobodys := func(r baduk.Point) bool {
		return lb.Cell(r) == Pass && lb.Layout.Board.At(r) == baduk.Empty && !lb.attackerOwns(r)
	}
	return isNobodys(baduk.Pt(px, qy)) || isNobodys(baduk.Pt(qx, py))
}

// attackerOwns reports whether a point outside the region is the attacker's.
func (lb *Board) attackerOwns(p baduk.Point) bool {
	board := &lb.Layout.Board
	if board.At(p) != baduk.Empty {
		return board.At(p) == lb.Colors[Attacker]
	}
	if color, given := lb.Layout.OutsideOwner[p]; given {
		return color == lb.Colors[Attacker]
	}
	const far = 2 * baduk.MaxSize
	nearest := [3]int{far, far, far} // by colour
	for q := range board.Points() {
		if color := board.At(q); color != baduk.Empty && lb.Cell(q) == Pass {
			nearest[color] = min(nearest[color], grid.Distance(p, q))
		}
	}
	return nearest[lb.Colors[Attacker]] <= nearest[lb.Colors[Defender]]
}

// hasHoles reports whether the region surrounds anything. A group that rings an
// island can live with eyes that look false.
func (lb *Board) hasHoles() bool {
	board := &lb.Layout.Board
	reached := map[baduk.Point]bool{}
	var reach func(baduk.Point)
	reach = func(p baduk.Point) {
		if _, inside := lb.cells[p]; inside || reached[p] {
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
	return len(reached)+len(lb.cells) < width*height
}

// SameRules reports whether two local boards of one region play the same game.
func (lb *Board) SameRules(other *Board) bool {
	sameBoundary := lb.Exits == other.Exits && lb.Anchor == other.Anchor && lb.Finish == other.Finish
	return sameBoundary && lb.diagonal == other.diagonal && lb.falseEyeDiagonals == other.falseEyeDiagonals
}

// Point returns where a cell is on the board.
func (lb *Board) Point(c Cell) baduk.Point { return lb.points[c] }

// Cell returns the cell at a point, or Pass if the point is outside the region.
func (lb *Board) Cell(p baduk.Point) Cell {
	if c, inside := lb.cells[p]; inside {
		return c
	}
	return Pass
}

// CellsAt returns the cells at some points.
func (lb *Board) CellsAt(points []baduk.Point) (s Bitboard) {
	for _, p := range points {
		s |= lb.Cell(p).Bit()
	}
	return s
}

// Neighbours returns the neighbours of a cell.
func (lb *Board) Neighbours(c Cell) Bitboard { return lb.near[c%MaxCells] }

// Adjacent returns every cell that has a neighbour in s.
func (lb *Board) Adjacent(s Bitboard) Bitboard {
	t := &lb.byteNeighbours
	return t[0][uint8(s)] | t[1][uint8(s>>8)] | t[2][uint8(s>>16)] | t[3][uint8(s>>24)] |
		t[4][uint8(s>>32)] | t[5][uint8(s>>40)] | t[6][uint8(s>>48)] | t[7][uint8(s>>56)]
}

// Flood returns seed with all that is joined to it through the cells of within.
func (lb *Board) Flood(seed, within Bitboard) Bitboard {
	for {
		more := lb.Adjacent(seed) & within &^ seed
		if more == 0 {
			return seed
		}
		seed |= more
	}
}
