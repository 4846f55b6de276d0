package train

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/minishogi"
)

func randomPositions(count int) (positions []minishogi.Position) {
	rng, p := rand.New(rand.NewPCG(1, 1)), minishogi.Start()
	for len(positions) < count {
		if moves := p.LegalMoves(nil); len(moves) > 0 && len(positions)%30 < 29 {
			p.MakeLegal(moves[rng.IntN(len(moves))])
		} else {
			p = minishogi.Start()
		}
		positions = append(positions, p)
	}
	return positions
}

func TestTheModelAgreesWithTheEngine(t *testing.T) {
	// The second has only the first pairs of the built-in network, so the model adds random ones.
	narrow := *nnue.Default()
	for r := range nnue.Buckets * nnue.Features {
		for i := nnue.PairStep; i < nnue.Pairs; i++ {
			narrow.Features[r/nnue.Features][r%nnue.Features][i] = [2]uint8{nnue.ZeroPoint, nnue.ZeroPoint}
		}
	}
	for _, n := range []*nnue.Network{nnue.Default(), &narrow} {
		m, e := newModel(n, 1), nnue.NewEvaluator(n)
		exported := m.export()
		if exported.Width() != nnue.Pairs || n.Width() == nnue.Pairs && *exported != *n {
			t.Error("the network changed on a round trip, or was not widened")
		}
		for _, p := range randomPositions(500) {
			var c nnue.Control
			c.Set(&p)
			one := pass{model: m, samples: []sample{newSample(&p, 0)}}
			got, want := float64(one.forward(0)), nnue.WinProbability(e.Evaluate(&p, &c))
			if math.Abs(got-want) > 0.02 {
				t.Errorf("%s: the model gives %.3f, and the engine %.3f", p.String(), got, want)
			}
		}
	}
}

func TestTheGradientMatchesFiniteDifferences(t *testing.T) {
	m := newModel(Untrained(1), 1)
	positions := randomPositions(20)
	two := batch[sample]{[]sample{newSample(&positions[19], 0), newSample(&positions[12], 1)}, []int32{0, 1}}
	learner := newTrainer(m, nil, Schedule{}, 1)
	loss := learner.runPasses(two, true) / 2
	learner.gatherGradient(len(two.picks))

	checked := 0
	compare := func(weights, gradient *row) {
		for i, want := range gradient {
			const step = 1e-3
			slope := func(change float32) float32 {
				defer func(w float32) { weights[i] = w }(weights[i])
				weights[i] += change
				m.transpose()
				return float32(learner.runPasses(two, false)/2-loss) / change
			}
			// At a kink the slopes on the two sides differ, and the gradient is between them.
			up, down := slope(step), slope(-step)
			if want < min(up, down)-2e-4 || want > max(up, down)+2e-4 {
				t.Errorf("the gradient is %v, and the slopes %v and %v", want, down, up)
			}
			if math.Abs(float64(want)) > 1e-3 {
				checked++
			}
		}
	}
	for _, r := range []int{0, 1, 2, hiddenBiasRow - 1, hiddenBiasRow, outputRow, outputBiasRow} {
		compare(&m.dense.Weights[r], &m.dense.Gradient[r])
	}
	for b := range blocks {
		for r := range m.merged[b] {
			if r%10 == 0 && m.perBucket[b].Gradient[r] != (row{}) {
				compare(&m.merged[b][r], &m.perBucket[b].Gradient[r])
			}
		}
	}
	if checked < 200 {
		t.Errorf("only %d weights had a slope", checked)
	}
}

func TestTargets(t *testing.T) {
	g := Game{Scores: []int{0, 0, 0}, Result: -1}
	for lambda, want := range map[float64][]float32{0: {0.5, 0.5, 0.5}, 0.5: {0.5625, 0.375, 0.75}, 1: {1, 0, 1}} {
		if got := g.targets(minishogi.Gote, lambda); !slices.Equal(got, want) {
			t.Errorf("λ %v gives %v, not %v", lambda, got, want)
		}
	}
}

func TestAProvedMateIsNotDiluted(t *testing.T) {
	// The winner lets the mate slip, and the game is cut short.
	g := Game{Scores: []int{0, -31990, 31991, 0}}
	if got, want := g.targets(minishogi.Sente, 0.5), []float32{0.75, 0, 1, 0.5}; !slices.Equal(got, want) {
		t.Errorf("the targets are %v, not %v", got, want)
	}
}

func TestBadGamesAreRefused(t *testing.T) {
	for want, g := range map[string]Game{
		"move 2":     {Moves: "2e3d 2e3d", Scores: []int{0}},
		"do not fit": {Moves: "2e3d", Scores: []int{0, 0}},
	} {
		if _, err := valueSampler(0.5)(nil, g); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("wanted %q, and got %v", want, err)
		}
	}
}

// Any game of a journal is refused, or gives chances to learn.
func FuzzGames(f *testing.F) {
	f.Add("2e3d 4a3b 5d5c", []byte{1, 0xff}, -1)
	f.Fuzz(func(t *testing.T, moves string, scores []byte, result int) {
		g := Game{Moves: moves, Result: result}
		for _, score := range scores {
			g.Scores = append(g.Scores, int(int8(score))<<(score%32))
		}
		samples, _ := valueSampler(0.6)(nil, g)
		for _, s := range samples {
			if !(s.target >= 0 && s.target <= 1) {
				t.Errorf("a target is %g", s.target)
			}
		}
	})
}
