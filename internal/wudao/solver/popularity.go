package solver

import (
	"math"
	"sync/atomic"

	"github.com/kishi/kishi/internal/wudao/board"
)

// popularity is a history heuristic: it counts the recent lemmas by the prover's stones alone. A proof that
// builds the same formation against many defences transposes into itself, so it is smaller than one that
// takes the cheapest move each time. The counts are only advice, so collisions and lost updates do no harm.
type popularity struct {
	counts [1 << popularityBits]atomic.Uint32
	lemmas atomic.Uint32
}

const (
	popularityBits = 16
	// popularityWeight*ln(1 + count) comes off a move's cost.
	popularityWeight = 0.15
	// The counts are halved after so many lemmas.
	popularityHalfLife = 1 << 16
)

// count returns the counter of an AND node.
func (p *popularity) count(b board.Board) *atomic.Uint32 {
	return &p.counts[uint32(b.Enemy())*0x9e3779b1>>(32-popularityBits)]
}

func (p *popularity) add(b board.Board) {
	p.count(b).Add(1)
	if p.lemmas.Add(1)%popularityHalfLife == 0 {
		for i := range p.counts {
			p.counts[i].Store(p.counts[i].Load() / 2)
		}
	}
}

// discount returns what comes off the cost of an AND node.
func (p *popularity) discount(b board.Board) float32 {
	// A float's bits are a piecewise linear logarithm.
	const one, perDoubling = 127 << 23, 1 << 23
	doublings := math.Float32bits(float32(1+p.count(b).Load())) - one
	return popularityWeight * math.Ln2 / perDoubling * float32(doublings)
}
