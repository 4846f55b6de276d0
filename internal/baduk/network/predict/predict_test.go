package predict

import (
	"math"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/baduk/network"
)

func TestEightSymmetriesMakeMirrorImagesEqual(t *testing.T) {
	board, _ := baduk.NewBoard(7, 7)
	g, _ := baduk.NewGame(baduk.Setup{Board: board, First: baduk.Black, Komi: 0.5})
	seen := New(network.BuiltIn(), network.Symmetries).Evaluate(g, baduk.Black)
	chances := map[baduk.Point]float64{}
	total := 0.0
	for _, guess := range seen.Guesses {
		chances[guess.Move] = guess.Probability
		total += guess.Probability
	}
	for _, p := range []baduk.Point{baduk.Pt(4, 3), baduk.Pt(3, 2), baduk.Pt(3, 4)} {
		if ratio := chances[p] / chances[baduk.Pt(2, 3)]; math.Abs(ratio-1) > 1e-4 {
			t.Errorf("%v is %v times as likely as C4", p, ratio)
		}
	}
	if len(chances) != 50 || math.Abs(total-1) > 1e-4 || seen.Lead < 3 || seen.Winrate < 0.8 {
		t.Errorf("%d moves share %v, and Black leads by %v with %v", len(chances), total, seen.Lead, seen.Winrate)
	}
}

func TestRanksLeaveOutThePass(t *testing.T) {
	var guesses []Guess
	for x, chance := range []float64{0.1, 0.1, 0.05, 0.1, 0.1, 0.05} {
		guesses = append(guesses, Guess{Move: baduk.Pt(x, 0), Probability: chance})
	}
	guesses = append(guesses, Guess{Move: baduk.Pass, Probability: 0.5})
	var tally Tally
	for x := range 7 { // the last is no guess, as an illegal move is not
		tally.count(guesses, baduk.Pt(x, 0))
	}
	logLoss := 4*math.Log(5) + 2*math.Log(10)
	if tally.Positions != 6 || tally.Top1 != 1 || tally.Top5 != 5 || math.Abs(tally.LogLoss-logLoss) > 1e-9 {
		t.Errorf("%+v", tally)
	}
}

func TestAGameEndsAtAnIllegalMove(t *testing.T) {
	board, _ := baduk.NewBoard(5, 5)
	g := &corpus.Game{Start: board}
	for i, p := range []baduk.Point{baduk.Pt(2, 2), baduk.Pass, baduk.Pt(1, 1), baduk.Pt(2, 2), baduk.Pt(3, 3)} {
		g.Moves = append(g.Moves, baduk.Move{Color: baduk.Black + baduk.Color(i%2), Point: p})
	}
	var tally Tally
	tally.Measure(New(network.BuiltIn(), 1), g)
	if tally.Games != 1 || tally.Positions != 2 || tally.Top1 == 0 {
		t.Errorf("%+v", tally)
	}
}
