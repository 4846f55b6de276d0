package solver

import (
	"context"
	"slices"

	"github.com/kishi/kishi/wudao"
)

// Report is all that was proved of a position, as "kishi wudao solve" gives it.
type Report struct {
	// Result is for the side to move, as [Bounds.String] has it.
	Result  string   `json:"result"`
	Winning []string `json:"moves"`
	Drawing []string `json:"drawing"`
	// Undecided are the moves that may yet win.
	Undecided []string `json:"undecided"`
	// Margin is the winner's lead, or unless MarginExact the least that it is.
	Margin      *int   `json:"margin,omitempty"`
	MarginExact bool   `json:"margin_exact,omitempty"`
	Nodes       uint64 `json:"nodes"`
}

// Report proves the result, then every winning move or in a draw every move, and then if
// asked the margin. It stops when ctx ends or about maxNodes are spent, unless that is 0.
func (s *Solver) Report(ctx context.Context, g *wudao.Game, maxNodes uint64, withMargin bool) Report {
	q := s.NewQuery(g)
	nodesLeft := func() uint64 {
		if maxNodes == 0 {
			return 0
		}
		return maxNodes - min(q.Nodes, maxNodes-1) // at least 1, since 0 is no limit
	}
	if q.Solve(ctx, TheResult, nodesLeft()) {
		aim := EveryWin
		if q.Result().Lower == Draw {
			aim = EveryMove
		}
		q.Solve(ctx, aim, nodesLeft())
	}

	movesWhere := func(wanted func(RootMove) bool) []string {
		moves := []string{}
		for _, c := range q.Moves {
			if wanted(c) {
				moves = append(moves, c.Move.String())
			}
		}
		slices.Sort(moves)
		return moves
	}
	r := Report{
		Result:    q.Result().String(),
		Winning:   movesWhere(func(c RootMove) bool { return c.Exact() && c.Lower == Win }),
		Drawing:   movesWhere(func(c RootMove) bool { return c.Exact() && c.Lower == Draw }),
		Undecided: movesWhere(func(c RootMove) bool { return !c.Exact() && c.Upper == Win }),
	}
	if withMargin && q.Result().Exact() {
		r.Margin = new(int)
		*r.Margin, r.MarginExact = q.Margin(ctx, nodesLeft())
	}
	r.Nodes = q.Nodes
	return r
}
