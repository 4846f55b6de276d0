// Package eval is the learned evaluation of 5x5 Wudao: a small quantised network with
// sparse inputs, which package train makes by self-play.
//
// It says who wins, and also how large a proof of that would be, which is what a
// solver needs in order to choose among winning moves. Start at [Network.Evaluate];
// input.go has the features, and file.go the stored form. internal/tools/asmgen writes the assembly.
package eval

import (
	"math"

	"github.com/kishi/kishi/internal/compute/cpu"
	"github.com/kishi/kishi/internal/wudao/board"
)

// The sizes of the layers. The first has a row for each feature of [Input]. The sum of the active
// features' rows goes through a ReLU to the Head of the game's phase.
const (
	Width   = 128
	Hidden  = 32
	Outputs = 3
	Phases  = 5
)

// A weight is stored as Scale times its value. The hidden layer is shifted down to HiddenScale.
const (
	Scale       = 1 << 10
	hiddenShift = 12
	HiddenScale = Scale * Scale >> hiddenShift
)

// Network holds the weights.
type Network struct {
	Rows  [Features][Width]int16
	Heads [Phases]Head
}

// Head is the layers after the first.
type Head struct {
	// Weights has each two inputs side by side, as the processor multiplies them.
	Weights [Width / 2][Hidden][2]int16
	Bias    [Hidden]int32
	Output  [Outputs][Hidden]int32
}

// Evaluation is the network's evaluation, for the side to move.
type Evaluation struct {
	// Logit is the logit of winning: ln(p/(1-p)).
	Logit float32
	// WinCost and LossCost are the logarithm of the size of the proof, if the position is won or if it is lost.
	WinCost, LossCost float32
}

// WinProbability returns the probability of winning.
func (v Evaluation) WinProbability() float32 { return float32(1 / (1 + math.Exp(-float64(v.Logit)))) }

// Novelty is the share of a proof's branches that the costs count. The rest are taken to transpose into others.
const Novelty = 0.6

// Tests turn these off to compare the twins.
var (
	hasAVX2   = cpu.HasAVX2
	hasAVX512 = cpu.HasAVX512
)

// Evaluate evaluates a 5x5 board, of which s is settled.
func (n *Network) Evaluate(b board.Board, s board.Settled) Evaluation {
	var in Input
	in.Read(b, s)
	head := &n.Heads[in.Phase]

	var out [Outputs]int32
	switch {
	case hasAVX512:
		forwardAVX512(&n.Rows[0][0], &in.Active[0], &head.Weights[0][0][0], &out[0])
	case hasAVX2:
		forwardAVX2(&n.Rows[0][0], &in.Active[0], &head.Weights[0][0][0], &out[0])
	default:
		out = n.forward(&in)
	}

	const unit = 1.0 / (Scale * HiddenScale)
	return Evaluation{
		Logit:    float32(out[0]) * unit,
		WinCost:  float32(out[1]) * unit,
		LossCost: float32(out[2]) * unit,
	}
}

// forward is the plain twin of the assembly.
func (n *Network) forward(in *Input) (out [Outputs]int32) {
	var sums [Width]int16
	for _, pick := range in.Active {
		for i, w := range &n.Rows[pick] {
			sums[i] += w
		}
	}

	head := &n.Heads[in.Phase]
	hidden := head.Bias
	for i, sum := range sums {
		if sum > 0 {
			for j := range hidden {
				hidden[j] += int32(sum) * int32(head.Weights[i/2][j][i%2])
			}
		}
	}

	for k := range out {
		for j, h := range hidden {
			out[k] += (max(h, 0) >> hiddenShift) * head.Output[k][j]
		}
	}
	return out
}
