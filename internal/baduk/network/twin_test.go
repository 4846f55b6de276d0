package network

import (
	"testing"

	"github.com/kishi/kishi/internal/baduk/network/kernel"
)

// This is small enough for an emulator, and so can find only gross errors in int8.
// The two boards take the two tilings.
func TestBuiltInAgreesWithPlainGo(t *testing.T) {
	for _, board := range [][2]int{{6, 6}, {8, 7}} {
		inputs := playedInputs(BuiltIn().NewEvaluator(), board[0], board[1], 4)[2:]
		evaluate := func(set kernel.Set) []Output {
			outputs := make([]Output, len(inputs))
			BuiltIn().With(set).NewEvaluator().Evaluate(inputs, outputs)
			return outputs
		}
		want := evaluate(kernel.Plain{})
		sets := BuiltIn().Kernels()
		for _, set := range sets[:len(sets)-1] {
			got := evaluate(set)
			agrees := distance(&got[0], &want[0]) < 0.001 && distance(&got[1], &want[1]) < 0.001
			off := gapBetween(want, got)
			if _, quantized := set.(kernel.Int8Set); quantized {
				agrees = off.divergence < 0.1 && off.lead < 1
			}
			t.Logf("%v, %s: off by %.5f", board, set.Name(), off)
			if !agrees {
				t.Errorf("%v, %s differs from plain Go", board, set.Name())
			}
		}
	}
}
