package gogame

import (
	"math/rand/v2"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/engine/book"
	"github.com/kishi/kishi/internal/baduk/engine/influence"
	"github.com/kishi/kishi/internal/game"
)

// MasterMoves implements [game.Explorer] with the replies to the last move.
func (Game) MasterMoves(s game.State) []game.MasterMove { return Custom{}.MasterMoves(s) }

// MasterMoves implements [game.Explorer].
func (c Custom) MasterMoves(s game.State) []game.MasterMove {
	st, ours := s.(*state)
	if !ours {
		return nil
	}
	patterns, board, played := c.Patterns(), st.game.Board(), st.game.Moves()
	moves, doubtful := []game.MasterMove{}, []game.MasterMove{}
	for _, r := range patterns.Replies(st.game, st.toMove) {
		m := game.MasterMove{Move: r.Point.String(), Count: int(r.Count), Wins: int(r.Wins), Losses: int(r.Losses), Source: patterns.Source(r.Entry)}
		m.Doubtful = book.OnUnseenEdge(&board, played[len(played)-1].Point, r.Point)
		if m.Doubtful {
			doubtful = append(doubtful, m)
		} else {
			moves = append(moves, m)
		}
	}
	return append(moves, doubtful...)
}

// Shadings implements [game.Shader]. The regions are halves of the legal moves,
// with ties broken in the same way every time.
func (s *state) Shadings() (shadings []game.Shading) {
	board := s.game.Board()
	points := slices.Collect(board.Points())
	add := func(name, title, kind string, value func(baduk.Point) float64) {
		// The scale fits the empty points, since the stones hide their own.
		o := game.Shading{Name: name, Title: title, Kind: kind}
		for _, p := range points {
			v := value(p)
			o.Values = append(o.Values, v)
			if board.At(p) == baduk.Empty {
				o.Full = max(o.Full, v, -v)
			}
		}
		if o.Full == 0 {
			o.Full = 1
		}
		shadings = append(shadings, o)
	}

	marks := influence.MapOf(&board)
	var field influence.Field
	field.Update(&board)
	add("influence", "Influence, as the pattern book sees it", game.ShadeSides, func(p baduk.Point) float64 {
		if board.At(p) != baduk.Empty {
			return 0
		}
		return float64(marks.At(p))
	})
	add("potential", "Potential", game.ShadeSides, field.Potential)
	add("unsigned", "Potential with both colours positive", game.ShadeAmount, field.Unsigned)
	add("gradient", "Gradient of the potential", game.ShadeAmount, field.Gradient)

	legal := slices.DeleteFunc(slices.Clone(points), func(p baduk.Point) bool {
		return board.At(p) != baduk.Empty || s.game.Check(baduk.Move{Color: s.toMove, Point: p}) != nil
	})
	for _, m := range influence.Methods {
		inside := map[baduk.Point]float64{}
		for _, p := range field.Region(m, 0, slices.Clone(legal), rand.New(rand.NewPCG(0, 0))) {
			inside[p] = 1
		}
		add("region-"+m.String(), "Region "+m.Title(), game.ShadeRegion, func(p baduk.Point) float64 { return inside[p] })
	}
	return shadings
}
