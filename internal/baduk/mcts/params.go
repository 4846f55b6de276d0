package mcts

import "time"

// Params are the numbers that were tuned by play.
type Params struct {
	// Exploration weighs a move's prior against its results.
	Exploration float32
	// Sharpness is the power to which the predictor's chances are raised.
	Sharpness float64
	// RAVE is about the number of visits at which a move's own results come to outweigh
	// those of the playouts that had it later.
	RAVE float32
	// A new move starts with FirstVisits imagined ones, which fall short of its parent's
	// results by FirstDoubt.
	FirstVisits, FirstDoubt float32
	// ExpandVisits is how often a leaf is visited before it gets children.
	ExpandVisits uint64
	Trust        int
}

// ParamsFor returns the numbers for a board of so many points.
func ParamsFor(area int) Params {
	return Params{Exploration: 0.8, Sharpness: 1, RAVE: 200, FirstVisits: 3, FirstDoubt: 0.1, ExpandVisits: 3}
}

// The search's other numbers.
const (
	defaultMemoryMB = 192
	// A node with k blocks of children gets another after widenVisits times k cubed visits.
	widenVisits = 60
	// passPrior is the chance of a pass, as a share of an average move's.
	passPrior = 0.05
	// bookShare is the most of the priors that a book of the user's can claim, and bookDoubt
	// is added to the count of all its replies, so that a rare window claims less.
	bookShare, bookDoubt = 0.5, 4
	// marginShare is the part of a playout's reward that depends on its margin,
	// so that a side that is sure to win, or to lose, still plays for points.
	marginShare = 0.04
	// marginScale is the lead, as a share of the board, that earns half of that.
	marginScale = 0.2

	defaultInterval = 250 * time.Millisecond
	// leastMovesLeft keeps time in hand for the end of a game.
	leastMovesLeft = 12
	// leastPlayouts are played before a search may stop early, since passing and resigning
	// are judged by its own playouts and not by those of a tree that it has inherited.
	leastPlayouts = 512
	// candidates is how many moves are reported unless more are asked for.
	candidates = 10
	longestPV  = 20
)
