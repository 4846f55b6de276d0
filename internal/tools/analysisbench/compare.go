package main

import (
	"fmt"
	"math"
	"slices"
)

// answer has the fields that are compared.
type answer struct {
	ID       string
	RootInfo struct {
		Visits              int
		RawWinrate, RawLead float64
	}
	MoveInfos         []struct{ Move string }
	Policy, Ownership []float64
}

// best names the first move, or without a search the place of the highest prior.
func (a answer) best() string {
	if len(a.MoveInfos) > 0 {
		return a.MoveInfos[0].Move
	}
	return fmt.Sprint(slices.Index(a.Policy, slices.Max(a.Policy)))
}

// gaps has the largest differences between two programs' answers.
type gaps struct{ winrate, lead, policy, ownership float64 }

func (g *gaps) compare(a, b answer) {
	found := gaps{
		winrate: math.Abs(a.RootInfo.RawWinrate - b.RootInfo.RawWinrate),
		lead:    math.Abs(a.RootInfo.RawLead - b.RootInfo.RawLead),
		policy:  largestGap(a.Policy, b.Policy),
	}
	if a.RootInfo.Visits == 1 { // after that it is a mean over different searches
		found.ownership = largestGap(a.Ownership, b.Ownership)
	}
	g.merge(found)
}

func largestGap(a, b []float64) (gap float64) {
	if len(a) != len(b) {
		return math.Inf(1)
	}
	for i := range a {
		gap = max(gap, math.Abs(a[i]-b[i]))
	}
	return gap
}

func (g *gaps) merge(other gaps) {
	g.winrate = max(g.winrate, other.winrate)
	g.lead = max(g.lead, other.lead)
	g.policy = max(g.policy, other.policy)
	g.ownership = max(g.ownership, other.ownership)
}

func (g gaps) String() string {
	return fmt.Sprintf("winrate %.6f, lead %.6f, policy %.6f, ownership %.6f\n",
		g.winrate, g.lead, g.policy, g.ownership)
}
