package puct

import "time"

// params has the numbers of the search that matches decide. A utility is the chance of
// winning less that of losing, and a little for the score.
type params struct {
	// cpuct = cpuctBase + cpuctLog*ln(1 + visits/cpuctLogVisits), scaled by
	// 1 + stdevScale*(stdev/stdevPrior - 1), where stdevPrior counts as stdevPriorVisits.
	cpuctBase, cpuctLog, cpuctLogVisits      float64
	stdevScale, stdevPrior, stdevPriorVisits float64
	// First-play urgency: an unvisited child has Q = parentQ - fpuReduction*sqrt(visited prior mass).
	fpuReduction, rootFPUReduction float64
	// The score adds scoreUtility * 2/pi * atan((lead - root's lead)/scale), where the scale is
	// scoreScale for each line of the board, or more while the score is uncertain.
	scoreUtility, scoreScale float64
	// decidedScoreUtility is added to scoreUtility in proportion to the square of the root's value.
	decidedScoreUtility float64
	// An evaluation's utility is moved by biasFactor times the mean error that the search
	// has found in evaluations after the same local pattern.
	biasFactor float64
	// valueWeightExponent is how strongly a node's mean favours its better children.
	valueWeightExponent float64
	// optimism is that of the policy below the root.
	optimism float32
	// rootViews is how many symmetries the root's evaluation averages, if the search can spare them.
	rootViews int
	// The move to play has the best utility less lcbErrors standard errors, of those with
	// lcbShare of the most visits.
	lcbErrors, lcbShare float64
}

// defaultParams starts from KataGo's defaults.
var defaultParams = params{
	cpuctBase:           1,
	cpuctLog:            0.45,
	cpuctLogVisits:      500,
	stdevScale:          0.85,
	stdevPrior:          0.4,
	stdevPriorVisits:    2,
	fpuReduction:        0.25,
	rootFPUReduction:    0.1,
	scoreUtility:        0.3,
	scoreScale:          0.75,
	decidedScoreUtility: 0.4,
	biasFactor:          0.45,
	valueWeightExponent: 0.25,
	optimism:            1,
	rootViews:           4,
	lcbErrors:           5,
	lcbShare:            0.15,
}

const (
	defaultMemoryMB = 192
	// breadth is how many moves a node below the root keeps, the likeliest first.
	breadth = 32
	deepest = 250

	// Playouts in flight mislead one another, so a small graph has few at once: one more
	// for every visitsForThread, and one more in each batch for every visitsForBatch.
	leastInFlight, visitsForThread, visitsForBatch = 2, 4, 32
	// visitsForView is how many visits a search must expect for each view of the root.
	visitsForView = 16

	// bookShare is the most of the priors that a pattern book can claim, and bookDoubt is
	// added to the count of all its replies, so that a rare window claims less.
	bookShare, bookDoubt = 0.5, 4

	defaultInterval = 250 * time.Millisecond
	// leastMovesLeft keeps time in hand for the end of a game.
	leastMovesLeft = 12
	// candidates is how many moves are reported unless more are asked for.
	candidates = 10
	longestPV  = 20
)

// Ending a game. Ownership runs from -1 to 1.
const (
	// deadOwnership is how surely the opponent must have a chain's points for it to be
	// called dead, and sureOwnership how surely a point must go as it is counted.
	deadOwnership, sureOwnership = 0.2, 0.5
	// Once the mean ownership is endingOwnership, one playout in passTrials is a pass.
	endingOwnership, passTrials = 0.85, 12
	// With likelyPass for the prior of a pass, one part in judgeShare of the time is kept for the count.
	likelyPass, judgeShare = 0.05, 3
	// A count takes up to countTimeForPoint for each point of the board, or countEvaluations.
	countTimeForPoint, countEvaluations = 3 * time.Millisecond, 150
	// answeringPrior is the least prior of a pass after a pass.
	answeringPrior = 0.05
	// A move costs nothing if it is within freePoints and freeChance of the best, and a
	// count is fair within fairPoints and fairChance.
	freePoints, freeChance = 0.7, 0.05
	fairPoints, fairChance = 1.5, 0.1
	// leadNoise is the share of a lead, and ownershipNoise the doubt of a point, that mean nothing.
	leadNoise, ownershipNoise = 0.05, 0.1

	// Nobody resigns or passes first before there has been a move for one point in
	// earlyShare, but a board of tinyBoard points may be passed on.
	earlyShare, tinyBoard = 3, 36

	resignWinrate = 0.02
	// resignDoubt is the share of the undecided points that a player behind may still
	// hope for, and resignPoints the least deficit for each line of the board.
	resignDoubt, resignPoints = 0.3, 0.5
)
