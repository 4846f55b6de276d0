package train

import (
	"math/rand/v2"
	"testing"

	"github.com/kishi/kishi/internal/wudao/eval"
)

// agreement returns how often a network names the winner that the built-in one's search does, late in a game.
func agreement(n *eval.Network) float64 {
	random := rand.New(rand.NewPCG(9, 9))
	var right, all float64
	for range 100 {
		for _, s := range playGame(eval.Default(), random, nil) {
			if s.board.Stones() >= 18 {
				all++
				if evaluate(n, s.board).Logit > 0 == (s.chance > 0.5) {
					right++
				}
			}
		}
	}
	return right / all
}

func TestLearnsTheSameOnAnyThreads(t *testing.T) {
	if testing.Short() {
		t.Skip("it trains for a second")
	}
	var trained [2]*eval.Network
	for i := range trained {
		trained[i] = Untrained(1)
		schedule := Schedule{Rounds: 3, Rate: 0.01, Seed: 1, Threads: 1 + 2*i}
		if err := Run(t.Context(), trained[i], schedule, func(Round) error { return nil }); err != nil {
			t.Fatal(err)
		}
	}
	if *trained[0] != *trained[1] {
		t.Error("the threads changed the network")
	}
	if before, after := agreement(Untrained(1)), agreement(trained[0]); after < before+0.1 {
		t.Errorf("the agreement went from %.2f to %.2f", before, after)
	}
}
