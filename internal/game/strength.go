package game

// Levels is the number of playing levels. The last is the engine at full strength.
const Levels = 10

// Strength says how a playing level below the top searches, and how it samples its move.
type Strength struct {
	// Nodes bounds each search, and so does Depth unless it is zero. With no nodes
	// the level does not search, but follows the policy of a [PolicyRanker].
	Nodes uint64
	Depth int
	// Lines is how many of the engine's candidates the level chooses among.
	Lines int
	// Temperature is the softmax temperature T: P(move) is proportional to exp(logit/T), and at
	// zero the best move is played. The logit is the move's log-odds of winning in an alpha-beta
	// search, log(visits) in a Monte Carlo search, and log(prior) with no search.
	Temperature float64
	// PriorMoveRate is the share of moves that it samples from [Candidate.Prior] alone,
	// ignoring what the search found.
	PriorMoveRate float64
	// Locality draws a level with no search to the opponent's last move. It is the
	// exponent k in prior / distance^k.
	Locality float64
	// PassNodes, if it is more than Nodes, is spent on deciding whether a game in
	// which either side would pass is over.
	PassNodes uint64
	// Rank, unless it is zero, makes the level follow an [Imitator] of that rank.
	Rank Rank
}
