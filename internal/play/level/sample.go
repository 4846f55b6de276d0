package level

import (
	"math"
	"math/rand/v2"

	"github.com/kishi/kishi/internal/game"
)

const (
	// winLogit is the log-odds given to a certain win.
	winLogit = 20
	// plyLogit makes a shorter win, and a longer loss, that much better for each ply.
	plyLogit = 1
	// priorTemperature is the softmax temperature for a move which is sampled from the priors alone.
	priorTemperature = 0.5
)

// sample returns the index of the candidate to play, drawn from softmax(logit/temperature).
// A move that is not tempting is played only if it is the engine's best, which is the first,
// and the search is heeded.
func sample(candidates []game.Candidate, strength game.Strength, tempting func(string) bool, random *rand.Rand) int {
	if candidates[0].Mate == 1 {
		return 0
	}
	logit := searchLogit
	temperature := strength.Temperature
	byPrior := random.Float64() < strength.PriorMoveRate && candidates[0].Prior > 0
	if byPrior {
		logit = priorLogit
		temperature = priorTemperature
	}
	if temperature == 0 {
		return 0
	}

	// The Gumbel-max trick: the largest logit, each with Gumbel noise, is a draw from the softmax.
	chosen, highest := 0, math.Inf(-1)
	for i, c := range candidates {
		if (i > 0 || byPrior) && !tempting(c.Move) {
			continue
		}
		noisy := logit(c) - temperature*math.Log(random.ExpFloat64())
		if noisy > highest {
			chosen, highest = i, noisy
		}
	}
	return chosen
}

func priorLogit(c game.Candidate) float64 { return math.Log(c.Prior) }

// searchLogit returns what the search made of a move, as [game.Strength] describes.
func searchLogit(c game.Candidate) float64 {
	switch {
	case c.Mate > 0:
		return winLogit + plyLogit*float64(max(winLogit-c.Mate, 0))
	case c.Mate < 0:
		return -winLogit - plyLogit*float64(max(winLogit+c.Mate, 0))
	case c.Score == nil && c.Visits == 0:
		return priorLogit(c)
	case c.Score == nil:
		// The winning rate of a move with few playouts is mostly noise.
		return math.Log(float64(c.Visits))
	}
	return min(max(math.Log(c.Winrate/(1-c.Winrate)), -winLogit), winLogit)
}
