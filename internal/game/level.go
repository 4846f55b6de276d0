package game

// Levels is the number of playing levels. The last is the engine at full strength.
const Levels = 10

// Strength says how a playing level below the top reads and chooses.
type Strength struct {
	// Nodes bounds each search, and so does Depth unless it is zero. With no nodes
	// the level does not search, but takes an [Intuitive] engine's glance.
	Nodes uint64
	Depth int
	// Lines is how many of the engine's candidates the level chooses among.
	Lines int
	// Doubt is how loosely it follows the search. A move is e times less likely
	// for each Doubt by which it falls short of the best, in the logarithm of its
	// odds of winning, of its visits in a Monte Carlo search, or of its prior in a glance.
	Doubt float64
	// Haste is the share of moves that it chooses by [Candidate.Prior], which is
	// to say by their looks, without regard to the reply.
	Haste float64
	// Myopia is how a glance clings to the opponent's last move: a prior is divided by
	// this power of the distance from it.
	Myopia float64
	// PassNodes, if it is more than Nodes, is spent on deciding whether a game in
	// which either side would pass is over.
	PassNodes uint64
}

// Calibrated is a Game that has playing levels.
type Calibrated interface {
	// Strengths lists the levels below the top, weakest first, for a state's board.
	Strengths(s State) [Levels - 1]Strength
}

// Intuitive is an [Engine] that can choose a move without reading.
type Intuitive interface {
	// Glance ranks moves by [Candidate.Prior], and gives each the value of the position.
	// Only is as in [Limits], and myopia as in [Strength]. A pass comes first if the game
	// seems to be over.
	Glance(s State, only []string, myopia float64) Analysis
}

// Sifter is a State with many legal moves that no person would think of, and
// that a brief search cannot tell from the rest.
type Sifter interface {
	// Sift returns the moves that a person would consider, and those among them
	// that a person might play without having read them out.
	Sift() (considered, tempting []string)
}
