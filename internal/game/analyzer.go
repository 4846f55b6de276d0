package game

import (
	"context"
	"time"
)

// Analyzer is an [Engine] that searches and reports as KataGo's analysis engine does.
type Analyzer interface {
	// Analyze is a search that begins afresh and chooses no move. It ends and reports as
	// [Engine.Search] does. An error means that the options are at fault.
	Analyze(ctx context.Context, s State, o AnalysisOptions, report func(*Report)) (*Report, error)
}

// AnalysisOptions steers an [Analyzer]. Most fields have the names of KataGo's settings.
type AnalysisOptions struct {
	// MaxVisits and MaxTime end the search, unless they are zero.
	MaxVisits uint64
	MaxTime   time.Duration
	// Threads is how many of the engine's threads search.
	Threads int
	// FirstReport is the time until the first report, and ReportInterval that between the later ones.
	FirstReport, ReportInterval time.Duration

	Restrictions []Restriction
	// PVLength is the most moves in a principal variation.
	PVLength int
	// MoveOwnership asks for each move's ownership, beside the root's.
	MoveOwnership bool

	// Each of these replaces the engine's own number, unless it is nil.
	CPUCTExploration, FPUReduction, RootFPUReduction *float64
	// RootPolicyTemperature flattens the root's policy if it is above 1.
	RootPolicyTemperature float64
	// WideRootNoise spreads the root's visits over more moves.
	WideRootNoise float64
	// RootSymmetryPruning searches only one of the moves that a symmetric root makes alike.
	RootSymmetryPruning bool

	// IgnorePreRootHistory hides from the network the order in which the position arose.
	IgnorePreRootHistory bool
	// PlayoutDoublingAdvantage has the network suppose that the side to move at the root
	// thinks 2^x times as long as its opponent.
	PlayoutDoublingAdvantage float64
	// RootSymmetries is how many symmetries the root's evaluation averages.
	RootSymmetries int
	// Symmetry, unless it is nil, is the one in which positions are evaluated, by KataGo's numbers.
	Symmetry *int
	// HumanProfile, such as "rank_5k", asks for [Report.Human].
	HumanProfile string
}

// Restriction keeps a side from some moves in the first plies of a search.
type Restriction struct {
	Side  Side
	Moves []string
	// Allow says that it is all the other moves that are forbidden.
	Allow      bool
	UntilDepth int
}

// Report is what an [Analyzer] has found so far. All of it is for the side to move at the root.
type Report struct {
	Root Estimate
	Raw  RawEstimate
	// Moves are those that have been visited, the best first.
	Moves []MoveReport
	// Policy has the prior of each cell of the [View], and then that of a pass. It is -1 for an illegal move.
	Policy []float32
	// Human and HumanPolicy are as Raw and Policy, from a network that imitates people.
	Human       *RawEstimate
	HumanPolicy []float32
	// Hash tells positions apart. SymmetricHash is the same for a position's rotations and reflections.
	Hash, SymmetricHash string
}

// Estimate is the mean of some evaluations.
type Estimate struct {
	Visits  uint64
	Winrate float64
	// Utility is what the search maximizes: 2*Winrate - 1, and a little for the score.
	Utility float64
	// Lead is the change of komi that would make the game even, and Score the expected final margin.
	Lead, Score, ScoreStdev float64
	// NoResult is the probability that the game ends in a long cycle.
	NoResult float64
	// Ownership is as in [Analysis], with its standard deviation over the evaluations.
	Ownership, OwnershipStdev []float32
}

// RawEstimate is a network's own evaluation of the root. Its first fields are as in [Estimate].
type RawEstimate struct {
	Winrate, Lead, Score, ScoreStdev, NoResult float64
	// WinrateError and ScoreError are how far it expects those to move in the short term, and VarianceTime
	// grows with how long it expects the result to stay open. They are negative if it has not learned them.
	WinrateError, ScoreError, VarianceTime float64
}

// MoveReport is the estimate of the position after a move.
type MoveReport struct {
	Estimate
	// SymmetryOf, unless it is empty, is the move that was searched in place of this one.
	SymmetryOf        string
	Prior, HumanPrior float64
	// LCB and UtilityLCB are lower confidence bounds on Winrate and Utility.
	LCB, UtilityLCB float64
	// PV begins with the move. For each of its moves PVEdgeVisits has the visits by way of that
	// move, and PVVisits those of the position after it, which transpositions add to.
	PV                     []string
	PVVisits, PVEdgeVisits []uint64
}
