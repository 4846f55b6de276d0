package baduk

import (
	"fmt"
	"slices"
)

// Count is the score of a game once its dead stones are agreed.
type Count struct {
	// Black and White are each side's points. White's include the [Game.Bonus].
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

// Bonus returns [Setup.Bonus] with the half point of a button. That goes to the first
// side to pass, or if nobody has, to the side to move.
func (g *Game) Bonus() float64 {
	if !g.setup.Rules.Button {
		return g.setup.Bonus()
	}
	taker := g.ToMove()
	if first := slices.IndexFunc(g.history, func(t turn) bool { return t.Point == Pass }); first >= 0 {
		taker = g.history[first].Color
	}
	if taker == Black {
		return g.setup.Bonus() - 0.5
	}
	return g.setup.Bonus() + 0.5
}

// GroupTax returns the points that a colour loses under the [Tax] of that name: two for each
// of its groups, which are joined by their territory, and less for one that has no more.
// The board has only living stones.
func (b *Board) GroupTax(territory *Board, c Color) (points int) {
	groups := *b
	for p := range b.Points() {
		if territory.At(p) == c {
			groups.set(p, c)
		}
	}
	var seen [gridCells]bool
	for p := range b.Points() {
		if territory.At(p) != c || seen[p] {
			continue
		}
		surrounded := 0
		for _, q := range groups.Chain(p) {
			seen[q] = true
			if territory.At(q) == c {
				surrounded++
			}
		}
		points += min(surrounded, 2)
	}
	return points
}

// Count scores the board as it stands, once the chains through the dead points
// are taken off. The rules' [Tax] says which surrounded points count for nobody.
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
		points = prisoners
	}
	tax := g.setup.Rules.Taxed()
	if tax != NoTax {
		board.clearSekiEyes(&g.board, &territory)
	}
	for c := Black; c <= White && tax == GroupTax; c++ {
		points[c] -= board.GroupTax(&territory, c)
	}
	for p := range board.Points() {
		points[territory.At(p)]++
		if g.setup.Rules.Scoring == Area {
			points[board.At(p)]++
		}
	}
	return Count{Black: float64(points[Black]), White: float64(points[White]) + g.Bonus(), Territory: territory}, nil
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
