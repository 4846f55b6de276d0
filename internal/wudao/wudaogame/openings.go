package wudaogame

import (
	"cmp"
	"math"
	"slices"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/internal/wudao/eval"
	"github.com/kishi/kishi/internal/wudao/opening"
)

// Opening is a first move that stands for its images.
type Opening struct {
	// Point has what is proved of it, and the network's estimate for players who make mistakes.
	game.Point
	// Images are the moves that are alike by symmetry, itself among them.
	Images []string `json:"images"`
}

// Openings returns the first moves of an empty 5x5 board, the fairest first. Any other state has none.
func Openings(s game.State) []Opening {
	openings := []Opening{}
	own, ok := s.(*state)
	if !ok || own.game.Position().Empty() != board.Full.Points {
		return openings
	}
	proof := opening.Default().Proved(own.game)
	for moves := board.Full.Distinct(0, board.Full.Points); moves != 0; moves &= moves - 1 {
		m := moves.First()
		after := board.Board(0).Play(m)
		o := Opening{Point: game.Point{Move: m.String(), Result: game.Unproved}}
		o.Winrate = 1 - float64(eval.Default().Evaluate(after, board.Full.Settle(after)).WinProbability())
		if proof.Wins.Has(m) {
			o.Result = game.Win
		}
		for symmetry := range board.Symmetries {
			o.Images = append(o.Images, board.Full.TransformMove(m, symmetry).String())
		}
		slices.Sort(o.Images)
		o.Images = slices.Compact(o.Images)
		openings = append(openings, o)
	}
	slices.SortStableFunc(openings, func(a, b Opening) int {
		return cmp.Compare(math.Abs(a.Winrate-0.5), math.Abs(b.Winrate-0.5))
	})
	return openings
}
