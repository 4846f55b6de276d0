// Package amateur models how people of each rank play Go, with no search.
//
// Start at [Predict]. It takes the policy of package masters, which predicts professionals,
// and bends it by what sets amateurs apart:
//
//	P(move) ∝ policy(move)^Skill * exp(Habit * appeal(move))
//
// habits.go has the appeal, of answering nearby, playing solidly, giving atari and so on.
// misreading.go has what a player overlooks or misreads, and style.go each rank's numbers.
// network.go asks one of KataGo's human-imitation networks in place of all that.
package amateur

import (
	"math"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/network/masters"
	"github.com/kishi/kishi/internal/baduk/network/predict"
)

const (
	// leastWeight cuts off the tail, as min-p sampling does: a move is dropped if its weight is less
	// than this share of the greatest. Hundreds of senseless moves would otherwise add up.
	leastWeight = 0.02
	// Anyone saves or captures obviousStones, if the moves that do so have obviousPolicy between them.
	obviousStones = 3
	obviousPolicy = 0.25
	// A move with forcedPolicy is considered, whatever it looks like.
	forcedPolicy = 0.5
	// A point is settled at this ownership. A stone there must have settledPolicy to be considered,
	// unless it needlessly defends against the last move.
	settledOwnership = 0.9
	settledPolicy    = 0.05
	// reflexDistance is how near the last move such a defence is.
	reflexDistance = 2
)

// Predict returns the network's view of a position, with the chance that a player of a style makes
// each move as its probability. The seed decides what that player overlooks.
func Predict(g *baduk.Game, side baduk.Color, style Style, seed uint64) predict.Prediction {
	prediction := masters.Evaluate(g, side)
	stones := prediction.Guesses[:len(prediction.Guesses)-1]
	reweigh(prediction.Guesses, newPlayer(g, side, style, seed).weights(stones))
	return prediction
}

// reweigh gives the stones their shares by some weights. The pass, which is last, keeps its probability.
func reweigh(guesses []predict.Guess, weights []float64) {
	pass := &guesses[len(weights)]
	total := sum(weights)
	if total == 0 {
		pass.Probability = 1
		total = 1
	}
	for i, weight := range weights {
		guesses[i].Probability = (1 - pass.Probability) * weight / total
	}
}

// weights returns how much the player likes each move.
func (p *player) weights(guesses []predict.Guess) []float64 {
	weights := make([]float64, len(guesses))
	obvious := make([]float64, len(guesses))
	for i, guess := range guesses {
		m := p.describe(guess.Move)
		if !p.considers(m, guess) {
			continue
		}
		policy := p.misread(m, guess.Probability)
		weights[i] = math.Pow(policy, p.Skill) * math.Exp(p.Habit*p.appeal(m))
		if m.saved+m.captured >= obviousStones {
			obvious[i] = policy
		}
	}
	if sum(obvious) >= obviousPolicy {
		weights = obvious
	}

	greatest := 0.0
	for _, weight := range weights {
		greatest = max(greatest, weight)
	}
	for i, weight := range weights {
		if weight < leastWeight*greatest {
			weights[i] = 0
		}
	}
	return weights
}

// considers reports whether a move would cross anybody's mind.
func (p *player) considers(m move, guess predict.Guess) bool {
	if guess.Probability >= forcedPolicy {
		return true // even in an eye, where a ko or a seki may ask for it
	}
	if m.fillsEye || m.suicide {
		return false
	}
	if guess.Probability >= settledPolicy {
		return true
	}
	if m.selfAtari || m.line == 1 && !m.contact && m.saved == 0 {
		return false
	}
	if guess.Ownership > settledOwnership {
		return Distance(m.point, p.last) <= reflexDistance && p.last != baduk.Pass
	}
	return guess.Ownership > -settledOwnership
}

func sum(weights []float64) (total float64) {
	for _, weight := range weights {
		total += weight
	}
	return total
}
