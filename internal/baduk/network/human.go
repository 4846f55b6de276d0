package network

import (
	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/network/model"
	"github.com/kishi/kishi/internal/baduk/network/position"
)

// IsHuman reports whether the network imitates people, as a [position.Profile] describes them.
func (n *Network) IsHuman() bool { return n.model.MetadataEncoder != nil }

// addMetadataBias adds the encoding of each input's profile to its row of hidden.
func (e *evaluator) addMetadataBias(inputs []position.Input) {
	src, dst := e.pooled, e.result
	for i := range inputs {
		inputs[i].Metadata((*[model.MetadataInputs]float32)(src.Row(i, model.MetadataInputs)))
	}
	for i := range e.metadataLayers {
		e.runDense(dst, src, &e.metadataLayers[i])
		src, dst = dst, src
	}
	e.kernels.Add(e.hidden, src, e.batch, e.initialMatMul.Out)
}

// HumanPolicy returns how likely the players of a profile are to make each move, by a human-imitation
// network. The moves are the points, row by row from the top, and then the pass. An illegal one has 0.
// It takes one evaluation, and is safe for concurrent use.
func (n *Network) HumanPolicy(g *baduk.Game, toMove baduk.Color, profile position.Profile) []float32 {
	e, reused := n.idleEvaluators.Get().(Evaluator)
	if !reused {
		e = n.NewEvaluator()
	}
	defer n.idleEvaluators.Put(e)

	in, out := n.evaluateGame(e, g, toMove, func(in *position.Input) { in.Profile = profile.For(toMove) })
	return out.Policy[:in.Width*in.Height+1]
}
