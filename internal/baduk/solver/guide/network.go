package guide

import "github.com/kishi/kishi/internal/compute/vector"

const (
	poolWidth  = 32 // of the layer that the position has; each move has a row
	poolScale  = 0.125
	shiftScale = 0.25
)

type row = vector.Row

// sideWeights is the weights for one side to move. Each move sums the embeddings of its
// features. The moves are pooled into a view of the position, which gives the two
// heads and also shifts the row by which the moves are scored.
type sideWeights struct {
	Embedding   [featureCount]row
	Policy      row
	Pool        [poolWidth]row
	PoolBias    [poolWidth]float32
	PolicyShift [poolWidth]row
	Heads       [2][poolWidth + 1]float32 // Win and Effort; the last of each is a bias
}

// Network is a set of weights.
type Network struct {
	sides [2]sideWeights
}

// Output is the network's evaluation of a position, for the side to move.
type Output struct {
	Win    float32           // the log odds of winning
	Effort float32           // the log of the nodes needed to solve it
	Moves  [MaxMoves]float32 // for each move, its policy logit

	// The activations, which training needs.
	layers         [MaxMoves]row
	pooled, policy row
	hidden         [poolWidth]float32
}

// Evaluate is the forward pass.
func (n *Network) Evaluate(f *Features, output *Output) {
	h := &n.sides[f.turn]
	var shared row
	for _, feature := range f.position {
		vector.AddScaled(&shared, &h.Embedding[feature], 1)
	}
	output.pooled = row{}
	output.policy = h.Policy
	for m := range f.moves {
		vector.Activate(&output.layers[m], &shared, h.Embedding[:], active(&f.moves[m]))
		vector.AddScaled(&output.pooled, &output.layers[m], poolScale)
	}

	output.Win = h.Heads[0][poolWidth]
	output.Effort = h.Heads[1][poolWidth]
	for j := range output.hidden {
		output.hidden[j] = vector.Dot(&h.Pool[j], &output.pooled) + h.PoolBias[j]
	}
	for j, x := range &output.hidden {
		if x > 0 {
			output.Win += float32(x * h.Heads[0][j])
			output.Effort += float32(x * h.Heads[1][j])
			vector.AddScaled(&output.policy, &h.PolicyShift[j], x*shiftScale)
		}
	}
	for m := range f.moves {
		output.Moves[m] = vector.Dot(&output.layers[m], &output.policy)
	}
}
