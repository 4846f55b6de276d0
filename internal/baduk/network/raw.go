package network

import (
	"fmt"
	"strings"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
	"github.com/kishi/kishi/internal/baduk/network/position"
)

// Symmetries is the number of rotations and reflections of a square board.
const Symmetries = grid.SymmetryCount

// RootOptimism is the [position.Input.Optimism] that KataGo uses at the root of a search.
const RootOptimism = 0.2

// evaluateGame evaluates the position of a game, once choose has set the caller's fields of its input.
func (n *Network) evaluateGame(
	e Evaluator, g *baduk.Game, toMove baduk.Color, choose func(*position.Input),
) (*position.Input, *Output) {
	inputs, outputs := make([]position.Input, 1), make([]Output, 1)
	var p position.Position
	p.Load(g, toMove)
	p.Describe(&inputs[0], position.View{LifeWithSuicide: n.LifeWithSuicide()})
	choose(&inputs[0])
	e.Evaluate(inputs, outputs)
	return &inputs[0], &outputs[0]
}

// Raw returns one evaluation, with no search, as KataGo's kata-raw-nn prints it.
func (n *Network) Raw(e Evaluator, g *baduk.Game, toMove baduk.Color, symmetry int) string {
	in, out := n.evaluateGame(e, g, toMove, func(in *position.Input) {
		in.Symmetry = symmetry
		in.Optimism = RootOptimism
	})
	pass := in.Width * in.Height

	// KataGo prints values for White.
	forWhite := -float32(position.Sign(toMove))
	if forWhite < 0 {
		out.Win, out.Loss = out.Loss, out.Win
	}
	var b strings.Builder
	fmt.Fprintf(&b, "symmetry %d\n", symmetry)
	fmt.Fprintf(&b, "whiteWin %.6f\n", out.Win)
	fmt.Fprintf(&b, "whiteLoss %.6f\n", out.Loss)
	fmt.Fprintf(&b, "noResult %.6f\n", max(1-out.Win-out.Loss, 0))
	fmt.Fprintf(&b, "whiteLead %.3f\n", forWhite*out.Lead)
	fmt.Fprintf(&b, "whiteScoreSelfplay %.3f\n", forWhite*out.Score)
	fmt.Fprintf(&b, "whiteScoreSelfplaySq %.3f\n", out.ScoreSquare)

	grid := func(name string, cell func(m int) string) {
		b.WriteString(name)
		for m := range pass {
			separator := " "
			if m%in.Width == 0 {
				separator = "\n"
			}
			b.WriteString(separator + cell(m))
		}
	}
	grid("policy", func(m int) string {
		if !in.Legal[m] {
			return "     NAN"
		}
		return fmt.Sprintf("%.6f", out.Policy[m])
	})
	fmt.Fprintf(&b, "\npolicyPass %.6f\n", out.Policy[pass])
	grid("whiteOwnership", func(m int) string { return fmt.Sprintf("%.7f", forWhite*out.Ownership[m]) })
	return b.String()
}
