package scoring

import (
	"context"
	"math"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/solver"
)

// hear reads out a chain's fight. To overrule the network, the chain must live although its
// enemy starts, or die although it starts itself. If the network is split, the chain starts.
func (h *hearing) hear(ctx context.Context, k *claim) {
	if k.heard || k.proved || ctx.Err() != nil {
		return
	}
	k.heard = true
	first := k.color
	if k.kept < -evenOwnership {
		first = first.Other()
	}
	h.findSound(k)
	f, ground := unread, h.region(k)
	if ground != nil && (k.unsure() || h.room(ground) <= raceRoom) {
		f = fateOf(h.solve(ctx, k, first))
	}
	if f == unread {
		ground = h.raceGround(k)
		f = h.race(ctx, k, first, ground)
	}
	switch {
	case f == captured && !h.isNakade(ctx, k):
		h.rule(ctx, k, true, ground)
	case f == survives:
		h.rule(ctx, k, false, ground)
		h.findInnerSeki(ctx, k)
	case f == unread && ground != nil && first == k.color && len(k.stones) >= largeChain:
		// A capture at close quarters is soon found. It is a seki that takes long to prove.
		h.rule(ctx, k, false, ground)
	}
}

// race returns a chain's fate on some ground, if it has one.
func (h *hearing) race(ctx context.Context, k *claim, first baduk.Color, ground []point) fate {
	if ground == nil {
		return unread
	}
	nodes := min(raceNodes, h.raceNodes)
	r := race{board: h.board, ctx: ctx, target: k.stones[0], attacker: k.color.Other(), points: ground, nodes: nodes}
	f := r.read(first)
	h.raceNodes -= nodes - r.nodes
	return f
}

// solve returns the solver's answer about a chain, or nil if it has none to trust.
func (h *hearing) solve(ctx context.Context, k *claim, first baduk.Color) *solver.Solution {
	nodes := min(stoneNodes*len(k.stones), proofNodes, h.solverNodes)
	if nodes <= 0 {
		return nil
	}
	problem := solver.Problem{Board: *h.stones, ToMove: first, Target: k.stones[:1], Region: h.region(k)}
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
	if slices.ContainsFunc(s.Assumptions.Safe, func(p point) bool { return h.at(p) == winner && h.claimAt[p].dead }) {
		return nil
	}
	return s
}

// isNakade reports whether a few stones that can be captured are yet the shape that kills their captors.
func (h *hearing) isNakade(ctx context.Context, k *claim) bool {
	if k.dead || len(k.stones) > largestNakade {
		return false
	}
	return slices.ContainsFunc(h.touching(k), func(o *claim) bool {
		if !o.sound {
			h.hear(ctx, o)
		}
		return o.dead
	})
}

// findInnerSeki revives the stones in the only eye of a surviving chain, if it lives in seki
// and has no other partner. It could take them, but would be left with a dead shape.
func (h *hearing) findInnerSeki(ctx context.Context, k *claim) {
	var inner []*claim
	var eye []point
	for _, o := range h.touching(k) {
		if o.sound {
			continue
		}
		space := h.flood(o.stones[0], func(p point) bool { return h.at(p) == baduk.Empty || h.at(p) == o.color })
		switch small := len(space) <= largestSekiEye && len(o.stones) < len(k.stones); {
		case small && (eye == nil || slices.Contains(eye, space[0])):
			inner, eye = append(inner, o), slices.Clone(space)
		case small, !o.dead:
			return
		}
	}
	if !slices.ContainsFunc(inner, func(o *claim) bool { return len(o.stones) > 1 }) {
		return
	}
	if s := h.solve(ctx, k, k.color); s != nil && s.Result == solver.Seki {
		for _, o := range inner {
			o.dead, o.proved = false, true
		}
	}
}

// rule fixes a chain's fate. If that overrules the network, the chains on the same ground
// that the network tied to it are in doubt too. They follow it, unless they can be read out.
func (h *hearing) rule(ctx context.Context, k *claim, dead bool, ground []point) {
	if k.proved {
		return
	}
	overruled := k.dead != dead
	k.dead, k.proved = dead, true
	if !overruled {
		return
	}
	var followers []*claim
	for _, p := range ground {
		o := h.claimAt[p]
		if o == nil || o.proved || slices.Contains(followers, o) {
			continue
		}
		friend := o.color == k.color
		alike := math.Abs(sign(o.color)*o.kept-sign(k.color)*k.kept) < tied
		switch {
		case len(o.stones) > len(k.stones) && !o.sound:
			// It needs a proof of its own.
		case o.sound:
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
		h.hear(ctx, o)
	}
}

func fateOf(s *solver.Solution) fate {
	switch {
	case s == nil, s.Result == solver.Unknown, s.Result == solver.Ko:
		return unread
	case s.Result == solver.Dead:
		return captured
	}
	return survives
}
