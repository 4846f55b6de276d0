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
func (h *verifier) verify(ctx context.Context, k *chainStatus) {
	if k.verified || k.proved || ctx.Err() != nil {
		return
	}
	k.verified = true
	first := k.color
	if k.ownership < -evenOwnership {
		first = first.Other()
	}
	h.findSecure(k)
	f := unknown
	region := h.solverRegion(k)
	if region != nil && (k.unsure() || h.countEmpty(region) <= raceRoom) {
		f = fateOf(h.solve(ctx, k, first))
	}
	if f == unknown {
		region = h.raceRegion(k)
		f = h.race(ctx, k, first, region)
	}
	switch {
	case f == captured && !h.isNakade(ctx, k):
		h.setStatus(ctx, k, true, region)
	case f == survives:
		h.setStatus(ctx, k, false, region)
		h.findInnerSeki(ctx, k)
	case f == unknown && region != nil && first == k.color && len(k.stones) >= largeChain:
		// A capture at close quarters is soon found. It is a seki that takes long to prove.
		h.setStatus(ctx, k, false, region)
	}
}

// race returns a chain's fate in a region, if it has one.
func (h *verifier) race(ctx context.Context, k *chainStatus, first baduk.Color, region []point) fate {
	if region == nil {
		return unknown
	}
	nodes := min(raceNodes, h.raceNodes)
	r := race{
		markedBoard: h.markedBoard,
		ctx:         ctx,
		target:      k.stones[0],
		attacker:    k.color.Other(),
		points:      region,
		nodes:       nodes,
	}
	f := r.read(first)
	h.raceNodes -= nodes - r.nodes
	return f
}

// solve returns the solver's answer about a chain, or nil if it has none to trust.
func (h *verifier) solve(ctx context.Context, k *chainStatus, first baduk.Color) *solver.Solution {
	nodes := min(stoneNodes*len(k.stones), proofNodes, h.solverNodes)
	if nodes <= 0 {
		return nil
	}
	problem := solver.Problem{Board: *h.stones, ToMove: first, Target: k.stones[:1], Region: h.solverRegion(k)}
	s, err := solver.Solve(ctx, problem, solver.Options{Threads: 1, MemoryMB: 2, Nodes: uint64(nodes), Brief: true})
	if err != nil {
		return nil // no region fits
	}
	h.solverNodes -= int(s.Nodes)
	winner := k.color
	if s.Result == solver.Dead {
		winner = k.color.Other()
	}
	// The proof takes the stones round its region for alive.
	wronglySafe := func(p point) bool { return h.At(p) == winner && h.chainAt[p].dead }
	if slices.ContainsFunc(s.Assumptions.Safe, wronglySafe) {
		return nil
	}
	return s
}

// isNakade reports whether a few stones that can be captured are yet the shape that kills their captors.
func (h *verifier) isNakade(ctx context.Context, k *chainStatus) bool {
	if k.dead || len(k.stones) > largestNakade {
		return false
	}
	return slices.ContainsFunc(h.touching(k), func(o *chainStatus) bool {
		if !o.secure {
			h.verify(ctx, o)
		}
		return o.dead
	})
}

// findInnerSeki revives the stones in the only eye of a surviving chain, if it lives in seki
// and has no other partner. It could take them, but would be left with a dead shape.
func (h *verifier) findInnerSeki(ctx context.Context, k *chainStatus) {
	var inner []*chainStatus
	var eye []point
	for _, o := range h.touching(k) {
		if o.secure {
			continue
		}
		space := h.Flood(o.stones[0], func(p point) bool { return h.At(p) == baduk.Empty || h.At(p) == o.color })
		switch small := len(space) <= largestSekiEye && len(o.stones) < len(k.stones); {
		case small && (eye == nil || slices.Contains(eye, space[0])):
			inner, eye = append(inner, o), slices.Clone(space)
		case small, !o.dead:
			return
		}
	}
	if !slices.ContainsFunc(inner, func(o *chainStatus) bool { return len(o.stones) > 1 }) {
		return
	}
	if s := h.solve(ctx, k, k.color); s != nil && s.Result == solver.Seki {
		for _, o := range inner {
			o.dead, o.proved = false, true
		}
	}
}

// setStatus fixes a chain's fate. If that overrules the network, the chains in the same region
// that have about the same ownership are unsure too. They follow it, unless they can be read out.
func (h *verifier) setStatus(ctx context.Context, k *chainStatus, dead bool, region []point) {
	if k.proved {
		return
	}
	overruled := k.dead != dead
	k.dead, k.proved = dead, true
	if !overruled {
		return
	}
	var followers []*chainStatus
	for _, p := range region {
		o := h.chainAt[p]
		if o == nil || o.proved || slices.Contains(followers, o) {
			continue
		}
		friend := o.color == k.color
		alike := math.Abs(sign(o.color)*o.ownership-sign(k.color)*k.ownership) < sameOwnership
		switch {
		case len(o.stones) > len(k.stones) && !o.secure:
			// It needs a proof of its own.
		case o.secure:
			continue
		case friend && alike:
			o.dead = dead
		case !friend && dead && (alike || slices.Contains(h.touching(k), o)):
			o.dead = false
		case friend, dead:
			continue
		}
		// An enemy of a chain that survives may be dead, or its partner in a seki.
		followers = append(followers, o)
	}
	for _, o := range followers {
		h.verify(ctx, o)
	}
}

func fateOf(s *solver.Solution) fate {
	switch {
	case s == nil, s.Result == solver.Unknown, s.Result == solver.Ko:
		return unknown
	case s.Result == solver.Dead:
		return captured
	}
	return survives
}
