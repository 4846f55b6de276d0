package game

// Levels is the number of playing levels. The last is the engine at full strength.
const Levels = 10

// Strength says how a playing level below the top reads and chooses.
type Strength struct {
	// Nodes bounds each search, and so does Depth unless it is zero. With no nodes
	// the level does not search, but follows the policy of a [PolicyRanker].
	Nodes uint64
	Depth int
	// Lines is how many of the engine's candidates the level chooses among.
	Lines int
	// Doubt is how loosely it follows the search. A move is e times less likely
	// for each Doubt by which it falls short of the best, in the logarithm of its
	// odds of winning, of its visits in a Monte Carlo search, or of its prior with no search.
	Doubt float64
	// Haste is the share of moves that it chooses by [Candidate.Prior], which is
	// to say by their looks, without regard to the reply.
	Haste float64
	// Myopia is how a level with no search clings to the opponent's last move: a prior is divided by
	// this power of the distance from it.
	Myopia float64
	// PassNodes, if it is more than Nodes, is spent on deciding whether a game in
	// which either side would pass is over.
	PassNodes uint64
}
