package puct

import "time"

// params has the numbers of the search that are tuned by matches. Most have KataGo's names.
type params struct {
	// cpuct = (cpuctExploration + cpuctExplorationLog*ln(1 + visits/cpuctExplorationBase)) * stdevFactor.
	cpuctExploration, cpuctExplorationLog, cpuctExplorationBase float64
	// stdevFactor = 1 + cpuctStdevScale*(stdev/cpuctStdevPrior - 1). The standard deviation is that of
	// the node's values, with cpuctStdevPrior counted as cpuctStdevPriorWeight visits.
	cpuctStdevScale, cpuctStdevPrior, cpuctStdevPriorWeight float64

	// First-play urgency: an unvisited child has Q = parentQ - fpuReduction*sqrt(visited prior mass).
	fpuReduction, rootFPUReduction float64

	// The dynamic score utility is factor * 2/pi * atan((lead - root's lead)/scale), where
	//
	//	factor = scoreUtilityFactor + decidedScoreUtilityFactor*rootValue^2
	//	scale  = hypot(scoreUtilityScale*sqrt(area), rootScoreStdev/2)
	scoreUtilityFactor, decidedScoreUtilityFactor, scoreUtilityScale float64

	// An evaluation's utility is moved by subtreeValueBiasFactor times the mean error that the
	// search has found in evaluations after the same local pattern.
	subtreeValueBiasFactor float64
	// valueWeightExponent is how strongly a node's mean favours its better children.
	valueWeightExponent float64

	// policyOptimism is the share of the optimistic policy below the root.
	policyOptimism float32
	// rootSymmetries is how many symmetries the root's evaluation averages, if the search can spare them.
	rootSymmetries int
	// wideRootNoise is the scale of a random bonus to the utility of the root's moves, in an analysis.
	// Their priors are raised to the power 1/(1 + wideRootFlattening*wideRootNoise).
	wideRootNoise float64

	// The move to play has the highest lower confidence bound, LCB = utility - lcbStdevs*standardError,
	// of those with at least lcbMinVisitShare of the most visits.
	lcbStdevs, lcbMinVisitShare float64
}

// defaultParams starts from KataGo's defaults.
var defaultParams = params{
	cpuctExploration:          1,
	cpuctExplorationLog:       0.45,
	cpuctExplorationBase:      500,
	cpuctStdevScale:           0.85,
	cpuctStdevPrior:           0.4,
	cpuctStdevPriorWeight:     2,
	fpuReduction:              0.25,
	rootFPUReduction:          0.1,
	scoreUtilityFactor:        0.3,
	decidedScoreUtilityFactor: 0.4,
	scoreUtilityScale:         0.75,
	subtreeValueBiasFactor:    0.45,
	valueWeightExponent:       0.25,
	policyOptimism:            1,
	rootSymmetries:            4,
	lcbStdevs:                 5,
	lcbMinVisitShare:          0.15,
}

const wideRootFlattening = 4

// The size of the graph.
const (
	defaultMemoryMB = 192
	// maxEdges is how many moves a node below the root keeps, those with the highest priors.
	maxEdges = 32
	maxDepth = 250
)

// Playouts in flight distort one another's selection, so a small graph has few at once.
const (
	// The most in flight is minInFlight + visits/visitsPerInFlight.
	minInFlight       = 2
	visitsPerInFlight = 4
	// A thread's batch has at most 1 + visits/(threads*visitsPerBatchLeaf) leaves.
	visitsPerBatchLeaf = 32
	// visitsPerRootSymmetry is how many visits a search must expect for each symmetry of the root.
	visitsPerRootSymmetry = 16
	// visitsPerThread is how many visits an analysis must be allowed for each thread that it uses.
	visitsPerThread = 8
)

// A pattern book's reply adds bookShare * count/(all replies' counts + bookPseudocount) to its
// prior, so that a rare pattern adds less.
const (
	bookShare       = 0.5
	bookPseudocount = 4
)

// Time and reports.
const (
	// minMovesLeft keeps time in hand for the end of a game.
	minMovesLeft    = 12
	defaultInterval = 250 * time.Millisecond
	// defaultLines is how many moves are reported unless another number is asked for.
	defaultLines = 10
	maxPVLength  = 20
)

// Passing. Ownership runs from -1 to 1.
const (
	// deadOwnership is the opponent's mean ownership of a chain above which it is called dead.
	deadOwnership = 0.2
	// sureOwnership is the ownership from which the search agrees with how a point is counted.
	sureOwnership = 0.5

	// Once the mean absolute ownership is endgameOwnership, one playout in forcedPassInterval is a pass.
	endgameOwnership   = 0.85
	forcedPassInterval = 12
	// minSecondPassPrior is the least prior of a pass after a pass.
	minSecondPassPrior = 0.05

	// If a pass has a prior of likelyPassPrior, 1/scoringTimeDivisor of the time is kept for scoring.
	likelyPassPrior    = 0.05
	scoringTimeDivisor = 3
	// Final scoring takes up to scoringTimePerPoint for each point of the board, or scoringEvaluations.
	scoringTimePerPoint = 3 * time.Millisecond
	scoringEvaluations  = 150

	// A move is free if it loses no more than these beside the best.
	freePoints  = 0.7
	freeWinrate = 0.05
	// A count is fair if it loses no more than these beside playing on.
	fairPoints  = 1.5
	fairWinrate = 0.1
	// leadNoise is the share of a lead that is noise, and ownershipNoise the error of a point's ownership.
	leadNoise      = 0.05
	ownershipNoise = 0.1

	// Nobody resigns or passes first in the opening, which lasts area/openingDivisor moves.
	// But a board of up to tinyBoardArea points may be passed on at any time.
	openingDivisor = 3
	tinyBoardArea  = 36
)

// Resigning needs a winrate under resignWinrate, and a deficit over both resignUndecidedShare of
// the undecided points and resignPointsPerLine*sqrt(area).
const (
	resignWinrate        = 0.02
	resignUndecidedShare = 0.3
	resignPointsPerLine  = 0.5
)
