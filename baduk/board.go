package baduk

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"strings"
)

// Board is a grid of stones, with no turn or history. It is a value: copy it to
// keep it. Get one from [NewBoard] or [ParseBoard].
type Board struct {
	cells         [gridCells]Color
	width, height uint8
	key           uint64
}

var zobrist = func() (keys [gridCells][3]uint64) {
	random := rand.NewPCG(19, 19)
	for p := range keys {
		keys[p][Black] = random.Uint64()
		keys[p][White] = random.Uint64()
	}
	return keys
}()

// NewBoard returns an empty board.
func NewBoard(width, height int) (Board, error) {
	if min(width, height) < MinSize || max(width, height) > MaxSize {
		return Board{}, fmt.Errorf("a Go board has %d to %d lines each way, not %dx%d", MinSize, MaxSize, width, height)
	}
	b := Board{width: uint8(width), height: uint8(height)}
	for p := range b.cells {
		b.cells[p] = offBoard
	}
	for p := range b.Points() {
		b.cells[p] = Empty
	}
	return b, nil
}

// Size returns the number of columns and of rows.
func (b *Board) Size() (width, height int) { return int(b.width), int(b.height) }

// Contains reports whether p is on the board.
func (b *Board) Contains(p Point) bool { return p < gridCells && b.cells[p] != offBoard }

// At returns what stands on a point of the board.
func (b *Board) At(p Point) Color { return b.cells[p] }

// Points yields every point, row by row from the top left.
func (b *Board) Points() iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for y := int(b.height) - 1; y >= 0; y-- {
			for x := range int(b.width) {
				if !yield(Pt(x, y)) {
					return
				}
			}
		}
	}
}

// Set puts a stone or Empty on p, and captures nothing.
func (b *Board) Set(p Point, c Color) error {
	if !b.Contains(p) {
		return fmt.Errorf("%v is not on a %dx%d board", p, b.width, b.height)
	}
	if c > White {
		return fmt.Errorf("%d is not a colour", c)
	}
	b.set(p, c)
	return nil
}

func (b *Board) set(p Point, c Color) {
	b.key ^= zobrist[p][b.cells[p]] ^ zobrist[p][c]
	b.cells[p] = c
}

// Chain returns the points joined to p by its own colour, p first: a chain of
// stones, or an empty region.
func (b *Board) Chain(p Point) []Point {
	if !b.Contains(p) {
		return nil
	}
	chain, _ := b.flood(nil, p, offBoard+1)
	return chain
}

// flood appends the chain at p to points. It gives up, leaving points as they
// were, on reaching a neighbour that holds stop.
func (b *Board) flood(points []Point, p Point, stop Color) (_ []Point, whole bool) {
	var seen [(gridCells + 63) / 64]uint64
	seen[p/64] = 1 << (p % 64)
	start := len(points)
	color := b.cells[p]
	points = append(points, p)
	for i := start; i < len(points); i++ {
		for _, n := range points[i].neighbours() {
			if b.cells[n] == stop {
				return points[:start], false
			}
			if b.cells[n] == color && seen[n/64]>>(n%64)&1 == 0 {
				seen[n/64] |= 1 << (n % 64)
				points = append(points, n)
			}
		}
	}
	return points, true
}

// captureIfDead removes the chain at p if it has no liberty, and appends its
// stones to captured.
func (b *Board) captureIfDead(captured []Point, p Point) []Point {
	if b.touches(p, Empty) {
		return captured
	}
	start := len(captured)
	captured, _ = b.flood(captured, p, Empty)
	for _, stone := range captured[start:] {
		b.set(stone, Empty)
	}
	return captured
}

// RemoveSmothered removes every chain of c that has no liberty, and returns its stones.
func (b *Board) RemoveSmothered(c Color) (captured []Point) {
	for _, p := range b.withoutLiberties() {
		if b.cells[p] == c {
			b.set(p, Empty)
			captured = append(captured, p)
		}
	}
	return captured
}

// withoutLiberties returns the stones that no liberty reaches.
func (b *Board) withoutLiberties() (stones []Point) {
	var hasLiberty [gridCells]bool
	var spread func(p Point)
	spread = func(p Point) {
		hasLiberty[p] = true
		for _, n := range p.neighbours() {
			if b.cells[n] == b.cells[p] && !hasLiberty[n] {
				spread(n)
			}
		}
	}

	for p := range b.Points() {
		if b.cells[p] != Empty && !hasLiberty[p] && b.touches(p, Empty) {
			spread(p)
		}
	}
	for p := range b.Points() {
		if b.cells[p] != Empty && !hasLiberty[p] {
			stones = append(stones, p)
		}
	}
	return stones
}

func (b *Board) touches(p Point, c Color) bool {
	return b.cells[p-stride] == c || b.cells[p-1] == c || b.cells[p+1] == c || b.cells[p+stride] == c
}

// place puts a stone on an empty point and appends the stones that die to
// captured. They are the mover's own if the move is a suicide.
func (b *Board) place(captured []Point, m Move) (_ []Point, suicide bool) {
	start := len(captured)
	b.set(m.Point, m.Color)
	for _, n := range m.Point.neighbours() {
		if b.cells[n] == m.Color.Other() {
			captured = b.captureIfDead(captured, n)
		}
	}
	if len(captured) > start {
		return captured, false
	}
	captured = b.captureIfDead(captured, m.Point)
	return captured, len(captured) > start
}

const cellLetters = ".xo"

// String returns the rows from the top joined by "/", with x for black, o for
// white and . for an empty point.
func (b Board) String() string {
	text := make([]byte, 0, gridCells)
	for y := int(b.height) - 1; y >= 0; y-- {
		for _, c := range b.cells[Pt(0, y):][:b.width] {
			text = append(text, cellLetters[c])
		}
		if y > 0 {
			text = append(text, '/')
		}
	}
	return string(text)
}

// ParseBoard reads what [Board.String] writes, in either case. Rows may also be
// lines, with spaces between the points.
func ParseBoard(text string) (Board, error) {
	var rows []string
	for row := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return r == '/' || r == '\n' }) {
		row = strings.Join(strings.Fields(row), "")
		if row != "" {
			rows = append(rows, row)
		}
	}

	if len(rows) == 0 {
		return NewBoard(0, 0)
	}
	b, err := NewBoard(len(rows[0]), len(rows))
	if err != nil {
		return Board{}, err
	}

	for i, row := range rows {
		y := len(rows) - 1 - i
		for x, letter := range row {
			c := strings.IndexRune(cellLetters, letter)
			if c < 0 {
				return Board{}, fmt.Errorf("row %d has %q, which is not x, o or a dot", y+1, letter)
			}
			if x < len(rows[0]) {
				b.set(Pt(x, y), Color(c))
			}
		}
		if len(row) != len(rows[0]) {
			return Board{}, fmt.Errorf("row %d has %d points, but the top row has %d", y+1, len(row), len(rows[0]))
		}
	}
	return b, nil
}
