package nnue

import "github.com/kishi/kishi/internal/compute/cpu"

// Tests turn these off to compare the twins.
var (
	hasAVX2   = cpu.HasAVX2
	hasAVX512 = cpu.HasFastAVX512
	hasNEON   = cpu.HasNEON
)

// update brings an accumulator to an input incrementally. For each cell that has changed, it adds
// the new feature's row and subtracts the old one's.
func update(a *accumulator, in *Input, rows *[Features]Row, features *featureMap) {
	if hasAVX512 {
		updateAVX512(&a.sums, &a.input[0], &in[0], &rows[0][0][0], &features[0][0])
		return
	}
	if hasAVX2 {
		updateAVX2(&a.sums, &a.input[0], &in[0], &rows[0][0][0], &features[0][0])
		return
	}
	if hasNEON {
		updateNEON(&a.sums, &a.input[0], &in[0], &rows[0][0][0], &features[0][0])
		return
	}

	for cell, state := range in {
		old := a.input[cell]
		if old == state {
			continue
		}
		added := &rows[features[cell][state&31]]
		removed := &rows[features[cell][old&31]]
		for i := range Pairs {
			a.sums[i] += int16(added[i][0]) - int16(removed[i][0])
			a.sums[Pairs+i] += int16(added[i][1]) - int16(removed[i][1])
		}
	}
	a.input = *in
}

// propagate runs the layers after the accumulators, and returns the output without its bias.
func propagate(ours, theirs *sums, n *Network) (output int32) {
	if hasAVX512 {
		return propagateAVX512(ours, theirs, &n.Hidden[0][0][0], &n.HiddenBias[0], &n.Output[0])
	}
	if hasAVX2 {
		return propagateAVX2(ours, theirs, &n.Hidden[0][0][0], &n.HiddenBias[0], &n.Output[0])
	}
	if hasNEON {
		return propagateNEON(ours, theirs, &n.Hidden[0][0][0], &n.HiddenBias[0], &n.Output[0])
	}

	clippedReLU := func(sum int16) int32 { return int32(min(max(sum, 0), SumScale-1)) }
	hidden := n.HiddenBias
	for side, s := range [...]*sums{ours, theirs} {
		for i := range Pairs {
			product := clippedReLU(s[i]) * clippedReLU(s[Pairs+i]) / (SumScale * SumScale / ProductScale)
			if product == 0 {
				continue
			}
			weights := &n.Hidden[(side*Pairs+i)/2]
			for j := range hidden {
				hidden[j] += product * int32(weights[j][i%2])
			}
		}
	}

	for j, h := range hidden {
		output += max(h, 0) / HiddenScale * n.Output[j]
	}
	return output
}
