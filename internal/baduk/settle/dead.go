package settle

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/solver"
)

// Ownership runs from -1 to 1.
const (
	// A chain is in doubt if its side keeps it more surely than lostOwnership and less so
	// than keptOwnership. Playouts far more often kill the living than save the dead.
	lostOwnership, keptOwnership = -0.8, 0.5
	// A chain of largeChain stones is worth a proof however surely it is lost.
	largeChain = 10
	// Within evenOwnership of zero the playouts are split.
	evenOwnership = 0.35
	// safeOwnership is that of a chain that may serve as a wall.
	safeOwnership = 0.7
	// Two chains share a fate if one side has both about as surely, to within tied.
	tied = 0.15

	// A question to the solver gets stoneNodes for each stone at stake, or splitNodes if
	// the playouts are split, and at most proofNodes. All together get judgeNodes.
	stoneNodes, splitNodes = 1500, 7500
	proofNodes             = 50_000
	judgeNodes             = 160_000
	// With more than manyDoubts chains in doubt a game is far from its end.
	manyDoubts = 16
)

// claim is a chain, with what is thought of it.
type claim struct {
	stones    []point
	color     baduk.Color
	liberties int     // up to plenty
	kept      float64 // how surely its own side has its points
	dead      bool
	// A doubted chain is put to the solver, once, unless its fate follows from another's proof.
	doubted, heard, proved bool
}

// hearing decides the claims of one position.
type hearing struct {
	*board
	stones  baduk.Board
	claimAt [cells]*claim
	nodes   int // that the solver may still spend
}

// Dead returns the stones that players would take off the board, given how surely Black
// has each point in the end, from -1 to 1.
func Dead(ctx context.Context, g *baduk.Game, blacks func(baduk.Point) float64) ([]baduk.Point, error) {
	if g.Setup().Rules.AllAlive {
		return nil, nil
	}
	h := &hearing{stones: g.Board(), nodes: judgeNodes}
	h.board = newBoard(&h.stones)
	var claims []*claim
	for c := baduk.Black; c <= baduk.White; c++ {
		for _, chain := range h.chains(c) {
			k := &claim{stones: chain, color: c, liberties: h.breath(chain[0]).count}
			for _, p := range chain {
				k.kept, h.claimAt[p] = k.kept+sign(c)*blacks(p)/float64(len(chain)), k
			}
			k.dead, k.doubted = k.kept < 0, k.kept < keptOwnership && (k.kept > lostOwnership || len(chain) >= largeChain)
			claims = append(claims, k)
		}
	}
	slices.SortStableFunc(claims, func(a, b *claim) int { return cmp.Compare(len(b.stones), len(a.stones)) })
	waiting := func(k *claim) bool { return k.doubted && !k.heard && !k.proved }
	if len(slices.DeleteFunc(slices.Clone(claims), func(k *claim) bool { return !k.doubted })) > manyDoubts {
		h.nodes /= earlyShare
	}
	for i := slices.IndexFunc(claims, waiting); i >= 0; i = slices.IndexFunc(claims, waiting) {
		h.hear(ctx, claims[i], h.region(claims[i]))
	}
	// Playouts cannot know that the attacker of a bent four will first remove every ko threat.
	for _, k := range claims {
		if !k.dead && !k.proved {
			if region := h.cornerFight(k); region != nil {
				h.hear(ctx, k, region)
			}
		}
	}
	return slices.DeleteFunc(h.points, func(p point) bool { return h.claimAt[p] == nil || !h.claimAt[p].dead }), ctx.Err()
}

// hear asks the solver about a chain. The defender starts, so that stones which can still
// be saved are alive, unless the playouts lose them: then the attacker does.
func (h *hearing) hear(ctx context.Context, k *claim, region []point) {
	problem, nodes := solver.Problem{Board: h.stones, ToMove: k.color, Target: k.stones[:1], Region: region}, stoneNodes
	if math.Abs(k.kept) < evenOwnership {
		nodes = splitNodes
	} else if k.kept < 0 {
		problem.ToMove = k.color.Other()
	}
	if k.heard = true; h.nodes <= 0 {
		return
	}
	nodes = min(nodes*len(k.stones), proofNodes, h.nodes)
	s, err := solver.Solve(ctx, problem, solver.Options{Threads: 1, MemoryMB: 2, Nodes: uint64(nodes), Brief: true})
	if err != nil {
		return // no region fits, and the playouts' word stands
	}
	h.nodes -= int(s.Nodes)
	result := s.Result
	if s.Guess != nil && s.Guess.Result == solver.Dead && math.Abs(k.kept) < tied {
		result = solver.Dead // a leaning is better than a toss
	}
	if result != solver.Unknown && result != solver.Ko && h.believes(ctx, k, result, s.Assumptions.Safe) {
		h.rule(k, result, s.Assumptions.Region)
		return
	}
	// A capturing race may be easier to read from the other side.
	for _, o := range h.enemies(k) {
		o.doubted = o.doubted || len(o.stones) > 2 && math.Abs(o.kept+k.kept) < tied &&
			(math.Abs(o.kept) < -lostOwnership || len(o.stones) >= largeChain)
	}
}

// believes reports whether a proof settles a chain's fate in the game.
func (h *hearing) believes(ctx context.Context, k *claim, result solver.Result, safe []point) bool {
	winner := k.color
	if result == solver.Dead {
		winner = k.color.Other()
	}
	// The proof takes the stones round its region for alive.
	if slices.ContainsFunc(safe, func(p point) bool { return h.at(p) == winner && h.claimAt[p].dead }) {
		return false
	}
	// A few stones that can be captured may yet be the shape that kills their captors, or holds them in seki.
	if result == solver.Dead && !k.dead && len(k.stones) <= largestNakade {
		for _, o := range h.enemies(k) {
			if !o.heard && !o.proved && o.kept < safeOwnership {
				h.hear(ctx, o, h.region(o))
			}
			if o.dead {
				return false
			}
		}
	}
	return !k.proved
}

// rule fixes a chain's fate, and that of the chains in a region which the playouts tied
// to it: its friends that fared as it did, and its enemies that fared the other way.
func (h *hearing) rule(k *claim, result solver.Result, region []point) {
	k.dead, k.proved = result == solver.Dead, true
	for _, p := range region {
		o := h.claimAt[p]
		if o == nil || o.proved || result == solver.Seki && o.color != k.color || len(o.stones) > 2*len(k.stones) {
			continue
		}
		if friend := o.color == k.color; math.Abs(sign(o.color)*o.kept-sign(k.color)*k.kept) < tied {
			o.dead, o.proved = k.dead == friend, k.dead || friend
		}
	}
	for _, o := range h.enemies(k) {
		switch {
		case o.proved:
		case result == solver.Seki && o.dead:
			o.doubted = true // it may be the other party
		case result == solver.Seki, k.dead && (!o.dead || len(k.stones) > min(len(o.stones), largestNakade)):
			o.dead, o.proved = false, true
		}
	}
}

// enemies lists the chains that touch one.
func (h *hearing) enemies(k *claim) (enemies []*claim) {
	for _, p := range k.stones {
		for _, n := range neighbours(p) {
			if o := h.claimAt[n]; o != nil && o.color != k.color && !slices.Contains(enemies, o) {
				enemies = append(enemies, o)
			}
		}
	}
	return enemies
}
