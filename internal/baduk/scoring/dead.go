package scoring

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/network"
)

// Ownership runs from -1 to 1.
const (
	// The network is sure that a chain lives from safeOwnership, and that it dies from its negative.
	safeOwnership = 0.7
	// Within evenOwnership of zero it is split.
	evenOwnership = 0.35
	// Two chains share a fate if one side has both about as surely, to within tied.
	tied = 0.25
)

const (
	// A chain of largeChain stones and no two eyes is read out however sure the network is.
	largeChain = 4
	// A question to the solver gets stoneNodes for each stone at stake, and at most
	// proofNodes. All together get judgeNodes.
	stoneNodes, proofNodes, judgeNodes = 3000, 20_000, 100_000
	// largestSekiEye is the size of the largest space in which stones are looked at as a seki.
	largestSekiEye = largestNakade + 3
	// With more than manyDoubts chains unsure, a game is far from its end.
	manyDoubts = 24
)

// claim is a chain, with what is thought of it.
type claim struct {
	stones    []point
	color     baduk.Color
	liberties []point
	kept      float64 // how surely the network gives its points to its own side
	sound     bool    // it is surely kept, and its group has two eyes
	dead      bool
	// A chain is heard once, unless its fate follows from another's proof.
	heard, proved bool
}

func (k *claim) unsure() bool { return math.Abs(k.kept) < safeOwnership }

// hearing decides the claims of one position.
type hearing struct {
	*board
	stones  *baduk.Board
	claims  []*claim // the largest first
	claimAt [cells]*claim
	// The nodes that are left.
	solverNodes, raceNodes int
}

// Judge returns the stones that players would take off the board. It looks at the stones
// alone: no pass, komi, turning of the board or swap of colours changes its answer.
func Judge(ctx context.Context, g *baduk.Game, e network.Evaluator) ([]baduk.Point, error) {
	if g.Setup().Rules.AllAlive {
		return nil, nil
	}
	stones := g.Board()
	forms := canonical(&stones, nil, baduk.Empty)
	blacks, err := ownership(ctx, e, &forms[0].stones)
	if err != nil {
		return nil, err
	}
	dead := deadStones(ctx, &forms[0].stones, blacks)
	return common(forms, dead), ctx.Err()
}

// deadStones corrects by reading a guess at how surely Black has each point.
func deadStones(ctx context.Context, stones *baduk.Board, blacks *[cells]float64) []point {
	h := newHearing(stones, blacks)
	h.findSound(nil)
	doubted := slices.DeleteFunc(slices.Clone(h.claims), func(k *claim) bool {
		return !k.unsure() && (k.sound || len(k.stones) < largeChain)
	})
	for _, k := range doubted {
		h.hear(ctx, k)
	}
	spared := slices.DeleteFunc(slices.Clone(h.claims), func(k *claim) bool { return !k.dead || !h.spares(k) })
	for _, k := range spared {
		k.dead = false
	}
	return slices.DeleteFunc(h.points, func(p point) bool { return h.claimAt[p] == nil || !h.claimAt[p].dead })
}

func newHearing(stones *baduk.Board, blacks *[cells]float64) *hearing {
	h := &hearing{board: newBoard(stones), stones: stones, solverNodes: judgeNodes, raceNodes: raceBudget}
	doubts := 0
	for _, chain := range append(h.chains(baduk.Black), h.chains(baduk.White)...) {
		k := &claim{stones: chain, color: h.at(chain[0]), liberties: h.liberties(chain)}
		for _, p := range chain {
			k.kept += sign(k.color) * blacks[p] / float64(len(chain))
			h.claimAt[p] = k
		}
		k.dead = k.kept < 0
		if k.unsure() {
			doubts++
		}
		h.claims = append(h.claims, k)
	}
	slices.SortStableFunc(h.claims, func(a, b *claim) int { return cmp.Compare(len(b.stones), len(a.stones)) })
	if doubts > manyDoubts {
		h.solverNodes /= earlyShare
	}
	return h
}

// walls lists the chains beside some points.
func (h *hearing) walls(points []point) (chains []*claim) {
	for _, p := range points {
		for _, n := range neighbours(p) {
			if o := h.claimAt[n]; o != nil && !slices.Contains(chains, o) {
				chains = append(chains, o)
			}
		}
	}
	return chains
}

// touching lists the enemy chains that touch one.
func (h *hearing) touching(k *claim) []*claim {
	return slices.DeleteFunc(h.walls(k.stones), func(o *claim) bool { return o.color == k.color })
}
