package mcts

import "time"

// The search's numbers.
const (
	defaultMemoryMB = 192
	// raveEquivalence is about the number of visits at which a move's own results
	// come to outweigh those of the playouts that had it later.
	raveEquivalence = 3000
	// expandVisits is how often a leaf is visited before it gets children.
	expandVisits = 6
	// marginShare is the part of a playout's reward that depends on its margin,
	// so that a side that is sure to win, or to lose, still plays for points.
	marginShare = 0.04
	// marginScale is the lead, as a share of the board, that earns half of that.
	marginScale = 0.2

	defaultInterval = 250 * time.Millisecond
	// leastMovesLeft keeps time in hand for the end of a game.
	leastMovesLeft = 12
	// candidates is how many moves are reported unless more are asked for.
	candidates = 10
	longestPV  = 20
)

// Priors, as imagined playouts that a new move has won or lost.
const (
	priorEven        = 10 // half won
	priorCapture     = 16
	priorCaptureMany = 32
	priorSave        = 14
	priorLadder      = 30 // lost, for running in one
	priorSelfAtari   = 14 // lost
	priorShape       = 10
	priorVital       = 30
	priorEdge        = 16 // lost, for the first two lines far from any stone
	priorOpening     = 10 // for the third and fourth lines there
	priorPass        = 20 // lost
	lonelyDistance   = 3
	// priorBook is won by a reply that masters always played, and bookDoubt is
	// added to the count of all replies, so that a rare window earns less.
	priorBook = 20
	bookDoubt = 4
)

// priorNear is by distance from the last move.
var priorNear = [...]float32{1: 20, 2: 18, 3: 7}
