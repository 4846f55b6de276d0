package scoring

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
	"github.com/kishi/kishi/internal/baduk/network"
)

// Ownership runs from -1 to 1.
const (
	// The network is sure that a chain lives from safeOwnership, and that it dies from its negative.
	safeOwnership = 0.7
	// Within evenOwnership of zero it is split.
	evenOwnership = 0.35
	// Two chains share a status if one side's ownership of them differs by less than this.
	sameOwnership = 0.25
)

const (
	// A chain of largeChain stones and no two eyes is read out however sure the network is.
	largeChain = 4
	// A question to the solver gets min(stoneNodes * stones at stake, proofNodes) nodes, and
	// all together get solverBudget.
	stoneNodes   = 3000
	proofNodes   = 20_000
	solverBudget = 100_000
	// largestSekiEye is the size of the largest space in which stones are looked at as a seki.
	largestSekiEye = largestNakade + 3
	// With more than manyUnsure chains unsure, a game is far from its end.
	manyUnsure = 24
)

// chainState is a chain, with what is thought of it.
type chainState struct {
	stones    []point
	color     baduk.Color
	liberties []point
	ownership float64 // the network's mean over its stones, for its own side
	secure    bool    // its ownership is safe, and its group has two eyes
	dead      bool
	// A chain is verified once, unless its status follows from another's proof.
	verified, proved bool
}

func (chain *chainState) unsure() bool { return math.Abs(chain.ownership) < safeOwnership }

// verifier decides the status of the chains of one position.
type verifier struct {
	*markedBoard
	stones    *baduk.Board
	chainList []*chainState // the largest first
	chainAt   [grid.Cells]*chainState
	// The nodes that are left.
	solverNodes, raceNodes int
}

// DeadStones returns the stones that players would take off the board. It looks at the stones
// alone: no pass, komi, symmetry or swap of colours changes its answer.
func DeadStones(ctx context.Context, g *baduk.Game, e network.Evaluator) ([]baduk.Point, error) {
	if g.Setup().Rules.AllAlive {
		return nil, nil
	}
	stones := g.Board()
	orientations := canonical(&stones, nil, baduk.Empty)
	blackOwnership, err := ownership(ctx, e, &orientations[0].stones)
	if err != nil {
		return nil, err
	}
	dead := correctByReading(ctx, &orientations[0].stones, blackOwnership)
	return commonPoints(orientations, dead), ctx.Err()
}

// correctByReading returns the dead stones, starting from an estimate of Black's ownership of each point.
func correctByReading(ctx context.Context, stones *baduk.Board, blackOwnership *[grid.Cells]float64) []point {
	v := newVerifier(stones, blackOwnership)
	v.findSecure(nil)
	toVerify := slices.DeleteFunc(slices.Clone(v.chainList), func(chain *chainState) bool {
		return !chain.unsure() && (chain.secure || len(chain.stones) < largeChain)
	})
	for _, chain := range toVerify {
		v.verify(ctx, chain)
	}

	staying := slices.DeleteFunc(slices.Clone(v.chainList), func(chain *chainState) bool {
		return !chain.dead || !v.staysOnBoard(chain)
	})
	for _, chain := range staying {
		chain.dead = false
	}
	return slices.DeleteFunc(slices.Clone(v.Points()), func(p point) bool {
		return v.chainAt[p] == nil || !v.chainAt[p].dead
	})
}

func newVerifier(stones *baduk.Board, blackOwnership *[grid.Cells]float64) *verifier {
	v := &verifier{
		markedBoard: newMarkedBoard(stones),
		stones:      stones,
		solverNodes: solverBudget,
		raceNodes:   raceBudget,
	}
	unsure := 0
	for _, stones := range append(v.chains(baduk.Black), v.chains(baduk.White)...) {
		chain := &chainState{stones: stones, color: v.At(stones[0]), liberties: v.allLiberties(stones)}
		for _, p := range stones {
			chain.ownership += sign(chain.color) * blackOwnership[p] / float64(len(stones))
			v.chainAt[p] = chain
		}
		chain.dead = chain.ownership < 0
		if chain.unsure() {
			unsure++
		}
		v.chainList = append(v.chainList, chain)
	}

	slices.SortStableFunc(v.chainList, func(a, b *chainState) int {
		return cmp.Compare(len(b.stones), len(a.stones))
	})
	if unsure > manyUnsure {
		v.solverNodes /= earlyDivisor
	}
	return v
}

// adjacentChains lists the chains beside some points.
func (v *verifier) adjacentChains(points []point) (chains []*chainState) {
	for _, p := range points {
		for _, n := range grid.Neighbours(p) {
			if other := v.chainAt[n]; other != nil && !slices.Contains(chains, other) {
				chains = append(chains, other)
			}
		}
	}
	return chains
}

// adjacentEnemies lists the enemy chains that touch one.
func (v *verifier) adjacentEnemies(chain *chainState) []*chainState {
	isFriend := func(other *chainState) bool { return other.color == chain.color }
	return slices.DeleteFunc(v.adjacentChains(chain.stones), isFriend)
}
