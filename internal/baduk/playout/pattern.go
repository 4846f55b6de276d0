package playout

import "github.com/kishi/kishi/baduk"

// shapes are the hane, cut and edge replies described by Gelly, Wang, Munos and
// Teytaud, "Modification of UCT with Patterns in Monte-Carlo Go" (2006). The
// move is in the middle, and each shape holds for either colour in any orientation.
//
//	X O  stones of the two colours    x  anything but X    .  empty
//	#    the border                   o  anything but O    ?  anything
var shapes = [][3]string{
	{"XOX", "...", "???"}, // hane on both sides
	{"XO.", "...", "?.?"}, // hane that leaves no cut
	{"XO?", "X..", "x.?"}, // turn
	{"XO?", "O.o", "?o?"}, // cut
	{"XO?", "O.X", "???"}, // cut that has been peeped at
	{"?X?", "O.O", "ooo"}, // push through
	{"X.?", "O.?", "###"}, // chase along the edge
	{"?X?", "x.O", "###"}, // block on the edge
	{"?XO", "x.x", "###"}, // descend
	{"?OX", "X.O", "###"}, // cut on the edge
}

// aroundOffsets gives the place of each neighbour in cell.around, as x and y.
var aroundOffsets = [8][2]int{{0, 1}, {-1, 0}, {1, 0}, {0, -1}, {-1, 1}, {1, 1}, {-1, -1}, {1, -1}}

// goodShape has a bit for each value of cell.around that matches a shape.
var goodShape [1 << 16 / 64]uint64

func init() {
	for _, rows := range shapes {
		for symmetry := range 8 {
			var symbols [8]byte
			for i, offset := range aroundOffsets {
				x, y := offset[0]*(1-symmetry&1*2), offset[1]*(1-symmetry&2)
				if symmetry&4 != 0 {
					x, y = y, x
				}
				symbols[i] = rows[1-y][1+x]
			}
			markShapes(symbols[:], 0, baduk.Black)
			markShapes(symbols[:], 0, baduk.White)
		}
	}
}

// markShapes sets every neighbourhood that the symbols allow, with x as X.
func markShapes(symbols []byte, around uint16, x baduk.Color) {
	if len(symbols) == 0 {
		goodShape[around/64] |= 1 << (around % 64)
		return
	}
	last := len(symbols) - 1
	for c := baduk.Empty; c <= border; c++ {
		var fits bool
		switch symbols[last] {
		case 'X', 'x':
			fits = (c == x) == (symbols[last] == 'X')
		case 'O', 'o':
			fits = (c == x.Other()) == (symbols[last] == 'O')
		case '.':
			fits = c == baduk.Empty
		case '#':
			fits = c == border
		default:
			fits = true
		}
		if fits {
			markShapes(symbols[:last], around<<2|uint16(c), x)
		}
	}
}

// GoodShape reports whether a move on the empty point p makes a known local shape.
func (b *Board) GoodShape(p Point) bool {
	around := b.cells[p&mask].around
	return goodShape[around/64]>>(around%64)&1 != 0
}
