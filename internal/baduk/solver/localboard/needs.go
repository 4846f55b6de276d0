package localboard

import (
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
)

// Points returns where some cells are on the board.
func (lb *Board) Points(cells Bitboard) []baduk.Point {
	return slices.DeleteFunc(slices.Clone(lb.Layout.Region), func(p baduk.Point) bool { return !cells.Has(lb.Cell(p)) })
}

// Needs returns what a win in a zone takes for granted outside the region: the winner's stones that are safe,
// and the empty points that are not simply the loser's. With neither, it holds whatever stands outside the zone.
func (lb *Board) Needs(zone Bitboard, winner Side) (safe, rim []baduk.Point) {
	board := &lb.Layout.Board
	points := lb.Points(zone)
	beside := grid.Border(board, points, grid.Orthogonal)
	for _, p := range grid.Border(board, points, grid.AllAround) {
		// A diagonal matters only to the attacker, for whom it makes an eye false.
		touches := slices.Contains(beside, p)
		switch {
		case lb.Cell(p) != Pass || !touches && winner == Defender:
		case board.At(p) == lb.Colors[winner]:
			safe = append(safe, board.Chain(p)...)
		case board.At(p) == baduk.Empty && touches && (winner == Attacker || !lb.attackerOwns(p)):
			rim = append(rim, p)
		}
	}
	if winner == Defender {
		rim = append(rim, lb.Points(zone&lb.Exits&lb.Anchor[Defender])...)
	}
	return safe, rim
}
