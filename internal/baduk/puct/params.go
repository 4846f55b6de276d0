package puct

import "time"

// The search's numbers. A utility is the chance of winning less that of losing, and a
// little for the score. Those of the selection are KataGo's defaults.
const (
	defaultMemoryMB = 192
	// cacheShare is how many times the cache fits in the memory. The rest is the tree's.
	cacheShare = 4
	// breadth is how many moves a node below the root keeps, the likeliest first.
	breadth = 32
	deepest = 250

	// Exploration grows by explorationGrowth each time that explorationBase more than
	// the visits grows e times.
	exploration, explorationGrowth, explorationBase = 1.0, 0.45, 500
	// The share deviationShare of it follows how a node's values deviate, compared
	// with usualDeviation, which counts as usualVisits of them.
	deviationShare, usualDeviation, usualVisits = 0.85, 0.4, 2
	// An untried move is worth its parent's utility less a doubt, which grows with the
	// prior of those tried.
	untriedDoubt, untriedDoubtAtRoot = 0.2, 0.1
	// scoreUtility is the most that the score can add. Half of that takes scoreScale
	// points more than the root's lead for each line of the board, or more while the
	// score is uncertain.
	scoreUtility, scoreScale = 0.35, 0.75
	// optimism is for the positions below the root.
	optimism = 1.0

	// The move to play has the best utility less trustErrors standard errors, of those
	// with trustShare of the most visits.
	trustErrors, trustShare = 5, 0.15

	// Playouts under way mislead one another, so a small tree has few at once: one more
	// for every visitsForThread, and one more in each batch for every visitsForBatch.
	leastUnderWay, visitsForThread, visitsForBatch = 2, 4, 32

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
	// judgeViews is how many evaluations decide which stones are dead.
	judgeViews = 4
	// Once the mean ownership is endingOwnership, one playout in passTrials is a pass.
	endingOwnership, passTrials = 0.85, 12
	// answeringPrior is the least prior of a pass after a pass.
	answeringPrior = 0.05
	// A move costs nothing if it is within freePoints and freeChance of the best, and a
	// count is fair within fairPoints and fairChance.
	freePoints, freeChance = 0.7, 0.05
	fairPoints, fairChance = 1.5, 0.1

	resignWinrate = 0.02
	// resignDoubt is the share of the undecided points that a player behind may still
	// hope for, and resignPoints the least deficit for each line of the board.
	resignDoubt, resignPoints = 0.3, 0.5
)
