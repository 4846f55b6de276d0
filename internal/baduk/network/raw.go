package network

import (
	"fmt"
	"strings"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/network/position"
)

// Symmetries is the number of ways in which a board can be turned.
const Symmetries = 8

// RootOptimism is the [position.Input.Optimism] with which KataGo looks at the position in hand.
const RootOptimism = 0.2

// Raw returns one evaluation, with no search, as KataGo's kata-raw-nn prints it.
func (n *Network) Raw(e Evaluator, g *baduk.Game, toMove baduk.Color, symmetry int) string {
	var p position.Position
	inputs, outputs := make([]position.Input, 1), make([]Output, 1)
	in, out := &inputs[0], &outputs[0]
	p.Load(g, toMove)
	p.Describe(in, position.View{LifeWithSuicide: n.LifeWithSuicide()})
	in.Symmetry, in.Optimism = symmetry, RootOptimism
	e.Evaluate(inputs, outputs)

	white := -float32(position.Sign(toMove))
	if white < 0 {
		out.Win, out.Loss = out.Loss, out.Win
	}
	var b strings.Builder
	fmt.Fprintf(&b, "symmetry %d\nwhiteWin %.6f\nwhiteLoss %.6f\nnoResult %.6f\n", symmetry, out.Win, out.Loss, max(1-out.Win-out.Loss, 0))
	fmt.Fprintf(&b, "whiteLead %.3f\nwhiteScoreSelfplay %.3f\nwhiteScoreSelfplaySq %.3f\n", white*out.Lead, white*out.Score, out.Square)
	grid := func(name string, cell func(m int) string) {
		b.WriteString(name)
		for m := range int(p.Pass()) {
			b.WriteString(map[bool]string{true: "\n", false: " "}[m%in.Width == 0] + cell(m))
		}
	}
	grid("policy", func(m int) string {
		if !in.Legal[m] {
			return "     NAN"
		}
		return fmt.Sprintf("%.6f", out.Policy[m])
	})
	fmt.Fprintf(&b, "\npolicyPass %.6f\n", out.Policy[p.Pass()])
	grid("whiteOwnership", func(m int) string { return fmt.Sprintf("%.7f", white*out.Ownership[m]) })
	return b.String()
}
