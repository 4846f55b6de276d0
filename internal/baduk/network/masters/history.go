package masters

import (
	"math"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/position"
)

// plane has a number for each point, by [position.Move].
type plane [points]float32

const (
	policiesKept   = 4
	ownershipsKept = 2

	// These are what is left of a running sum or mean after each step.
	shortDecay     = 0.7  // for a move of the same player
	longDecay      = 0.95 // likewise
	agreementDecay = 0.97 // likewise
	recencyDecay   = 0.94 // for any move
	activityDecay  = 0.85 // likewise

	// leastLogPolicy bounds the logarithm of a move's probability.
	leastLogPolicy = -16
	// typicalLogPolicy is the mean of that over professionals' moves.
	typicalLogPolicy = -2
)

// history is what the network thought of a game's earlier positions, and what was played instead.
// The latest comes first in each list.
type history struct {
	moves      int
	policies   [policiesKept]plane
	logs       [policiesKept]plane   // of the policies, less leastLogPolicy
	ownerships [ownershipsKept]plane // for Black
	nearness   [2]plane              // to the last two moves
	recency    plane                 // recencyDecay to the power of the moves since a stone was played here
	activity   plane                 // a decaying sum of the nearness to all moves
	players    [baduk.White + 1]player
}

// player is how one side has taken the network's advice.
type player struct {
	// These are decaying sums of the policy. A point that is high in them and still empty is
	// one that the player keeps declining, and will probably decline again.
	declinedLately, declinedLong plane
	// agreement is a running mean of the log policy of the player's moves, less typicalLogPolicy.
	agreement float32
}

// add records a move, with the network's output for the position before it.
func (h *history) add(out *network.Output, mover baduk.Color, move position.Move) {
	h.moves++
	copy(h.policies[1:], h.policies[:])
	copy(h.logs[1:], h.logs[:])
	copy(h.ownerships[1:], h.ownerships[:])
	copy(h.nearness[1:], h.nearness[:])

	p := &h.players[mover]
	sign := float32(position.Sign(mover))
	for at, policy := range out.Policy[:points] {
		h.policies[0][at] = policy
		h.logs[0][at] = logPolicy(policy) - leastLogPolicy
		h.ownerships[0][at] = sign * out.Ownership[at]
		h.nearness[0][at] = nearness(at, move)
		h.recency[at] = decayed(h.recency[at], recencyDecay)
		h.activity[at] = decayed(h.activity[at], activityDecay) + h.nearness[0][at]
		p.declinedLately[at] = decayed(p.declinedLately[at], shortDecay) + policy
		p.declinedLong[at] = decayed(p.declinedLong[at], longDecay) + policy
	}

	if move != pass {
		h.recency[move] = 1
		agreement := logPolicy(out.Policy[move]) - typicalLogPolicy
		p.agreement += (1 - agreementDecay) * (agreement - p.agreement)
	}
}

// decayed stops short of denormal numbers, which are slow.
func decayed(x, decay float32) float32 {
	const negligible = 1e-9
	if x < negligible {
		return 0
	}
	return x * decay
}

// nearness is 1/(1 + d²/4) at a Euclidean distance d from a move, and 0 after a pass.
func nearness(at int, move position.Move) float32 {
	if move == pass {
		return 0
	}
	dx := at%size - int(move)%size
	dy := at/size - int(move)/size
	return 4 / float32(4+dx*dx+dy*dy)
}

func logPolicy(p float32) float32 { return max(log(p), leastLogPolicy) }

func log(x float32) float32 { return float32(math.Log(float64(x))) }

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
