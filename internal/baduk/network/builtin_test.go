package network

import (
	"math"
	"slices"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/network/kernel"
	"github.com/kishi/kishi/internal/baduk/network/position"
)

// playedInputs describes the positions of a game in which an evaluator plays its policy's best move.
func playedInputs(e Evaluator, width, height, moves int) []position.Input {
	board, _ := baduk.NewBoard(width, height)
	g, _ := baduk.NewGame(baduk.Setup{Board: board, First: baduk.Black, Komi: 7})
	var p position.Position
	p.Load(g, baduk.Black)
	inputs, outputs := make([]position.Input, moves), make([]Output, 1)
	for i := range inputs {
		p.Describe(&inputs[i], position.View{})
		e.Evaluate(inputs[i:i+1], outputs)
		policy := outputs[0].Policy[:]
		p.Play(position.Move(slices.Index(policy, slices.Max(policy))))
	}
	return inputs
}

// gap is the mean difference between two evaluations of some positions.
type gap struct{ divergence, win, lead float64 }

func gapBetween(want, got []Output) (g gap) {
	n := float64(len(want))
	for i := range want {
		for m, p := range want[i].Policy {
			if p > 0 {
				g.divergence += float64(p) * math.Log(float64(p/got[i].Policy[m])) / n
			}
		}
		g.win += math.Abs(float64(want[i].Win-got[i].Win)) / n
		g.lead += math.Abs(float64(want[i].Lead-got[i].Lead)) / n
	}
	return g
}

func TestInt8ChangesLessThanASymmetry(t *testing.T) {
	if len(kernel.Int8Sets()) == 0 {
		t.Skip("this processor has no int8 kernels")
	}
	evaluate := func(e Evaluator, inputs []position.Input) []Output {
		outputs := make([]Output, len(inputs))
		for i := 0; i < len(inputs); i += 3 {
			e.Evaluate(inputs[i:i+3], outputs[i:i+3])
		}
		return outputs
	}
	floats := BuiltIn().With(kernel.Sets()[0]).NewEvaluator()
	boards := [][3]int{{9, 9, 30}, {19, 19, 90}, {7, 12, 30}}
	if testing.Short() {
		boards = boards[:1]
	}
	for _, board := range boards {
		inputs := playedInputs(floats, board[0], board[1], board[2])
		want, flippedInputs := evaluate(floats, inputs), slices.Clone(inputs)
		for i := range flippedInputs {
			flippedInputs[i].Symmetry = 1 + i%3
		}
		flipped := gapBetween(want, evaluate(floats, flippedInputs))
		t.Logf("%v, flipped: %.4f", board[:2], flipped)
		for _, set := range kernel.Int8Sets() {
			got := gapBetween(want, evaluate(BuiltIn().With(set).NewEvaluator(), inputs))
			t.Logf("%v, %s: %.4f", board[:2], set.Name(), got)
			if !(got.divergence < flipped.divergence/4 && got.win < flipped.win && got.lead < flipped.lead) {
				t.Errorf("%v, %s: off by %+v, and by flipping %+v", board[:2], set.Name(), got, flipped)
			}
		}
	}
}

func TestTheBuiltInNetworkIsShownOnlyWhatItHasLearned(t *testing.T) {
	if view := BuiltIn().View(); view != (position.View{}) {
		t.Errorf("its view is %+v", view)
	}
}
