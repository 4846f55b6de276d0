package gogame

import (
	"cmp"
	"math"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/engine/amateur"
	"github.com/kishi/kishi/internal/baduk/network/predict"
	"github.com/kishi/kishi/internal/game"
)

const (
	// settledOwnership is how surely a point must be owned for nothing to be left to play for there.
	settledOwnership = 0.8
	// The policy resigns only after resignMoves moves for each point of the board, and only
	// if with every undecided point it would still lose by resignMargin of the board. The
	// search gives up sooner, but it expects a strong opponent.
	resignMoves  = 0.6
	resignMargin = 0.2
)

// RankByPolicy implements [game.PolicyRanker] with one evaluation.
func (e *engine) RankByPolicy(s game.State, only []string, locality float64) game.Analysis {
	st := s.(*state)
	n := e.currentNetwork()
	if e.predictor == nil {
		e.predictor = predict.New(n, 1)
	}
	prediction := e.predictor.Evaluate(st.game, st.toMove)

	last := baduk.Pass
	if moves := st.game.Moves(); len(moves) > 0 {
		last = moves[len(moves)-1].Point
	}
	prior := func(g predict.Guess) float64 {
		return g.Probability * math.Pow(amateur.Distance(g.Move, last), -locality)
	}
	a := rankGuesses(prediction, only, prior)
	a.Resign = a.Best != game.Pass && shouldResign(st.game, prediction, resignMargin)
	return a
}

// rankGuesses returns the moves among only, or else all, in the order of their priors.
func rankGuesses(prediction predict.Prediction, only []string, priorOf func(predict.Guess) float64) game.Analysis {
	excluded := func(g predict.Guess) bool { return !slices.Contains(only, g.Move.String()) }
	guesses := slices.DeleteFunc(slices.Clone(prediction.Guesses), excluded)
	if len(guesses) == 0 {
		guesses = prediction.Guesses
	}

	// The pass is first if the policy likes it best, or if no point is in doubt.
	likeliest := slices.MaxFunc(guesses, func(a, b predict.Guess) int {
		return cmp.Compare(a.Probability, b.Probability)
	})
	unsettled := func(g predict.Guess) bool { return g.Move != baduk.Pass && math.Abs(g.Ownership) < settledOwnership }
	finished := likeliest.Move == baduk.Pass || !slices.ContainsFunc(guesses, unsettled)

	a := game.Analysis{Nodes: 1, Depth: 1}
	for _, g := range guesses {
		if g.Move == baduk.Pass && !finished {
			continue
		}
		prior := priorOf(g)
		if g.Move == baduk.Pass {
			prior = 1
		}
		move := g.Move.String()
		a.Candidates = append(a.Candidates, game.Candidate{
			Move:    move,
			PV:      []string{move},
			Prior:   prior,
			Winrate: prediction.Winrate,
			Lead:    &prediction.Lead,
		})
	}
	slices.SortStableFunc(a.Candidates, func(a, b game.Candidate) int { return cmp.Compare(b.Prior, a.Prior) })
	a.Best = a.Candidates[0].Move
	return a
}

// shouldResign reports whether the side to move should resign. The margin is a share of the board.
func shouldResign(g *baduk.Game, prediction predict.Prediction, margin float64) bool {
	board := g.Board()
	width, height := board.Size()
	area := float64(width * height)
	late := float64(len(g.Moves())) > resignMoves*area
	return late && -prediction.Lead > prediction.Undecided+margin*area
}
