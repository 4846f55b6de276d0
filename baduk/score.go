package baduk

import "fmt"

// Count is the score of a game once its dead stones are agreed.
type Count struct {
	// Black and White are each side's points. White's include komi and any
	// compensation for the handicap.
	Black, White float64
	// Territory shows who surrounds each point that is empty or holds a dead stone.
	Territory Board
}

// Lead returns Black's points less White's.
func (c Count) Lead() float64 { return c.Black - c.White }

// Bonus returns the points that White starts with: komi, and the rules'
// compensation for the handicap.
func (s Setup) Bonus() float64 {
	switch {
	case s.Handicap < 2 || s.Rules.Compensation == NoCompensation:
		return s.Komi
	case s.Rules.Compensation == PointPerExtraStone:
		return s.Komi + float64(s.Handicap-1)
	}
	return s.Komi + float64(s.Handicap)
}

// Count scores the board as it stands, once the chains through the dead points
// are taken off. Under territory scoring, the eyes of a group in seki count for
// nobody.
func (g *Game) Count(dead []Point) (Count, error) {
	board, prisoners := g.board, g.prisoners
	for _, p := range dead {
		if !board.Contains(p) || g.board.At(p) == Empty {
			return Count{}, fmt.Errorf("there is no stone on %v to mark as dead", p)
		}
		if color := board.At(p); color != Empty {
			for _, stone := range board.Chain(p) {
				board.set(stone, Empty)
				prisoners[color.Other()]++
			}
		}
	}

	territory := board.surrounded()
	var points [3]int
	if g.setup.Rules.Scoring == Territory {
		board.clearSekiEyes(&g.board, &territory)
		points = prisoners
	}
	for p := range board.Points() {
		points[territory.At(p)]++
		if g.setup.Rules.Scoring == Area {
			points[board.At(p)]++
		}
	}
	return Count{Black: float64(points[Black]), White: float64(points[White]) + g.setup.Bonus(), Territory: territory}, nil
}

// surrounded returns a board that gives each empty region bordered by one colour
// alone to that colour.
func (b *Board) surrounded() Board {
	territory, _ := NewBoard(b.Size())
	var seen [gridCells]bool
	for p := range b.Points() {
		if b.At(p) != Empty || seen[p] {
			continue
		}
		region := b.Chain(p)
		var borders [4]bool
		for _, q := range region {
			seen[q] = true
			for _, n := range q.neighbours() {
				borders[b.At(n)] = true
			}
		}
		for owner := Black; owner <= White; owner++ {
			if borders[owner] && !borders[owner.Other()] {
				for _, q := range region {
					territory.set(q, owner)
				}
			}
		}
	}
	return territory
}
