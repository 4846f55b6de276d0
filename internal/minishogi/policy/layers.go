package policy

import (
	"math"

	"github.com/kishi/kishi/internal/compute/cpu"
	"github.com/kishi/kishi/minishogi"
)

// Tests turn these off to compare the twins.
var (
	hasAVX2 = cpu.HasAVX2
	hasNEON = cpu.HasNEON
)

// forward computes the output for each of some moves, in a position with some active features. There is at
// least one of each.
func forward(n *Network, active []uint16, moves []MoveFeatures, outputs *[minishogi.MaxMoves]int32) {
	rows, outputRows := &n.Rows[0][0], &n.Rows[outputShift][0]
	if hasAVX2 {
		forwardAVX2(rows, outputRows, &active[0], len(active), &moves[0][0], len(moves), &outputs[0])
		return
	}
	if hasNEON {
		forwardNEON(rows, outputRows, &active[0], len(active), &moves[0][0], len(moves), &outputs[0])
		return
	}

	position := n.addRows(Row{}, active)
	for i := range moves {
		weights := &n.Rows[moves[i].OutputRow()]
		outputs[i] = 0
		for j, h := range n.addRows(position, moves[i][:]) {
			outputs[i] += int32(max(h, 0)) * int32(weights[j])
		}
	}
}

// addRows adds the rows of some features to a sum, which saturates at each step.
func (n *Network) addRows(sum Row, features []uint16) Row {
	for _, feature := range features {
		for j, weight := range &n.Rows[feature] {
			sum[j] = int8(min(max(int(sum[j])+int(weight), math.MinInt8), math.MaxInt8))
		}
	}
	return sum
}
