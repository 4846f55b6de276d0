// Package eval is the learned evaluation of 5x5 Wudao: a small network in whole
// numbers, which package train makes by self-play.
//
// It says who wins, and also how large a proof of that would be, which is what a
// solver needs in order to choose among winning moves. Start at [Network.Judge];
// file.go is the stored form, and _asm writes the assembly.
package eval

import (
	"math"

	"golang.org/x/sys/cpu"

	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/wudao"
)

//go:generate go -C _asm run . -out ../forward_amd64.s -stubs ../forward_amd64.go -pkg eval

// The layers. A position picks some rows of the first, whose sum feeds the Head of its phase.
const (
	Picks   = 3*wudao.MaxSize + 2
	Rows    = boundRows + bounds*bounds
	Width   = 128
	Hidden  = 32
	Outputs = 3
	Phases  = 5

	points    = wudao.MaxSize * wudao.MaxSize
	lineRows  = 243 // the states of a line
	mostLead  = 5
	leads     = 2*mostLead + 1
	bounds    = points/2 + 1
	leadRows  = 3 * wudao.MaxSize * lineRows
	boundRows = leadRows + leads*(points+1)
)

// A weight is stored as Scale times its value. The hidden layer is cut down to HiddenScale.
const (
	Scale       = 1 << 10
	hiddenShift = 12
	HiddenScale = Scale * Scale >> hiddenShift
)

// Network holds the weights.
type Network struct {
	Rows  [Rows][Width]int16
	Heads [Phases]Head
}

// Head is the layers after the first.
type Head struct {
	// Weights has each two inputs side by side, as the processor multiplies them.
	Weights [Width / 2][Hidden][2]int16
	Bias    [Hidden]int32
	Output  [Outputs][Hidden]int32
}

// Verdict is the network's opinion, for the side to move.
type Verdict struct {
	// Odds is the logarithm of the odds of winning.
	Odds float32
	// WinCost and LossCost are the logarithm of the size of the proof, if the position is won or if it is lost.
	WinCost, LossCost float32
}

// Chance returns the chance of winning.
func (v Verdict) Chance() float32 { return float32(1 / (1 + math.Exp(-float64(v.Odds)))) }

// Novelty is the share of a proof's branches that the costs count. The rest are taken to transpose into others.
const Novelty = 0.6

// Input is a position as the network sees it.
type Input struct {
	Picks [Picks]uint16
	Phase int
}

// ternary numbers the states of a line, given five bits of each side.
var ternary = func() (states [1 << 10]uint8) {
	for line := range states {
		for i := 4; i >= 0; i-- {
			states[line] = 3*states[line] + uint8(max(line>>i&1, line>>(5+i)&1*2))
		}
	}
	return states
}()

// Read sets the input to a board's ranks, its files, the ranks of its settled
// stones, its material, and the stones that each side is sure of.
func (in *Input) Read(b board.Board, s board.Settled) {
	files, settled := b.Transposed(), s.Stones
	line := func(b board.Board) uint16 { return uint16(ternary[b&31|b>>27&(31<<5)]) }
	empty := points - b.Stones()
	in.Picks[Picks-2] = uint16(leadRows + empty*leads + mostLead + min(max(b.Lead(), -mostLead), mostLead))
	in.Picks[Picks-1] = uint16(boundRows + min(s.Own(), bounds-1)*bounds + min(s.Enemy(), bounds-1))
	for i := 0; i < 3*wudao.MaxSize; i += 3 {
		first := uint16(i * lineRows)
		in.Picks[i], in.Picks[i+1], in.Picks[i+2] = first+line(b), first+lineRows+line(files), first+2*lineRows+line(settled)
		b, files, settled = b>>6, files>>6, settled>>6
	}
	in.Phase = min(max(empty-3, 0)/3, Phases-1)
}

var hasAVX2, hasAVX512 = cpu.X86.HasAVX2, cpu.X86.HasAVX512BW

// Judge evaluates a 5x5 board, of which s is settled.
func (n *Network) Judge(b board.Board, s board.Settled) Verdict {
	var in Input
	in.Read(b, s)
	var out [Outputs]int32
	switch head := &n.Heads[in.Phase]; {
	case hasAVX512:
		forwardAVX512(&n.Rows[0][0], &in.Picks[0], &head.Weights[0][0][0], &out[0])
	case hasAVX2:
		forwardAVX2(&n.Rows[0][0], &in.Picks[0], &head.Weights[0][0][0], &out[0])
	default:
		out = n.forward(&in)
	}
	const unit = 1.0 / (Scale * HiddenScale)
	return Verdict{float32(out[0]) * unit, float32(out[1]) * unit, float32(out[2]) * unit}
}

// forward is the plain twin of the assembly.
func (n *Network) forward(in *Input) (out [Outputs]int32) {
	var sums [Width]int16
	for _, pick := range in.Picks {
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
			out[k] += max(h, 0) >> hiddenShift * head.Output[k][j]
		}
	}
	return out
}
