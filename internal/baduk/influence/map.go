package influence

import "github.com/kishi/kishi/baduk"

// Margin is how far a stone's influence reaches.
const Margin = 2

// Map is the influence of some stones. Each gives 2 at Manhattan distance 1 and 1
// at distance 2, Black's positive. The zero value is that of an empty board.
type Map struct {
	sums [baduk.MaxSize + 2*Margin][baduk.MaxSize + 2*Margin]int8
}

// MapOf returns the influence of a board's stones.
func MapOf(b *baduk.Board) (m Map) {
	for p := range b.Points() {
		if c := b.At(p); c != baduk.Empty {
			m.Add(p, c)
		}
	}
	return m
}

// Add counts a stone that has come.
func (m *Map) Add(p baduk.Point, c baduk.Color) {
	sign := int8(3 - 2*int(c))
	x, y := p.XY()
	x, y = x+Margin, y+Margin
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

// Remove forgets a stone that has gone.
func (m *Map) Remove(p baduk.Point, c baduk.Color) { m.Add(p, c.Other()) }

// At returns the influence on a point.
func (m *Map) At(p baduk.Point) int {
	x, y := p.XY()
	return int(m.sums[y+Margin][x+Margin])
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
