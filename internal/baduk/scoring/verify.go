package scoring

import (
	"context"
	"math"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/solver"
)

// verify reads out a chain's fight. To overrule the network, the chain must live although its
// enemy starts, or die although it starts itself. If the network is split, the chain starts.
func (v *verifier) verify(ctx context.Context, chain *chainState) {
	if chain.verified || chain.proved || ctx.Err() != nil {
		return
	}
	chain.verified = true
	first := chain.color
	if chain.ownership < -evenOwnership {
		first = first.Other()
	}

	v.findSecure(chain)
	result := unknown
	region := v.solverRegion(chain)
	if region != nil && (chain.unsure() || v.countEmpty(region) <= raceRoom) {
		result = statusOf(v.solve(ctx, chain, first))
	}
	if result == unknown {
		region = v.raceRegion(chain)
		result = v.race(ctx, chain, first, region)
	}

	switch {
	case result == captured && !v.isNakade(ctx, chain):
		v.setStatus(ctx, chain, true, region)
	case result == survives:
		v.setStatus(ctx, chain, false, region)
		v.findInnerSeki(ctx, chain)
	case result == unknown && region != nil && first == chain.color && len(chain.stones) >= largeChain:
		// A capture at close quarters is soon found. It is a seki that takes long to prove.
		v.setStatus(ctx, chain, false, region)
	}
}

// race returns a chain's status in a region, if it has one.
func (v *verifier) race(ctx context.Context, chain *chainState, first baduk.Color, region []point) status {
	if region == nil {
		return unknown
	}
	nodes := min(raceNodes, v.raceNodes)
	r := race{
		markedBoard: v.markedBoard,
		ctx:         ctx,
		target:      chain.stones[0],
		attacker:    chain.color.Other(),
		points:      region,
		nodes:       nodes,
	}
	result := r.read(first)
	v.raceNodes -= nodes - r.nodes
	return result
}

// solve returns the solver's answer about a chain, or nil if it has none to trust.
func (v *verifier) solve(ctx context.Context, chain *chainState, first baduk.Color) *solver.Solution {
	nodes := min(stoneNodes*len(chain.stones), proofNodes, v.solverNodes)
	if nodes <= 0 {
		return nil
	}
	problem := solver.Problem{Board: *v.stones, ToMove: first, Target: chain.stones[:1], Region: v.solverRegion(chain)}
	s, err := solver.Solve(ctx, problem, solver.Options{Threads: 1, MemoryMB: 2, Nodes: uint64(nodes), Brief: true})
	if err != nil {
		return nil // no region fits
	}
	v.solverNodes -= int(s.Nodes)
	winner := chain.color
	if s.Result == solver.Dead {
		winner = chain.color.Other()
	}
	// The proof takes the stones round its region for alive.
	wronglySafe := func(p point) bool { return v.At(p) == winner && v.chainAt[p].dead }
	if slices.ContainsFunc(s.Assumptions.Safe, wronglySafe) {
		return nil
	}
	return s
}

// isNakade reports whether a few stones that can be captured are yet the shape that kills their captors.
func (v *verifier) isNakade(ctx context.Context, chain *chainState) bool {
	if chain.dead || len(chain.stones) > largestNakade {
		return false
	}
	return slices.ContainsFunc(v.adjacentEnemies(chain), func(other *chainState) bool {
		if !other.secure {
			v.verify(ctx, other)
		}
		return other.dead
	})
}

// findInnerSeki revives the stones in the only eye of a surviving chain, if it lives in seki
// and has no other partner. It could take them, but would be left with a dead shape.
func (v *verifier) findInnerSeki(ctx context.Context, chain *chainState) {
	var inner []*chainState
	var eye []point
	for _, other := range v.adjacentEnemies(chain) {
		if other.secure {
			continue
		}
		space := v.Flood(other.stones[0], func(p point) bool { return !v.occupied(p) || v.At(p) == other.color })
		small := len(space) <= largestSekiEye && len(other.stones) < len(chain.stones)
		switch {
		case small && (eye == nil || slices.Contains(eye, space[0])):
			inner = append(inner, other)
			eye = slices.Clone(space)
		case small, !other.dead:
			return
		}
	}

	if !slices.ContainsFunc(inner, func(other *chainState) bool { return len(other.stones) > 1 }) {
		return
	}
	if s := v.solve(ctx, chain, chain.color); s != nil && s.Result == solver.Seki {
		for _, other := range inner {
			other.dead, other.proved = false, true
		}
	}
}

// setStatus fixes a chain's status. If that overrules the network, the chains in the same region
// that have about the same ownership are unsure too. They follow it, unless they can be read out.
func (v *verifier) setStatus(ctx context.Context, chain *chainState, dead bool, region []point) {
	if chain.proved {
		return
	}
	overruled := chain.dead != dead
	chain.dead, chain.proved = dead, true
	if !overruled {
		return
	}

	var followers []*chainState
	for _, p := range region {
		other := v.chainAt[p]
		if other == nil || other.proved || slices.Contains(followers, other) {
			continue
		}
		friend := other.color == chain.color
		alike := math.Abs(sign(other.color)*other.ownership-sign(chain.color)*chain.ownership) < sameOwnership
		switch {
		case len(other.stones) > len(chain.stones) && !other.secure:
			// It needs a proof of its own.
		case other.secure:
			continue
		case friend && alike:
			other.dead = dead
		case !friend && dead && (alike || slices.Contains(v.adjacentEnemies(chain), other)):
			other.dead = false
		case friend, dead:
			continue
		}
		// An enemy of a chain that survives may be dead, or its partner in a seki.
		followers = append(followers, other)
	}
	for _, other := range followers {
		v.verify(ctx, other)
	}
}

func statusOf(s *solver.Solution) status {
	switch {
	case s == nil, s.Result == solver.Unknown, s.Result == solver.Ko:
		return unknown
	case s.Result == solver.Dead:
		return captured
	}
	return survives
}
