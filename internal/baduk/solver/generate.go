package solver

import (
	"math/rand/v2"

	"github.com/kishi/kishi/baduk"
)

// Enclosed returns a random problem on a 19x19 board: a group in the corner or on
// the side, inside a solid wall, with so many empty points, from 3 to 30. Target and
// Region are set. It need not be a good problem, nor one in which the first move matters.
func Enclosed(rng *rand.Rand, empty int) Problem {
	empty = max(3, min(empty, 30))
	for {
		if p, ok := tryEnclosed(rng, empty); ok {
			return p
		}
	}
}

func tryEnclosed(rng *rand.Rand, empty int) (p Problem, ok bool) {
	p.Board, _ = baduk.NewBoard(19, 19)
	defender := baduk.Black + baduk.Color(rng.IntN(2))
	p.ToMove = baduk.Black
	left := 3 * rng.IntN(2)
	height := 2 + rng.IntN(4)
	width := max(3, (2*empty+rng.IntN(5))/height)
	if left+width > 17 {
		return p, false
	}

	// The defender's stones are likeliest along the wall, and the attacker has a few inside.
	for y := range height + 1 {
		for x := max(left-1, 0); x <= left+width; x++ {
			point := baduk.Pt(x, y)
			color := defender.Other()
			if x >= left && x < left+width && y < height {
				p.Region = append(p.Region, point)
				own := 0.2
				if y == height-1 || y > 0 && (x == left+width-1 || x == left && left > 0) {
					own = 0.65
				}
				if priority := rng.Float64(); priority < own {
					color = defender
				} else if priority > own+0.15 {
					color = baduk.Empty
					empty--
				}
			}
			_ = p.Board.Set(point, color) // on the board by the test above
		}
	}

	for _, point := range p.Region {
		if chain := p.Board.Chain(point); p.Board.At(point) == defender && len(chain) > len(p.Target) {
			p.Target = chain
		}
	}
	_, err := baduk.NewGame(baduk.Setup{Board: p.Board, First: p.ToMove})
	return p, empty == 0 && len(p.Target) > 1 && err == nil
}
