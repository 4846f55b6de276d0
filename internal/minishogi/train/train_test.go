package train

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/internal/system/job"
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
	m, e := newModel(nnue.Default()), nnue.NewEvaluator(nnue.Default())
	if *m.export() != *nnue.Default() {
		t.Error("the network changed on a round trip")
	}
	for _, p := range randomPositions(500) {
		var c nnue.Control
		c.Set(&p)
		s := newSample(&p, 0)
		got, want := float64(m.forward(&s)), nnue.WinProbability(e.Evaluate(&p, &c))
		if math.Abs(got-want) > 0.02 {
			t.Errorf("%s: the model gives %.3f, and the engine %.3f", p.String(), got, want)
		}
	}
}

func TestTheGradientMatchesFiniteDifferences(t *testing.T) {
	m, s := newModel(Untrained(1)), newSample(&randomPositions(20)[19], 0)
	chance := m.forward(&s)
	m.backward(chance * (1 - chance))
	checked := 0
	check := func(weights, gradient *row) {
		for i, want := range gradient {
			const step = 1e-3
			at := func(change float32) float32 {
				defer func(w float32) { weights[i] = w }(weights[i])
				weights[i] += change
				return m.forward(&s)
			}
			// At a kink the slopes on the two sides differ, and the gradient is between them.
			up, down := (at(step)-chance)/step, (chance-at(-step))/step
			if want < min(up, down)-2e-4 || want > max(up, down)+2e-4 {
				t.Errorf("the gradient is %v, and the slopes %v and %v", want, down, up)
			}
			if math.Abs(float64(want)) > 1e-3 {
				checked++
			}
		}
	}
	for _, r := range []int{int(m.nonzero[0]), hiddenBiasRow, outputRow, outputBiasRow} {
		check(&m.dense.Weights[r], &m.dense.Gradient[r])
	}
	for side := range 2 {
		r := m.buckets[side]*nnue.Features + int(m.features[side][3])
		check(&m.merged[side][r], &m.perBucket[side].Gradient[r])
	}
	if checked < 50 {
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

func TestShardsMakeTheSameGamesAndTrainingLearnsThem(t *testing.T) {
	games := 1600
	if testing.Short() {
		games = 30
	}
	whole, parts := t.TempDir(), t.TempDir()
	for _, s := range []SelfPlay{
		{Dir: whole, Games: 10, Threads: 1}, {Dir: whole, Games: 30, Threads: 2},
		{Dir: parts, Games: 30, Shard: job.Shard{Index: 2, Count: 2}},
		{Dir: parts, Games: 30, Shard: job.Shard{Index: 1, Count: 2}},
	} {
		s.Network, s.Nodes = nnue.Default(), 50
		if _, err := s.Run(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	load := func(dirs ...string) Data {
		d, err := Load(dirs, 0.3)
		if err != nil {
			t.Fatal(err)
		}
		return d
	}
	if !slices.Equal(load(whole).training, load(parts).training) {
		t.Fatal("the shards played other games")
	}
	if !slices.Equal(load(whole).training, load(whole, parts).training) {
		t.Error("games that two folders hold count twice")
	}
	other := SelfPlay{Dir: whole, Games: games, Network: Untrained(1), Nodes: 50}
	if _, err := other.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "network") {
		t.Errorf("resuming with another network gave %v", err)
	}
	if testing.Short() {
		return
	}

	more := SelfPlay{Dir: whole, Games: games, Network: nnue.Default(), Nodes: 50}
	if _, err := more.Run(t.Context()); err != nil {
		t.Fatal(err)
	}
	d := load(whole)
	before, after := newModel(Untrained(1)).loss(d.validation), math.NaN()
	err := Train(t.Context(), Untrained(1), d, Schedule{Epochs: 2, Rate: 0.004}, func(e Epoch) error {
		after = newModel(e.Network).loss(d.validation)
		return nil
	})
	if err != nil || !(after < before/2) {
		t.Errorf("the loss went from %v to %v: %v", before, after, err)
	}
}

func TestBadGamesAreRefused(t *testing.T) {
	for want, g := range map[string]Game{
		"move 2":     {Moves: "2e3d 2e3d", Scores: []int{0}},
		"do not fit": {Moves: "2e3d", Scores: []int{0, 0}},
	} {
		if _, err := g.appendSamples(nil, 0.5); err == nil || !strings.Contains(err.Error(), want) {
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
		samples, _ := g.appendSamples(nil, 0.6)
		for _, s := range samples {
			if !(s.target >= 0 && s.target <= 1) {
				t.Errorf("a target is %g", s.target)
			}
		}
	})
}
