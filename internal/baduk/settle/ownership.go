package settle

import (
	"context"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/position"
)

// judgeViews is how many evaluations are averaged, half with each side to move.
const judgeViews = 4

// Judge is [Dead] with the ownership that a network finds.
func Judge(ctx context.Context, g *baduk.Game, e network.Evaluator) ([]baduk.Point, error) {
	var p position.Position
	var blacks [position.MaxPoints]float64
	inputs, outputs := make([]position.Input, 1), make([]network.Output, 1)
	for view := range judgeViews {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		side := baduk.Black + baduk.Color(view%2)
		p.Load(g, side)
		p.Describe(&inputs[0], position.View{Afresh: true})
		inputs[0].Symmetry = view * 3 % network.Symmetries
		e.Evaluate(inputs, outputs)
		for m, owner := range outputs[0].Ownership[:p.Pass()] {
			blacks[m] += sign(side) * float64(owner) / judgeViews
		}
	}
	return Dead(ctx, g, func(at point) float64 { return blacks[p.MoveAt(at)] })
}
