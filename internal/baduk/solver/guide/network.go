package guide

import "github.com/kishi/kishi/internal/compute/vector"

const (
	poolWidth = 32 // of the layer that the position has; each move has a row
	poolScale = 0.125
	tiltScale = 0.25
)

type row = vector.Row

// half is the weights for one side to move. Each move sums the embeddings of its
// features. The moves are pooled into a view of the position, which gives the two
// heads and also tilts the row by which the moves are scored.
type half struct {
	Embedding [featureCount]row
	Policy    row
	Pool      [poolWidth]row
	PoolBias  [poolWidth]float32
	Tilt      [poolWidth]row
	Heads     [2][poolWidth + 1]float32 // Win and Effort; the last of each is a bias
}

// Network is a set of weights.
type Network struct {
	halves [2]half
}

// Advice is the network's opinion of a position, for the side to move.
type Advice struct {
	Win    float32           // the log odds of winning
	Effort float32           // the log of the nodes needed to settle it
	Moves  [MaxMoves]float32 // for each move, a score: its log probability plus a constant

	// The activations, which training needs.
	layers         [MaxMoves]row
	pooled, policy row
	hidden         [poolWidth]float32
}

// Advise evaluates a position.
func (n *Network) Advise(f *Features, advice *Advice) {
	h := &n.halves[f.turn]
	var shared row
	for _, feature := range f.position {
		vector.AddScaled(&shared, &h.Embedding[feature], 1)
	}
	advice.pooled, advice.policy = row{}, h.Policy
	for m := range f.moves {
		vector.Activate(&advice.layers[m], &shared, h.Embedding[:], active(&f.moves[m]))
		vector.AddScaled(&advice.pooled, &advice.layers[m], poolScale)
	}
	advice.Win, advice.Effort = h.Heads[0][poolWidth], h.Heads[1][poolWidth]
	for j := range advice.hidden {
		advice.hidden[j] = vector.Dot(&h.Pool[j], &advice.pooled) + h.PoolBias[j]
	}
	for j, x := range &advice.hidden {
		if x > 0 {
			advice.Win += float32(x * h.Heads[0][j])
			advice.Effort += float32(x * h.Heads[1][j])
			vector.AddScaled(&advice.policy, &h.Tilt[j], x*tiltScale)
		}
	}
	for m := range f.moves {
		advice.Moves[m] = vector.Dot(&advice.layers[m], &advice.policy)
	}
}
