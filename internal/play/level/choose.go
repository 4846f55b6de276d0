package level

import (
	"math"
	"math/rand/v2"

	"github.com/kishi/kishi/internal/game"
)

const (
	// sureOdds is the logarithm of the odds given to a certain win.
	sureOdds = 20
	// plyOdds makes a shorter win, and a longer loss, that much better for each ply.
	plyOdds = 1
	// hasteDoubt is the Doubt of a hasty move, in the logarithm of its prior.
	hasteDoubt = 0.5
)

// choose returns the index of the candidate to play. The first is the engine's
// best. A move that is not tempting is played only if it is that, and not in haste.
func choose(candidates []game.Candidate, strength game.Strength, tempting func(string) bool, random *rand.Rand) int {
	if candidates[0].Mate == 1 {
		return 0
	}
	merit, doubt := readMerit, strength.Doubt
	hasty := random.Float64() < strength.Haste && candidates[0].Prior > 0
	if hasty {
		merit, doubt = func(c game.Candidate) float64 { return math.Log(c.Prior) }, hasteDoubt
	}
	if doubt == 0 {
		return 0
	}
	// The largest of the merits, each with Gumbel noise, is a draw from their softmax.
	chosen, highest := 0, math.Inf(-1)
	for i, c := range candidates {
		if (i > 0 || hasty) && !tempting(c.Move) {
			continue
		}
		if noisy := merit(c) - doubt*math.Log(random.ExpFloat64()); noisy > highest {
			chosen, highest = i, noisy
		}
	}
	return chosen
}

// readMerit returns what the search made of a move, on the scale of [game.Strength.Doubt].
func readMerit(c game.Candidate) float64 {
	switch {
	case c.Mate > 0:
		return sureOdds + plyOdds*float64(max(sureOdds-c.Mate, 0))
	case c.Mate < 0:
		return -sureOdds - plyOdds*float64(max(sureOdds+c.Mate, 0))
	case c.Score == nil && c.Visits == 0:
		return math.Log(c.Prior)
	case c.Score == nil:
		// The winning rate of a move with few playouts is mostly noise.
		return math.Log(float64(c.Visits))
	}
	return min(max(math.Log(c.Winrate/(1-c.Winrate)), -sureOdds), sureOdds)
}
