package network

import (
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
