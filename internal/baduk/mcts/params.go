package mcts

import "time"

// The search's numbers.
const (
	// The exploration weighs a move's prior against its results. On a large board one move
	// changes the results less, and the prior counts for more.
	smallExploration, largeExploration = 1.0, 1.5
	// raveEquivalence is about the number of visits at which a move's own results
	// come to outweigh those of the playouts that had it later.
	raveEquivalence = 100
	// A new move starts with firstVisits imagined ones, which fall short of its parent's
	// results by firstDoubt.
	firstVisits, firstDoubt = 4, 0.05
	// expandVisits is how often a leaf is visited before it gets children.
	expandVisits = 2

	defaultMemoryMB = 128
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
	// Results are blurred by firstBlur points for each line of an empty board, and no longer
	// once stones cover sharpShare of it.
	firstBlur, sharpShare = 0.8, 0.55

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
