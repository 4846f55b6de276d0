package influence

import "github.com/kishi/kishi/baduk"

// margin is how far a stone's influence reaches.
const margin = 2

// Map is the influence of some stones. Each gives 2 at Manhattan distance 1 and 1
// at distance 2, Black's positive. The zero value is the map of an empty board.
type Map struct {
	sums [baduk.MaxSize + 2*margin][baduk.MaxSize + 2*margin]int8
}

// MapOf returns the influence of a board's stones.
func MapOf(b *baduk.Board) (m Map) {
	for p := range b.Points() {
		if c := b.At(p); c != baduk.Empty {
			m.add(p, c)
		}
	}
	return m
}

func (m *Map) add(p baduk.Point, c baduk.Color) {
	sign := int8(3 - 2*int(c))
	x, y := p.XY()
	x, y = x+margin, y+margin
	m.sums[y-2][x] += sign
	m.sums[y+2][x] += sign
	for _, row := range [2]int{y - 1, y + 1} {
		m.sums[row][x-1] += sign
		m.sums[row][x] += 2 * sign
		m.sums[row][x+1] += sign
	}
	m.sums[y][x-2] += sign
	m.sums[y][x-1] += 2 * sign
	m.sums[y][x+1] += 2 * sign
	m.sums[y][x+2] += sign
}

// At returns the influence on a point.
func (m *Map) At(p baduk.Point) int {
	x, y := p.XY()
	return int(m.sums[y+margin][x+margin])
}

// Owner returns the colour with more influence on a point, or Empty.
func (m *Map) Owner(p baduk.Point) baduk.Color {
	switch sum := m.At(p); {
	case sum > 0:
		return baduk.Black
	case sum < 0:
		return baduk.White
	}
	return baduk.Empty
}
