package joseki

import (
	"math"
	"slices"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/study/pattern"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/library"
)

func TestALookupCountsWhatASearchFinds(t *testing.T) {
	size := library.Board{Width: 19, Height: 19}
	index := func(name string) int {
		p, _ := baduk.ParsePoint(name)
		x, y := p.XY()
		return (size.Height-1-y)*size.Width + x
	}
	for _, c := range []struct {
		stone   string
		color   baduk.Color
		replies []string // which the position's symmetry makes equal
	}{
		{"R16", baduk.Black, []string{"P17"}},
		{"D3", baduk.White, []string{"D5"}},
		{"Q4", baduk.Black, []string{"R6", "O3"}},
	} {
		stone, _ := baduk.ParsePoint(c.stone)
		board, _ := baduk.NewBoard(size.Width, size.Height)
		_ = board.Set(stone, c.color) // it is on the board
		replier := c.color.Other()

		from, to := cornerOf(size, stone)
		corner, topLeft := pattern.Cut(&board, from, to)
		next := game.Side(replier - baduk.Black)
		query := pattern.Search(corner, pattern.Options{Swap: true, Next: next, TopLeft: topLeft})
		found := Masters().Find(size, corner, query)

		stones := make([]baduk.Color, size.Width*size.Height)
		stones[index(c.stone)] = c.color
		opening := make([]PointCounts, len(stones))
		corners := make([]PointCounts, len(stones))
		Masters().NewLookup(size).Count(stones, opening, corners)

		var played, atOnce float64
		for _, reply := range c.replies {
			counts := corners[index(reply)]
			played += float64(counts.Played[replier])
			atOnce += float64(counts.AtOnce[replier])
			if counts != corners[index(c.replies[0])] || int(counts.Seen) != found.Hits {
				t.Errorf("%s after %s: %+v, of %d hits", reply, c.stone, counts, found.Hits)
			}
		}
		for _, move := range found.Continuations {
			if move.Side == next && slices.Contains(c.replies, move.Move) {
				played -= float64(move.Count)
				atOnce -= float64(move.Count - move.Later)
			}
		}
		if corners[index(c.replies[0])].Played[replier] < 1000 || math.Abs(played)+math.Abs(atOnce) > 0.5 {
			t.Errorf("after %s, the counts of %v are off by %v and %v", c.stone, c.replies, played, atOnce)
		}
	}
}
