package flatmc

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kishi/kishi/baduk"
)

func TestSkippedPlayoutsNeverChangeTheChoice(t *testing.T) {
	board, _ := baduk.NewBoard(5, 5)
	for seed := range uint64(5) {
		superko := baduk.Rules{Ko: baduk.PositionalSuperko}
		g, _ := baduk.NewGame(baduk.Setup{Board: board, First: baduk.Black, Rules: superko})
		for p := new(Position); !g.Over(); {
			moves := p.Load(g, g.ToMove(), 2)
			got := p.Best(t.Context(), slices.Clone(moves), 20, rand.New(rand.NewPCG(seed, 0)))

			random := rand.New(rand.NewPCG(seed, 0))
			want := baduk.Pass
			most := -1.0
			random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
			for _, move := range moves {
				if wins := p.Wins(move, 20, random.Uint64()); wins > most {
					want, most = move, wins
				}
			}
			if err := g.Play(baduk.Move{Color: g.ToMove(), Point: got}); err != nil || got != want {
				t.Fatalf("chose %v (%v), and all the playouts choose %v, on %v", got, err, want, g.Board())
			}
		}
	}
}

func TestWinsAreTheMovers(t *testing.T) {
	// Both sides live, and whoever takes C3 leads by one point.
	board, _ := baduk.ParseBoard(".xxo./xxxoo/.x.o./xxooo/.xoo.")
	g, _ := baduk.NewGame(baduk.Setup{Board: board, First: baduk.Black})
	var p Position
	for _, c := range []struct {
		side       baduk.Color
		komi, wins float64
	}{
		{baduk.Black, 0.5, 10},
		{baduk.Black, 1, 5},
		{baduk.Black, 1.5, 0},
		{baduk.White, -0.5, 10},
		{baduk.White, -1.5, 0},
	} {
		moves := p.Load(g, c.side, c.komi)
		if len(moves) != 1 || p.Wins(moves[0], 10, 1) != c.wins {
			t.Errorf("%+v: the candidates are %v, and the first wins %g", c, moves, p.Wins(moves[0], 10, 1))
		}
	}
}
