package guide

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/solver/localboard"
	"github.com/kishi/kishi/internal/tools/testenv"
)

// sampler returns a source of random positions on a small board. In each the side to move
// wins exactly when it can capture, and by that move.
func sampler(rng *rand.Rand) func() Sample {
	l := localboard.Layout{Target: []baduk.Point{baduk.Pt(1, 1)}}
	l.Board, _ = baduk.ParseBoard("..../..../.x../....")
	for p := range l.Board.Points() {
		l.Region = append(l.Region, p)
	}
	lb, _ := localboard.New(l)
	extractor := NewExtractor(lb)
	return func() Sample {
		var buffer [localboard.MaxMoves]localboard.Move
		p := lb.Start(localboard.Attacker).At(localboard.WithThreats)
		for range 6 + rng.IntN(6) {
			moves, _, _ := lb.Moves(&p, &buffer)
			if next := moves[rng.IntN(len(moves))].Next; next.Target != 0 {
				p = next
			}
		}
		s := Sample{Extractor: extractor, Position: p, Nodes: 20}
		moves, _, _ := lb.Moves(&p, &buffer)
		for _, m := range moves {
			if them := p.Turn.Other(); m.Next.Stones[them] != p.Stones[them] {
				s.Won, s.Move = true, m.Cell
			}
		}
		return s
	}
}

func TestTrainingLearns(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	draw := sampler(rng)
	samples := make([]Sample, 2500)
	for i := range samples {
		samples[i] = draw()
	}
	trainer := NewTrainer(NewNetwork(rng))
	for depth, passes := range [...]int{Quick: 16, Deep: 10} {
		var loss Loss
		for range passes {
			loss = trainer.Train(Depth(depth), samples, 0.004, 0.003, rng)
		}
		if loss.Top < 0.85 || loss.Win > 0.2 || loss.Effort > 0.5 {
			t.Errorf("depth %d: %+v", depth, loss)
		}
	}
}

// The loss must change with a weight as its gradient says.
func TestGradientMatchesDifferences(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	draw := sampler(rng)
	s := draw()
	for !s.Won {
		s = draw()
	}
	trainer := NewTrainer(new(*Default()))
	features, truth := trainer.describe(&s, Deep, &symmetries[0])
	l := &trainer.learners[Deep][features.turn]
	lossOf := func() float64 {
		var loss Loss
		clear(l.Gradient)
		weights(l.Weights).evaluate(&features, &trainer.output)
		l.backward(&features, &trainer.output, truth, &loss)
		return loss.Policy + winWeight*loss.Win + effortWeight*loss.Effort/2
	}

	const step = 1e-3
	checked, wrong := 0, 0
	for r := range l.Weights {
		i := rng.IntN(poolWidth)
		lossOf()
		gradient := float64(l.Gradient[r][i])
		if math.Abs(gradient) < 0.01 {
			continue
		}
		l.Weights[r][i] += step
		above := lossOf()
		l.Weights[r][i] -= 2 * step
		below := lossOf()
		l.Weights[r][i] += step
		checked++
		if math.Abs((above-below)/(2*step)/gradient-1) > 0.1 {
			wrong++ // a step may cross the corner of a ReLU
		}
	}
	if checked < 50 || wrong > checked/20 {
		t.Errorf("%d of %d gradients are wrong", wrong, checked)
	}
}

func TestLoad(t *testing.T) {
	data := Default().Encode()
	if n, err := Decode(data); err != nil || *n != *Default() {
		t.Errorf("weights change on the way through a file: %v", err)
	}
	for _, bad := range [][]byte{nil, data[1:], data[:len(data)-1], append(data, 0), format.Seal(data)} {
		if _, err := Decode(bad); err == nil {
			t.Errorf("%d bytes are accepted", len(bad))
		}
	}
}

// Whatever weights are accepted can be asked for advice.
func FuzzDecode(f *testing.F) {
	f.Add(uint32(0), []byte{0, 0, 0x80, 0x7f})
	sample := sampler(rand.New(rand.NewPCG(1, 2)))()
	features, _ := new(Trainer).describe(&sample, Deep, &symmetries[0])
	f.Fuzz(func(t *testing.T, at uint32, patch []byte) {
		file := format.Seal(testenv.Patched(format.Unchecked(embedded), at, patch))
		n, err := Decode(file)
		if (err == nil) != (len(file) == len(embedded)) {
			t.Fatalf("%d bytes gave %v", len(file), err)
		} else if err == nil {
			n.Evaluate(&features, new(Output))
		}
	})
}
