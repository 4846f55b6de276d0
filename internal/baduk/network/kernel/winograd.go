package kernel

// Tiling computes a 3x3 convolution on a square of points with one multiplication
// for each slot, in place of nine for each point.
type Tiling struct {
	Side int // of the square
	// Each matrix is applied along the rows and then along the columns.
	enter, leave [][]float32
	weigh        [][3]float64
}

// The tilings, which interpolate at 0, 1, -1, 2, infinity and, for the larger, -2.
var (
	ByThrees = &Tiling{
		Side:  3,
		enter: [][]float32{{2, -1, -2, 1, 0}, {0, -2, -1, 1, 0}, {0, 2, -3, 1, 0}, {0, -1, 0, 1, 0}, {0, 2, -1, -2, 1}},
		leave: [][]float32{{1, 1, 1, 1, 0}, {0, 1, -1, 2, 0}, {0, 1, 1, 4, 1}},
		weigh: [][3]float64{{1. / 2, 0, 0}, {-1. / 2, -1. / 2, -1. / 2}, {-1. / 6, 1. / 6, -1. / 6}, {1. / 6, 1. / 3, 2. / 3}, {0, 0, 1}},
	}
	ByFours = &Tiling{
		Side: 4,
		enter: [][]float32{{4, 0, -5, 0, 1, 0}, {0, -4, -4, 1, 1, 0}, {0, 4, -4, -1, 1, 0},
			{0, -2, -1, 2, 1, 0}, {0, 2, -1, -2, 1, 0}, {0, 4, 0, -5, 0, 1}},
		leave: [][]float32{{1, 1, 1, 1, 1, 0}, {0, 1, -1, 2, -2, 0}, {0, 1, 1, 4, 4, 0}, {0, 1, -1, 8, -8, 1}},
		weigh: [][3]float64{{1. / 4, 0, 0}, {-1. / 6, -1. / 6, -1. / 6}, {-1. / 6, 1. / 6, -1. / 6},
			{1. / 24, 1. / 12, 1. / 6}, {1. / 24, -1. / 12, 1. / 6}, {0, 0, 1}},
	}
)

// widestSpan is the side of the largest tile with its border.
const widestSpan = 6

// Slots returns the number of a tile's slots, which is that of its points with their border.
func (t *Tiling) Slots() int { return (t.Side + 2) * (t.Side + 2) }

// Tiles returns how many tiles cover a line of points.
func (t *Tiling) Tiles(points int) int { return (points + t.Side - 1) / t.Side }

// Share returns how much a slot's weight has of the weight at a row and a column of
// the 3x3 window. Slots run down the columns, as two passes leave them.
func (t *Tiling) Share(slot, row, column int) float32 {
	span := t.Side + 2
	return float32(t.weigh[slot%span][row] * t.weigh[slot/span][column])
}
