package search

import "github.com/kishi/kishi/internal/compute/alphabeta"

type score = alphabeta.Score

// Params is the search's tuned numbers. A rule applies up to its Depth, or from its
// MinDepth on, and is off if that is 0. The tag "tune" is the step by which SPSA moves a number.
// Each is a hidden USI option, by way of tunable.go.
type Params struct {
	// MateInOne is 1 to look for a mate in one at every node.
	MateInOne int

	// Reverse futility pruning cuts a node off if eval - (Margin*depth - Improving*improving) >= beta.
	ReverseFutilityDepth     int
	ReverseFutilityMargin    score `tune:"20"`
	ReverseFutilityImproving score `tune:"20"`

	// Hindsight reduction takes another ply off a reduced search if eval - Margin >= beta.
	HindsightMargin score `tune:"25"`

	// Razoring drops into the quiescence search if eval + Margin*depth <= alpha.
	RazorDepth  int
	RazorMargin score `tune:"60"`

	// Late move pruning skips the quiet moves after (Base + Scale*depth²)/100 moves, or after
	// half as many if the position is not improving.
	LateMovePruningDepth int
	LateMovePruningBase  int `tune:"60"`
	LateMovePruningScale int `tune:"15"`

	// Futility pruning skips the quiet moves but for checks if lmrDepth < Depth and
	// staticEval + Base + Margin*lmrDepth <= alpha.
	FutilityDepth  int
	FutilityBase   score `tune:"40"`
	FutilityMargin score `tune:"25"`

	// History pruning skips a quiet move if lmrDepth < Depth and its history is below -Margin*depth.
	HistoryPruningDepth  int
	HistoryPruningMargin int `tune:"600"`

	// Policy pruning skips a quiet move if its logit + history/100 is below -(Base + Margin*depth).
	PolicyPruningDepth  int
	PolicyPruningBase   int `tune:"60"`
	PolicyPruningMargin int `tune:"20"`

	// SEE pruning skips a quiet move that loses more than QuietMargin*lmrDepth², and a capture
	// or check that loses more than TacticalMargin*depth.
	SEEPruningDepth   int
	SEEQuietMargin    score `tune:"20"`
	SEETacticalMargin score `tune:"50"`

	// Delta pruning, in the quiescence search, skips a capture if staticEval + gain + Margin <= alpha.
	DeltaMargin score `tune:"40"`

	// The TT move is singular, and is extended by a ply, if all other moves fall below
	// ttValue - SingularMargin*depth/100. If by DoubleExtensionMargin more, it gets two,
	// and a quiet one by TripleExtensionMargin three.
	SingularMinDepth      int
	SingularMargin        score `tune:"50"`
	DoubleExtensionMargin score `tune:"15"`
	TripleExtensionMargin score `tune:"40"`

	// A check that loses no material is extended by a ply if it is among the first CheckExtensionMoves.
	CheckExtensionMoves int

	// Damping is 1 to draw a value that fails high towards beta. It is only a bound from a selective search, and
	// the table and the aspiration windows would make too much of it.
	Damping int

	// Internal iterative reduction takes a ply off a node that has no TT move.
	IIRMinDepth int

	// A late move reduction, in hundredths of a ply, is Base + Scale*ln(depth)*ln(move number),
	// with the terms below added (+) or subtracted (-) where they apply.
	LMRMinDepth     int
	LMRBase         int `tune:"20"`
	LMRScale        int `tune:"6"`
	LMRPVNode       int `tune:"25"` // -
	LMRCutNode      int `tune:"25"` // +
	LMRNotImproving int `tune:"25"` // +
	LMRCapture      int `tune:"25"` // -
	LMRCheck        int `tune:"25"` // -
	LMRDrop         int `tune:"25"` // +
	LMRHistory      int `tune:"15"` // -, times history/maxHistory
	// A move that the policy network has rated gets LMRPolicyBase - LMRPolicy*ln(probability) more.
	LMRPolicyBase int `tune:"30"`
	LMRPolicy     int `tune:"10"`

	// ContinuationHistory is 1 to learn quiet moves as answers to the two moves before them.
	ContinuationHistory int
	// A move that fails high gains HistoryBonus*depth, and those tried before it lose HistoryMalus*depth.
	HistoryBonus int `tune:"40"`
	HistoryMalus int `tune:"40"`
	// Quiet moves are ordered by their history plus PolicyWeight times their logit.
	PolicyWeight int `tune:"30"`

	// AspirationDelta is how far an aspiration window first reaches either way.
	AspirationDelta score `min:"1"`
	// MovesLeft is how many more moves the clock is shared among.
	MovesLeft int `min:"1"`
	// No new depth is begun after SoftLimit percent of a move's time.
	SoftLimit int `min:"1"`
}

// DefaultParams is what the engine plays with. The numbers with steps are from SPSA.
var DefaultParams = Params{
	MateInOne: 1,

	ReverseFutilityDepth:     8,
	ReverseFutilityMargin:    134,
	ReverseFutilityImproving: 77,

	HindsightMargin: 44,

	RazorDepth:  3,
	RazorMargin: 643,

	LateMovePruningDepth: 8,
	LateMovePruningBase:  706,
	LateMovePruningScale: 134,

	FutilityDepth:  7,
	FutilityBase:   100,
	FutilityMargin: 65,

	HistoryPruningDepth:  4,
	HistoryPruningMargin: 3724,

	PolicyPruningDepth:  4,
	PolicyPruningBase:   350,
	PolicyPruningMargin: 60,

	SEEPruningDepth:   8,
	SEEQuietMargin:    74,
	SEETacticalMargin: 347,

	DeltaMargin: 439,

	SingularMinDepth:      6,
	SingularMargin:        307,
	DoubleExtensionMargin: 79,
	TripleExtensionMargin: 200,

	CheckExtensionMoves: 2,

	Damping: 1,

	IIRMinDepth: 4,

	LMRMinDepth:     2,
	LMRBase:         77,
	LMRScale:        43,
	LMRPVNode:       140,
	LMRCutNode:      32,
	LMRNotImproving: 40,
	LMRCapture:      155,
	LMRCheck:        139,
	LMRDrop:         37,
	LMRHistory:      117,
	LMRPolicyBase:   -200,
	LMRPolicy:       60,

	ContinuationHistory: 1,
	HistoryBonus:        307,
	HistoryMalus:        236,
	PolicyWeight:        130,

	AspirationDelta: 50,
	MovesLeft:       15,
	SoftLimit:       80, // which suits a depth that takes about half as long again as the last
}

// minDecisive is the least score of a game won, by mate or by repetition.
const minDecisive = alphabeta.RepetitionWin
