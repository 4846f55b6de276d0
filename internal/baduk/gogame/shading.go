package gogame

import (
	"math/rand/v2"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/engine/influence"
	"github.com/kishi/kishi/internal/game"
)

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
