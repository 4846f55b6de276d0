package search

import (
	"context"
	"math"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/internal/wudao/solver"
	"github.com/kishi/kishi/wudao"
)

const (
	// solverShare is the most of a move's time or nodes that the solver may have.
	solverShare = 0.6
	// wonShare takes its place in a position that is known to be won.
	wonShare = 0.85
	// solverNodesPerSecond is about its speed on one thread.
	solverNodesPerSecond = 1.5e6
	// solverNodeWeight is how many of the search's nodes one of the solver's counts for.
	solverNodeWeight = 5
	// analysisTime stands for the time of a search that has no limit.
	analysisTime = 3 * time.Second
	// provedWin is added to a proved win's score, which puts it beyond all others.
	provedWin score = 10_000
)

// prove gives the solver its share of the limits, if the proof seems small enough for that or a win is known.
// With anyWin it stops at the position's result, and otherwise goes on to every move's.
func (e *Engine) prove(
	ctx context.Context, g *wudao.Game, limits game.Limits, target time.Duration, anyWin bool,
) *solver.Query {
	q := e.solver.NewQuery(g)
	if !limits.Bounded() {
		target = analysisTime
	}

	share := solverShare
	won := limits.Nodes == 0 && (q.Book.Won || e.keptWin(g))
	if won {
		share = wonShare
	}

	affordable := math.Inf(1) // in nodes
	var maxNodes uint64
	if limits.Nodes > 0 {
		affordable = share * float64(limits.Nodes) / solverNodeWeight
		maxNodes = uint64(affordable) + 1
	}
	timeout := time.Duration(share * float64(target))
	if timeout <= 0 && limits.Nodes == 0 {
		return q // the clock has run out
	}
	if timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, timeout)
		defer cancel()
		affordable = min(affordable, timeout.Seconds()*e.solverSpeed)
	}

	solve := func(aim solver.Aim) bool {
		nodesLeft := maxNodes == 0 || q.Nodes < maxNodes
		return q.Cost() <= affordable && nodesLeft && q.Solve(ctx, aim, maxNodes-min(q.Nodes, maxNodes))
	}
	if won {
		q.FindWin(ctx)
	}
	if solve(solver.TheResult) && !anyWin {
		solve(solver.EveryMove)
	}
	return q
}

// keptWin reports whether the engine's last move in a game was a proved win.
func (e *Engine) keptWin(g *wudao.Game) bool {
	before := g.Clone()
	return e.lastWin != 0 && before.Undo() && board.Of(before.Position()) == e.lastWin
}

// proofs has for each root move what is proved of it, as in [game.Candidate], or "".
type proofs [32]string

// with returns the moves, among those given, that have a result.
func (p *proofs) with(result string, moves wudao.Bitboard) (found wudao.Bitboard) {
	for ; moves != 0; moves &= moves - 1 {
		if p[moves.First()] == result {
			found |= moves.First().Bit()
		}
	}
	return found
}

// rank moves the score of a proved move beyond the scores of the others.
func (p *proofs) rank(m wudao.Move, s score) score {
	switch {
	case p[m] == game.Draw:
		return 0
	case p[m] == game.Win && s.Mate() <= 0:
		return max(s, -settledWin) + provedWin
	case p[m] == game.Loss && s.Mate() >= 0:
		return min(s, settledWin) - provedWin
	}
	return s
}

// annotate marks an analysis's proved moves, and undoes what rank did to their scores.
func (p *proofs) annotate(a game.Analysis) game.Analysis {
	for i := range a.Candidates {
		c := &a.Candidates[i]
		m, _ := wudao.ParseMove(c.Move) // it is a legal one
		c.Proved = p[m]

		sign := 1
		switch c.Proved {
		case game.Win:
			c.Winrate = 1
		case game.Loss:
			c.Winrate = 0
			sign = -1
		default:
			continue
		}
		if c.Mate != 0 {
			continue
		}

		lead := sign * *c.Score
		if lead > int(provedWin)/2 {
			lead -= int(provedWin)
		}
		*c.Score = sign * max(lead, 1)
	}
	return a
}
