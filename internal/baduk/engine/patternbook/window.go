package patternbook

import (
	"math/bits"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
)

const (
	radius = 2 // of a window
	side   = 2*radius + 1
	cells  = side * side
	centre = cells / 2
	// Reach is how far from the last move a stone still marks the window.
	Reach = radius + 2
)

// OffBoard is what a point beyond the edge holds in [Surroundings].
const OffBoard = baduk.Black | baduk.White

// Surroundings is what stands within Reach of the last move, by row and column
// from the lower left.
type Surroundings [2*Reach + 1][2*Reach + 1]baduk.Color

// Around returns the surroundings of a point of a board.
func Around(b *baduk.Board, p baduk.Point) (s Surroundings) {
	width, height := b.Size()
	for y := range s {
		first, row := s.Row(y, p, width, height)
		for i := range row {
			row[i] = b.At(first + baduk.Point(i))
		}
	}
	return s
}

// Row readies a row of the surroundings of a point, for a board of any kind. It
// returns the part that is on the board, with its leftmost point, to be filled in.
func (s *Surroundings) Row(y int, p baduk.Point, width, height int) (first baduk.Point, row []baduk.Color) {
	const x = OffBoard
	s[y] = [...]baduk.Color{x, x, x, x, x, x, x, x, x}
	px, py := p.XY()
	py += y - Reach
	if py < 0 || py >= height {
		return baduk.Pass, nil
	}
	left, right := max(px-Reach, 0), min(px+Reach+1, width)
	return baduk.Pt(left, py), s[y][left-px+Reach : right-px+Reach]
}

// What a cell of a window can be, as the side to move sees it.
const (
	neutral = iota
	ownInfluence
	enemyInfluence
	ownStone
	enemyStone
	offBoard
	kinds

	symbols = "0@$MEX"
)

// window is the cells around the last move, row by row from the lower left.
type window [cells]uint8

// window marks the empty cells with the influence of [influence.Map]. It sums a
// whole row at once, in lanes that hold 2 for an own stone, 0 for an enemy's, and 1.
func (s *Surroundings) window(mover baduk.Color) (w window) {
	const lane = 6  // bits
	const even = 16 // the sum of the weights, which is the value of no influence
	worth := [4]uint64{1, 1, 1, 1}
	worth[mover&3] = 2
	worth[mover.Other()&3] = 0
	kind := [4]uint8{OffBoard: offBoard}
	kind[mover&3] = ownStone
	kind[mover.Other()&3] = enemyStone

	var rows [len(s)]uint64
	for y := range s {
		r := &s[y]
		rows[y] = worth[r[0]&3] | worth[r[1]&3]<<lane | worth[r[2]&3]<<(2*lane) |
			worth[r[3]&3]<<(3*lane) | worth[r[4]&3]<<(4*lane) | worth[r[5]&3]<<(5*lane) |
			worth[r[6]&3]<<(6*lane) | worth[r[7]&3]<<(7*lane) | worth[r[8]&3]<<(8*lane)
	}

	for y := range side {
		far := rows[y] + rows[y+4]
		near := rows[y+1] + rows[y+3]
		own := rows[y+2]
		sums := own + (near+2*own)>>lane + (far+2*near)>>(2*lane) + (near+2*own)>>(3*lane) + own>>(4*lane)
		for x := range side {
			sum := int32(sums>>(x*lane)&(1<<lane-1)) - even
			c := s[y+2][x+2] & 3
			mark := uint8(uint32(-sum)>>31*ownInfluence + uint32(sum)>>31*enemyInfluence)
			w[y*side+x] = kind[c] | mark&[4]uint8{baduk.Empty: 3}[c]
		}
	}
	return w
}

// isCorner reports whether a corner of the board cuts the window to 3x3.
func (w *window) isCorner() bool {
	atSide := w[centre-1] == offBoard || w[centre+1] == offBoard
	atTopOrBottom := w[centre-side] == offBoard || w[centre+side] == offBoard
	return atSide && atTopOrBottom
}

// empties has a bit for each cell where a reply could be.
func (w *window) empties() (set uint32) {
	for cell, kind := range w {
		set |= (uint32(kind) - ownStone) >> 31 << cell
	}
	return set &^ (1 << centre)
}

func firstCell(set uint32) int { return bits.TrailingZeros32(set) }

// Pattern is a window with a reply, and is the same in all eight orientations.
//
// Its digits in base 6 are the cells other than the centre, oriented so that the reply
// is below the centre, or between there and the lower right corner. The reply has
// the digit of a cell off the board, and is told from those by standing alone.
type Pattern uint64

// patternLimit is 6^24, which is above every pattern.
const patternLimit = 4738381338321616896

// readingOrder lists the cells as the digits run, from the most significant. The
// nearest come first, since they vary least among the common patterns.
var readingOrder = [cells - 1]int{7, 11, 13, 17, 6, 8, 16, 18, 2, 10, 14, 22, 1, 3, 5, 9, 15, 19, 21, 23, 0, 4, 20, 24}

// weights is the place value of each cell under each symmetry, and facings the one
// or two symmetries that put a reply on that cell where a pattern has it.
var weights, facings = func() (weights [cells][grid.SymmetryCount]uint64, facings [cells][2]grid.Symmetry) {
	for cell := range cells {
		var fitting []grid.Symmetry
		for _, s := range grid.Symmetries {
			image := s.Index(cell, side, side)
			right := image%side - radius
			down := image/side - radius
			if 0 <= right && right <= down {
				fitting = append(fitting, s)
			}
			if place := slices.Index(readingOrder[:], image); place >= 0 {
				weights[cell][s] = 1
				for range len(readingOrder) - 1 - place {
					weights[cell][s] *= kinds
				}
			}
		}
		facings[cell] = [2]grid.Symmetry{fitting[0], fitting[len(fitting)-1]}
	}
	return weights, facings
}()

// encodings is a window as a number under each symmetry.
type encodings [grid.SymmetryCount]uint64

func (w *window) encodings() encodings {
	var r0, r1, r2, r3, r4, r5, r6, r7 uint64 // an array would not stay in registers
	for cell, kind := range w {
		digit := uint64(kind)
		weight := &weights[cell]
		r0 += digit * weight[0]
		r1 += digit * weight[1]
		r2 += digit * weight[2]
		r3 += digit * weight[3]
		r4 += digit * weight[4]
		r5 += digit * weight[5]
		r6 += digit * weight[6]
		r7 += digit * weight[7]
	}
	return encodings{r0, r1, r2, r3, r4, r5, r6, r7}
}

// pattern returns the pattern of a reply on an empty cell of the window.
func (r *encodings) pattern(w *window, cell int) Pattern {
	change := uint64(offBoard - w[cell])
	a := facings[cell][0] & 7
	b := facings[cell][1] & 7
	return Pattern(min(r[a]+change*weights[cell][a], r[b]+change*weights[cell][b]))
}

// String returns the paper's 25 symbols, row by row: ! for the last move, # for
// the reply, M and E for own and enemy stones, @ and $ for empty points under own
// and enemy influence, 0 for neutral ones and X for those off the board.
func (p Pattern) String() string {
	var text [cells]byte
	for _, cell := range slices.Backward(readingOrder[:]) {
		text[cell] = symbols[p%kinds]
		p = p / kinds
	}
	text[centre] = '!'
	var rowOnBoard, columnOnBoard [side]bool
	for cell, symbol := range text {
		if symbol != 'X' {
			rowOnBoard[cell/side] = true
			columnOnBoard[cell%side] = true
		}
	}
	for cell, symbol := range text {
		if symbol == 'X' && rowOnBoard[cell/side] && columnOnBoard[cell%side] {
			text[cell] = '#'
		}
	}
	return string(text[:])
}
