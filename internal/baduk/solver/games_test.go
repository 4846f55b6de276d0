package solver

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kishi/kishi/baduk"
)

// A user may click any stone or drag any region of any game. Every answer must come
// with assumptions that Try accepts, and with lines that the real board allows.
func TestAnyGroupOfAnyGame(t *testing.T) {
	skipIfShort(t)
	rng := rand.New(rand.NewPCG(5, 6))
	proved := 0
	for round := range 60 {
		width, height := 2+rng.IntN(12), 2+rng.IntN(12)
		board, _ := baduk.NewBoard(width, height)
		g, _ := baduk.NewGame(baduk.Setup{Board: board, First: baduk.Black})
		random := func() baduk.Point { return baduk.Pt(rng.IntN(width), rng.IntN(height)) }
		for range 1 + rng.IntN(3*width*height) {
			g.Play(baduk.Move{Color: g.ToMove(), Point: random()})
		}
		p := Problem{Board: g.Board(), ToMove: g.ToMove()}
		switch point := random(); {
		case round%3 == 0 && p.Board.At(point) != baduk.Empty:
			p.Target = []baduk.Point{point}
		case round%3 == 1:
			x, y := point.XY()
			p.Region = slices.DeleteFunc(slices.Collect(board.Points()), func(q baduk.Point) bool {
				qx, qy := q.XY()
				return qx > x || qy > y
			})
		}
		o := Options{Threads: 1, Nodes: 2000}
		s, err := Solve(t.Context(), p, o)
		if err != nil {
			if p.Target != nil {
				t.Errorf("%v, %v: %v", p.Board, p.Target, err)
			}
			continue
		}
		if s.Result != Unknown {
			proved++
		}
		if _, err := Try(t.Context(), p, s.Assumptions, s.Line, o); err != nil {
			t.Errorf("%v: %v after\n%s", p.Board, err, s.Describe())
		}
		g, _ = baduk.NewGame(baduk.Setup{Board: p.Board, First: p.ToMove})
		for _, move := range s.Line {
			if err := g.Play(baduk.Move{Color: g.ToMove(), Point: move}); err != nil {
				t.Fatalf("%v: %v in\n%s", p.Board, err, s.Describe())
			}
		}
	}
	if proved < 15 {
		t.Errorf("only %d are proved", proved)
	}
}
