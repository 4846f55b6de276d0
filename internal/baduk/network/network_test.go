package network

import (
	"bytes"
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
	n, err := Read(bytes.NewReader(networktest.Generate(version, false)))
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

// reference runs a model by the definitions of its layers. A tensor has a row for each point.
type (
	reference struct{ width, height int }
	tensor    [][]float64
)

func (b reference) conv(x tensor, c model.Conv) (y tensor) {
	for at := range x {
		sums := make([]float64, c.Out)
		for i := range c.Size * c.Size {
			column, row := at%b.width+i%c.Size-c.Size/2, at/b.width+i/c.Size-c.Size/2
			for in := 0; in < c.In && column >= 0 && column < b.width && row >= 0 && row < b.height; in++ {
				for out := range sums {
					sums[out] += x[row*b.width+column][in] * float64(c.Weights[(i*c.In+in)*c.Out+out])
				}
			}
		}
		y = append(y, sums)
	}
	return y
}

func (x tensor) each(f func(at, c int, v float64) float64) (y tensor) {
	for at, row := range x {
		y = append(y, nil)
		for c, v := range row {
			y[at] = append(y[at], f(at, c, v))
		}
	}
	return y
}

func (x tensor) plus(other tensor) tensor {
	return x.each(func(at, c int, v float64) float64 { return v + other[at%len(other)][c] })
}

func (x tensor) norm(n model.Norm) tensor {
	return x.each(func(_, c int, v float64) float64 {
		v = v*float64(n.Scale[c]) + float64(n.Bias[c])
		return [...]float64{v, max(v, 0), v * math.Tanh(math.Log1p(math.Exp(v))), v / (1 + math.Exp(-v))}[n.Activation]
	})
}

func (x tensor) pool(forValue bool) tensor {
	n, size := len(x[0]), math.Sqrt(float64(len(x)))-14
	y := make([]float64, 3*n)
	for c := range n {
		y[2*n+c] = math.Inf(-1)
		for _, row := range x {
			y[c], y[2*n+c] = y[c]+row[c]/float64(len(x)), max(y[2*n+c], row[c])
		}
		y[n+c] = y[c] * size / 10
		if forValue {
			y[2*n+c] = y[c] * (size*size/100 - 0.1)
		}
	}
	return tensor{y}
}

func (b reference) branch(x tensor, k model.Block) (y, pooled tensor) {
	y = b.stack(b.conv(x, k.FirstConv), k.Inner)
	if k.GlobalPool != nil {
		pooled = b.conv(x, k.GlobalPool.Conv).norm(k.GlobalPool.Norm).pool(false)
		y = y.plus(b.conv(pooled, k.GlobalPool.ToBias))
	}
	return b.conv(y.norm(k.MidNorm), k.FinalConv), pooled
}

func (b reference) stack(x tensor, blocks []model.Block) tensor {
	for _, k := range blocks {
		y, _ := b.branch(x.norm(k.PreNorm), k)
		x = x.plus(y)
	}
	return x
}

func (b reference) dense(x tensor, layers ...model.Dense) tensor {
	for _, d := range layers {
		x = b.conv(x, d.Conv).norm(d.Norm)
	}
	return x
}

func referenceOutput(m *model.Model, in *position.Input) (out Output) {
	b := reference{in.Width, in.Height}
	var planes tensor
	for _, bits := range in.Planes[:in.Width*in.Height] {
		row := make([]float64, model.Planes)
		for c := range row {
			row[c] = float64((bits | 1) >> c & 1)
		}
		planes = append(planes, row)
	}
	globals := tensor{nil}
	for _, x := range in.Globals {
		globals[0] = append(globals[0], float64(x))
	}
	trunk := b.stack(b.conv(planes, m.InitialConv).plus(b.conv(globals, m.InitialMatMul)), m.Blocks).norm(m.TipNorm)
	logits, pooled := b.branch(trunk, m.PolicyHead)
	var sum float32
	for move, logit := range append(logits, b.dense(pooled, m.PassLayers...)...) {
		if in.Legal[move] {
			out.Policy[move] = float32(math.Exp(logit[0]))
			sum += out.Policy[move]
		}
	}
	for move := range out.Policy {
		out.Policy[move] /= sum
	}
	values := b.conv(trunk, m.ValueConv).norm(m.ValueNorm)
	for at, x := range b.conv(values, m.OwnershipConv) {
		out.Ownership[at] = float32(math.Tanh(x[0]))
	}
	outcome := b.dense(values.pool(true), m.ValueHidden, m.Outcome)[0]
	score := b.dense(values.pool(true), m.ValueHidden, m.Score)[0]
	win, loss := math.Exp(outcome[0]), math.Exp(outcome[1])
	noResult := math.Exp(outcome[2])
	out.Win, out.Loss = float32(win/(win+loss+noResult)), float32(loss/(win+loss+noResult))
	out.Score = float32(score[0]) * m.ScoreMeanScale * (out.Win + out.Loss)
	out.Lead = float32(score[2]) * m.LeadScale * (out.Win + out.Loss)
	return out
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
	for _, version := range []int{8, 17} {
		n := tiny(t, version)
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
					t.Errorf("version %d, %s, %v: off by %g", version, kernel.Sets()[i].Name(), c, off)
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
	for _, set := range allKernels() {
		e := tiny(t, 17).With(set).NewEvaluator()
		if n := testing.AllocsPerRun(2, func() { e.Evaluate(inputs, outputs) }); n > 0 {
			t.Errorf("%s allocates %v times", set.Name(), n)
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

// BenchmarkEvaluate gives the built-in network's evaluations for each second of CPU time.
func BenchmarkEvaluate(b *testing.B) {
	for _, set := range BuiltIn().Kernels() {
		e := BuiltIn().With(set).NewEvaluator()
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
