package nnue

import "golang.org/x/sys/cpu"

//go:generate go -C _asm run . -out ../layers_amd64.s -stubs ../layers_amd64.go -pkg nnue

var (
	hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI1
	// Processors before VBMI slow their clock for 512 bits, and the rest of the search with it.
	hasAVX512 = hasAVX2 && cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI
)

// update brings an accumulator to an input.
func update(a *accumulator, in *Input, rows *[Features]Row, features *featureMap) {
	if hasAVX512 {
		updateAVX512(&a.sums[0], &a.input[0], &in[0], &rows[0][0][0], &features[0][0])
		return
	}
	if hasAVX2 {
		updateAVX2(&a.sums[0], &a.input[0], &in[0], &rows[0][0][0], &features[0][0])
		return
	}
	for cell, state := range in {
		if old := a.input[cell]; old != state {
			gained, lost := &rows[features[cell][state&31]], &rows[features[cell][old&31]]
			for i := range Pairs {
				a.sums[i] += int16(gained[i][0]) - int16(lost[i][0])
				a.sums[Pairs+i] += int16(gained[i][1]) - int16(lost[i][1])
			}
		}
	}
	a.input = *in
}

// propagate returns the output, without its bias.
func propagate(ours, theirs *sums, n *Network) (output int32) {
	if hasAVX512 {
		return propagateAVX512(&ours[0], &theirs[0], &n.Hidden[0][0][0], &n.HiddenBias[0], &n.Output[0])
	}
	if hasAVX2 {
		return propagateAVX2(&ours[0], &theirs[0], &n.Hidden[0][0][0], &n.HiddenBias[0], &n.Output[0])
	}
	clip := func(sum int16) int32 { return int32(min(max(sum, 0), SumScale-1)) }
	hidden := n.HiddenBias
	for side, s := range [...]*sums{ours, theirs} {
		for i := range Pairs {
			if product := clip(s[i]) * clip(s[Pairs+i]) / (SumScale * SumScale / ProductScale); product != 0 {
				weights := &n.Hidden[(side*Pairs+i)/2]
				for j := range hidden {
					hidden[j] += product * int32(weights[j][i%2])
				}
			}
		}
	}
	for j, h := range hidden {
		output += max(h, 0) / HiddenScale * n.Output[j]
	}
	return output
}
