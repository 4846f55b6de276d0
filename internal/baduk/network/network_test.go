package network

import (
	"bytes"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/network/kernel"
	"github.com/kishi/kishi/internal/baduk/network/model"
	"github.com/kishi/kishi/internal/baduk/network/networktest"
	"github.com/kishi/kishi/internal/baduk/network/position"
	"github.com/kishi/kishi/internal/system/job"
)

func tiny(t testing.TB, version int) *Network {
	return mustRead(t, networktest.Generate(version, false))
}

// everyKind returns a network of each architecture.
func everyKind(t testing.TB) map[string]*Network {
	return map[string]*Network{
		"version 8":                 tiny(t, 8),
		"version 17":                tiny(t, 17),
		"human":                     mustRead(t, networktest.Human()),
		"transformer":               mustRead(t, networktest.Transformer(false)),
		"transformer, board's norm": mustRead(t, networktest.Transformer(true)),
	}
}

func mustRead(t testing.TB, data []byte) *Network {
	n, err := Read(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return n
}

// randomInputs describes positions of random games, about half full.
func randomInputs(width, height, n int) []position.Input {
	random, inputs := rand.New(rand.NewPCG(1, 2)), make([]position.Input, n)
	for i := range inputs {
		board, _ := baduk.NewBoard(width, height)
		g, _ := baduk.NewGame(baduk.Setup{Board: board, First: baduk.Black, Komi: 7})
		for range width * height / 2 {
			point := baduk.Pt(random.IntN(width), random.IntN(height))
			_ = g.Play(baduk.Move{Color: g.ToMove(), Point: point}) // some are illegal
		}
		var p position.Position
		p.Load(g, g.ToMove())
		p.Describe(&inputs[i], position.View{})
	}
	return inputs
}

func distance(a, b *Output) float64 {
	var most float64
	note := func(x, y float32) { most = max(most, math.Abs(float64(x-y))) }
	for at := range a.Ownership {
		note(a.Ownership[at], b.Ownership[at])
	}
	for move := range a.Policy {
		note(a.Policy[move], b.Policy[move])
	}
	note(a.Win, b.Win)
	note(a.Loss, b.Loss)
	note(a.Score, b.Score)
	note(a.Lead, b.Lead)
	return most
}

func TestKernelsAgreeWithTheReference(t *testing.T) {
	for kind, n := range everyKind(t) {
		var evaluators []Evaluator
		for _, set := range kernel.Sets() {
			evaluators = append(evaluators, n.With(set).NewEvaluator())
		}
		for _, c := range [][3]int{{9, 9, 3}, {9, 9, 1}, {9, 9, 7}, {2, 2, 2}, {19, 19, 1}, {7, 4, 5}, {5, 25, 1}} {
			inputs := randomInputs(c[0], c[1], c[2])
			last := len(inputs) - 1
			want := referenceOutput(n.model, &inputs[last])
			for i, e := range evaluators {
				outputs := make([]Output, len(inputs))
				e.Evaluate(inputs, outputs)
				off := distance(&outputs[last], &want)
				if !(off < 0.001) {
					t.Errorf("%s, %s, %v: off by %g", kind, kernel.Sets()[i].Name(), c, off)
				}
			}
		}
	}
}

func TestSymmetryIsThatOfTheBoard(t *testing.T) {
	e := tiny(t, 15).NewEvaluator()
	for symmetry := range Symmetries {
		inputs, outputs := randomInputs(5, 5, 2), make([]Output, 2)
		inputs[0].Symmetry, inputs[1].Globals = symmetry, inputs[0].Globals
		for at := range 25 {
			inputs[1].Planes[inputs[0].Transform(at)] = inputs[0].Planes[at]
		}
		e.Evaluate(inputs, outputs)
		win := outputs[0].Win - outputs[1].Win
		owner := outputs[0].Ownership[1] - outputs[1].Ownership[inputs[0].Transform(1)]
		if max(win, -win, owner, -owner) > 1e-4 {
			t.Errorf("symmetry %d differs from the board transformed beforehand", symmetry)
		}
	}
}

func TestEvaluationAllocatesNothing(t *testing.T) {
	inputs, outputs := randomInputs(9, 9, 2), make([]Output, 2)
	for kind, network := range everyKind(t) {
		for _, set := range allKernels() {
			e := network.With(set).NewEvaluator()
			if n := testing.AllocsPerRun(2, func() { e.Evaluate(inputs, outputs) }); n > 0 {
				t.Errorf("%s on %s allocates %v times", kind, set.Name(), n)
			}
		}
	}
}

func TestAbsurdWeightsGiveNumbers(t *testing.T) {
	n := tiny(t, 15)
	for _, c := range []model.Conv{n.model.InitialConv, n.model.Blocks[0].FirstConv, n.model.Blocks[0].FinalConv} {
		for i := range c.Weights {
			c.Weights[i] *= 1e30
		}
	}
	for _, set := range kernel.Sets() {
		outputs := make([]Output, 1)
		n.With(set).NewEvaluator().Evaluate(randomInputs(5, 5, 1), outputs)
		if d := distance(&outputs[0], &Output{}); math.IsNaN(d) || math.IsInf(d, 0) || outputs[0].Policy[25] == 0 {
			t.Errorf("%s: an output is %v, and a pass has %v", set.Name(), d, outputs[0].Policy[25])
		}
	}
}

var benchmarked = flag.String("benchmarked", "", "a network to time in place of the built-in one")

// BenchmarkEvaluate gives a network's evaluations for each second of CPU time.
func BenchmarkEvaluate(b *testing.B) {
	n := BuiltIn()
	if *benchmarked != "" {
		var err error
		n, err = Load(*benchmarked)
		if err != nil {
			b.Fatal(err)
		}
	}
	for _, set := range n.Kernels() {
		e := n.With(set).NewEvaluator()
		for _, size := range []int{9, 19} {
			b.Run(fmt.Sprintf("%s/%dx%[2]d", set.Name(), size), func(b *testing.B) {
				inputs := randomInputs(size, size, BatchSize(size, size))
				outputs := make([]Output, len(inputs))
				e.Evaluate(inputs, outputs)
				began := job.CPUTime()
				for b.Loop() {
					e.Evaluate(inputs, outputs)
				}
				b.ReportMetric(float64(b.N*len(inputs))/(job.CPUTime()-began).Seconds(), "evaluations/s")
			})
		}
	}
}

// BenchmarkStart is what a first move waits for.
func BenchmarkStart(b *testing.B) {
	inputs, outputs := randomInputs(19, 19, 1), make([]Output, 1)
	for b.Loop() {
		loadBuiltIn().NewEvaluator().Evaluate(inputs, outputs)
	}
}
