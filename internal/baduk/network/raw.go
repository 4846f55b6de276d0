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

// Query asks for one evaluation of a game's position. The fields after ToMove are optional,
// and are as in [position.Input] and [position.View].
type Query struct {
	Game   *baduk.Game
	ToMove baduk.Color

	Profile          position.Profile
	Symmetry         int
	Optimism         float32
	HiddenMoves      int
	ConservativePass bool
}

// Evaluate answers a query outside any search. It is safe for concurrent use.
func (n *Network) Evaluate(q Query) *Output {
	e, reused := n.idleEvaluators.Get().(Evaluator)
	if !reused {
		e = n.NewEvaluator()
	}
	defer n.idleEvaluators.Put(e)
	_, out := n.evaluate(e, q)
	return out
}

func (n *Network) evaluate(e Evaluator, q Query) (*position.Input, *Output) {
	inputs, outputs := make([]position.Input, 1), make([]Output, 1)
	var p position.Position
	p.Load(q.Game, q.ToMove)
	view := n.View()
	view.HiddenMoves = q.HiddenMoves
	view.ConservativePass = q.ConservativePass
	p.Describe(&inputs[0], view)
	inputs[0].Profile = q.Profile.For(q.ToMove)
	inputs[0].Symmetry = q.Symmetry
	inputs[0].Optimism = q.Optimism
	e.Evaluate(inputs, outputs)
	return &inputs[0], &outputs[0]
}

// Raw returns one evaluation, with no search, as KataGo's kata-raw-nn prints it.
func (n *Network) Raw(e Evaluator, g *baduk.Game, toMove baduk.Color, symmetry int) string {
	in, out := n.evaluate(e, Query{Game: g, ToMove: toMove, Symmetry: symmetry, Optimism: RootOptimism})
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
	fmt.Fprintf(&b, "varTimeLeft %.3f\n", out.VarianceTime)
	fmt.Fprintf(&b, "shorttermWinlossError %.3f\n", out.ValueError)
	fmt.Fprintf(&b, "shorttermScoreError %.3f\n", out.ScoreError)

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
