package gogame

import (
	"math/rand/v2"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/engine/book"
	"github.com/kishi/kishi/internal/baduk/engine/influence"
	"github.com/kishi/kishi/internal/game"
)

// MasterMove is a move with how often masters played it, and how those games ended
// for them. The games that are neither wins nor losses are drawn or have no result.
type MasterMove struct {
	Move   string `json:"move"`
	Count  int    `json:"count"`
	Wins   int    `json:"wins"`
	Losses int    `json:"losses"`
	Source string `json:"source"` // the name of one of the games
	// Doubtful says that the count is mostly of other places, which the book cannot
	// tell from this one. Such a move is listed, but not marked on the board.
	Doubtful bool `json:"doubtful,omitempty"`
}

// MasterMoves returns the pattern book's legal replies to the last move, the most played
// first and the doubtful last. It has none for a state of another game.
func (c Custom) MasterMoves(s game.State) []MasterMove {
	st, ours := s.(*state)
	if !ours {
		return nil
	}
	patterns := c.Patterns()
	board := st.game.Board()
	played := st.game.Moves()
	moves, doubtful := []MasterMove{}, []MasterMove{}
	for _, r := range patterns.Replies(st.game, st.toMove) {
		m := MasterMove{
			Move:     r.Point.String(),
			Count:    int(r.Count),
			Wins:     int(r.Wins),
			Losses:   int(r.Losses),
			Source:   patterns.Source(r.Entry),
			Doubtful: book.OnUnseenEdge(&board, played[len(played)-1].Point, r.Point),
		}
		if m.Doubtful {
			doubtful = append(doubtful, m)
		} else {
			moves = append(moves, m)
		}
	}
	return append(moves, doubtful...)
}

// Shadings returns the papers' fields and regions, or nil for a state of another game.
// The regions are halves of the legal moves, with ties broken in the same way every time.
func Shadings(of game.State) (shadings []game.Shading) {
	s, ours := of.(*state)
	if !ours {
		return nil
	}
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
		isInside := func(p baduk.Point) float64 { return inside[p] }
		add("region-"+m.String(), "Region "+m.Title(), game.ShadeRegion, isInside)
	}
	return shadings
}

// Overlays implements [game.State]. Go has shadings instead.
func (*state) Overlays() []game.Overlay { return nil }
