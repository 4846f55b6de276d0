// Package influence measures how stones bear on the points around them.
//
// [Field], in this file, is the potential of Oshima, Yamada and Endo, "Application
// of Potential Range Search for Igo", and region.go has their ways to keep half of
// the moves by it. [Map], in map.go, is the coarser influence that marks the
// pattern book's windows. Neither knows any rule of Go.
package influence

import (
	"math"

	"github.com/kishi/kishi/baduk"
)

// Potentials are whole multiples of 1/unit. Sums of them are exact, so a stone
// that goes leaves no trace, and points that symmetry makes equal compare equal.
const unit = 1 << 52

// falloff is 2^-r by the distance in rows and in columns.
var falloff = func() (table [baduk.MaxSize + 1][baduk.MaxSize + 1]int64) {
	for dy := range table {
		for dx := range table {
			table[dy][dx] = int64(math.Round(unit * math.Exp2(-math.Sqrt(float64(dx*dx+dy*dy)))))
		}
	}
	return table
}()

// Field is the potential of a board's stones, each of which gives 2^-r at
// Euclidean distance r. The zero value is ready for [Field.Update].
type Field struct {
	board baduk.Board
	// sums is by colour, row and column, from one line outside the board.
	sums [2][baduk.MaxSize + 2][baduk.MaxSize + 2]int64
}

// Update brings the field up to date with a board. It pays only for the stones that have
// come or gone since the last board.
func (f *Field) Update(b *baduk.Board) {
	width, height := b.Size()
	if w, h := f.board.Size(); w != width || h != height {
		empty, _ := baduk.NewBoard(width, height) // the size is a board's
		*f = Field{board: empty}
	}
	for p := range b.Points() {
		if was, now := f.board.At(p), b.At(p); was != now {
			f.add(p, was, -1)
			f.add(p, now, 1)
		}
	}
	f.board = *b
}

func (f *Field) add(p baduk.Point, c baduk.Color, sign int64) {
	if c == baduk.Empty {
		return
	}
	width, height := f.board.Size()
	px, py := p.XY()
	for y := range height + 2 {
		row := &f.sums[c-baduk.Black][y]
		given := &falloff[abs(y-1-py)]
		for x := range width + 2 {
			row[x] += sign * given[abs(x-1-px)]
		}
	}
}

func abs(n int) int { return max(n, -n) }

func (f *Field) signed(x, y int) int64 { return f.sums[0][y+1][x+1] - f.sums[1][y+1][x+1] }

// Potential returns the potential with black stones positive and white negative.
func (f *Field) Potential(p baduk.Point) float64 { return float64(f.signed(p.XY())) / unit }

// Unsigned returns the potential with all stones positive.
func (f *Field) Unsigned(p baduk.Point) float64 {
	x, y := p.XY()
	return float64(f.sums[0][y+1][x+1]+f.sums[1][y+1][x+1]) / unit
}

// Gradient returns the slope of [Field.Potential] by Horn's method, which weighs
// the eight neighbours. At the edge, the potential goes on beyond the board.
func (f *Field) Gradient(p baduk.Point) float64 {
	x, y := p.XY()
	rising := f.signed(x+1, y+1) - f.signed(x-1, y-1)
	falling := f.signed(x+1, y-1) - f.signed(x-1, y+1)
	east := 2*(f.signed(x+1, y)-f.signed(x-1, y)) + rising + falling
	north := 2*(f.signed(x, y+1)-f.signed(x, y-1)) + rising - falling
	return math.Hypot(float64(east), float64(north)) / (8 * unit)
}
