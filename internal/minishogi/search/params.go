package search

import "github.com/kishi/kishi/internal/compute/alphabeta"

type score = alphabeta.Score

// Params is the search's tuned numbers. Margins are scores, and those of a step
// that works up to some depth grow with the depth. A step whose Depth is 0 is off.
// The tag is how far the tuner moves a number.
type Params struct {
	// MateTest is 1 to look for a mate in one at every node.
	MateTest int

	StandDepth     int   // reverse futility
	StandMargin    score `tune:"20"`
	StandImproving score `tune:"20"`
	HindsightLead  score `tune:"25"` // the lead that takes another ply off a reduced search
	RazorDepth     int
	RazorMargin    score `tune:"60"`

	LateDepth      int
	LateMoves      int `tune:"60"` // in hundredths of a move
	LatePerSquare  int `tune:"15"` // for the square of the depth
	FutilityDepth  int
	FutilityBase   score `tune:"40"`
	FutilityMargin score `tune:"25"`
	HistoryDepth   int
	HistoryMargin  int `tune:"600"`

	// ExchangeDepth limits the pruning of moves that lose material.
	ExchangeDepth int
	QuietLoss     score `tune:"20"`
	ForcingLoss   score `tune:"50"`
	DeltaMargin   score `tune:"40"`

	SingularFrom   int   // the least depth, as with each From; 0 is off
	SingularMargin score `tune:"50"` // in hundredths
	DoubleMargin   score `tune:"15"`

	// UnhashedFrom is the depth from which a node with no move in the table loses a ply.
	UnhashedFrom     int
	ReduceFrom       int
	ReduceBase       int `tune:"20"` // in hundredths of a ply, as are all reductions
	ReduceGrowth     int `tune:"6"`  // times the logarithms of depth and move number
	ReducePrincipal  int `tune:"25"`
	ReduceCut        int `tune:"25"`
	ReduceWorsening  int `tune:"25"`
	ReduceCapture    int `tune:"25"`
	ReduceCheck      int `tune:"25"`
	ReduceDrop       int `tune:"25"`
	ReducePerHistory int `tune:"15"` // for historyLimit

	// ReplyHistory is 1 to learn moves as answers to the two before them.
	ReplyHistory int
	HistoryBonus int `tune:"40"` // for each ply
	HistoryMalus int `tune:"40"`
	CheckRank    int `tune:"1500"`
	HangingRank  int `tune:"1500"`
}

// DefaultParams is what the engine plays with. The numbers with tags are from SPSA.
var DefaultParams = Params{
	MateTest: 1,

	StandDepth: 8, StandMargin: 134, StandImproving: 77, HindsightLead: 44,
	RazorDepth: 3, RazorMargin: 643,

	LateDepth: 8, LateMoves: 706, LatePerSquare: 134,
	FutilityDepth: 7, FutilityBase: 17, FutilityMargin: 65,
	HistoryDepth: 4, HistoryMargin: 3724,
	ExchangeDepth: 8, QuietLoss: 74, ForcingLoss: 347, DeltaMargin: 439,

	SingularFrom: 6, SingularMargin: 307, DoubleMargin: 79,

	UnhashedFrom: 4, ReduceFrom: 2, ReduceBase: 77, ReduceGrowth: 43, ReducePrincipal: 140, ReduceCut: 32,
	ReduceWorsening: 40, ReduceCapture: 155, ReduceCheck: 139, ReduceDrop: 37, ReducePerHistory: 117,

	ReplyHistory: 1, HistoryBonus: 307, HistoryMalus: 236, CheckRank: 15429, HangingRank: 4406,
}

const (
	// movesLeft is how many more moves the clock is shared among.
	movesLeft = 15
	// patience suits a depth that takes about half as long again as the last.
	patience         = 0.8
	aspirationWindow = 50
	// decisive is the least score of a game won, by mate or by repetition.
	decisive = alphabeta.RepetitionWin
)
