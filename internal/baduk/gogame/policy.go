package gogame

import (
	"cmp"
	"math"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/network/predict"
	"github.com/kishi/kishi/internal/game"
)

const (
	// settledOwnership is how surely a point must be owned for nothing to be left to play for there.
	settledOwnership = 0.8
	// A glance resigns only after resignMoves moves for each point of the board, and only
	// if with every undecided point it would still lose by resignMargin of the board. The
	// search gives up sooner, but it expects a strong opponent.
	resignMoves, resignMargin = 0.6, 0.2
)

// RankByPolicy implements [game.PolicyRanker] with one evaluation.
func (e *engine) RankByPolicy(s game.State, only []string, myopia float64) game.Analysis {
	st := s.(*state)
	if n := e.follow(); e.predictor == nil {
		e.predictor = predict.New(n, 1)
	}
	seen, moves := e.predictor.Evaluate(st.game, st.toMove), st.game.Moves()
	last := baduk.Pass
	if len(moves) > 0 {
		last = moves[len(moves)-1].Point
	}
	guesses := slices.DeleteFunc(slices.Clone(seen.Guesses), func(g predict.Guess) bool { return !slices.Contains(only, g.Move.String()) })
	if len(guesses) == 0 {
		guesses = seen.Guesses
	}

	// The pass is first if the policy likes it best, or if no point is in doubt.
	likeliest := slices.MaxFunc(guesses, func(a, b predict.Guess) int { return cmp.Compare(a.Chance, b.Chance) })
	finished := likeliest.Move == baduk.Pass || !slices.ContainsFunc(guesses, func(g predict.Guess) bool {
		return g.Move != baduk.Pass && math.Abs(g.Ownership) < settledOwnership
	})
	a := game.Analysis{Nodes: 1, Depth: 1, Resign: !finished && hopeless(st.game, seen)}
	for _, g := range guesses {
		prior := g.Chance * math.Pow(distance(g.Move, last), -myopia)
		if g.Move == baduk.Pass && finished {
			prior = 1
		} else if g.Move == baduk.Pass {
			continue
		}
		move := g.Move.String()
		a.Candidates = append(a.Candidates, game.Candidate{Move: move, PV: []string{move}, Prior: prior, Winrate: seen.Winrate, Lead: &seen.Lead})
	}
	slices.SortStableFunc(a.Candidates, func(a, b game.Candidate) int { return cmp.Compare(b.Prior, a.Prior) })
	a.Best = a.Candidates[0].Move
	return a
}

// distance is Euclidean, and is 1 from a pass.
func distance(p, q baduk.Point) float64 {
	if p == baduk.Pass || q == baduk.Pass {
		return 1
	}
	px, py := p.XY()
	qx, qy := q.XY()
	return max(math.Hypot(float64(px-qx), float64(py-qy)), 1)
}

// hopeless reports whether the side to move should resign.
func hopeless(g *baduk.Game, seen predict.Prediction) bool {
	board := g.Board()
	width, height := board.Size()
	area := float64(width * height)
	return float64(len(g.Moves())) > resignMoves*area && -seen.Lead > seen.Undecided+resignMargin*area
}
