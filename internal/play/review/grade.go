package review

import (
	"math"

	"github.com/kishi/kishi/internal/game"
)

// A loss is a chance of winning, from 0 to 1.
const (
	// The least loss of each grade.
	inaccuracyLoss = 0.05
	mistakeLoss    = 0.10
	blunderLoss    = 0.20
	// suspectLoss is the loss at first sight that earns a deeper search.
	suspectLoss = 0.035

	// Where points are estimated, the loss is lossPerPoint*points + winrateWeight*winrate lost.
	// So points weigh more in a close game, where they matter more and the network is surer of
	// them. A network's winrate moves readily, so it counts only if minPoints go with it.
	lossPerPoint  = 0.02
	winrateWeight = 0.25
	minPoints     = 0.5

	// shortMate is the most plies in which a mate is a fault to miss or allow
	// even when the game is decided either way.
	shortMate = 6
	// noiseStandardErrors is how much of a Monte Carlo loss is put down to chance.
	noiseStandardErrors = 1.5
	// proofGap is forgiven between a proof and an estimate that favour the same side.
	proofGap = 0.2
)

// winrateLost returns what playing one move instead of a better gives up, beyond noise.
func winrateLost(better, played evaluation) float64 {
	noise := noiseStandardErrors * math.Sqrt(better.variance()+played.variance())
	oneIsProved := (better.proved == "") != (played.proved == "")
	sameWinner := (better.winrate > 0.5) == (played.winrate > 0.5)
	if oneIsProved && sameWinner {
		noise += proofGap
	}
	return max(better.winrate-played.winrate-noise, 0)
}

// pointsLost returns the points that playing one move instead of a better gives up, or
// nil if the engine does not estimate them.
func pointsLost(better, played evaluation) *float64 {
	if better.lead == nil || played.lead == nil {
		return nil
	}
	return new(max(*better.lead-*played.lead, 0))
}

// combinedLoss returns the loss by which a move is graded, from the winrate and the points that it lost.
func combinedLoss(winrate float64, points *float64) float64 {
	if points == nil {
		return winrate
	}
	byPoints := *points * lossPerPoint
	if *points < minPoints {
		return byPoints
	}
	return byPoints + winrateWeight*winrate
}

func lossBetween(better, played evaluation) float64 {
	return combinedLoss(winrateLost(better, played), pointsLost(better, played))
}

// reasonOf says what playing one move instead of a better does about a mate.
func reasonOf(better, played evaluation) Reason {
	switch {
	case better.proved == game.Win && (played.proved == game.Loss || played.proved == game.Draw):
		return ThrewWin
	case better.proved != "" && better.proved == played.proved:
		return ""
	case better.mate >= 0 && played.mate < 0:
		return AllowedMate
	case better.mate > 0 && played.mate <= 0:
		return MissedMate
	}
	return ""
}

// gradeOf compares a move with the engine's choice, which is another.
func gradeOf(better, played evaluation) (Grade, Reason) {
	loss := lossBetween(better, played)
	reason := reasonOf(better, played)
	missedShortMate := reason == MissedMate && better.mate <= shortMate
	allowedShortMate := reason == AllowedMate && -played.mate <= shortMate
	switch {
	case loss >= blunderLoss:
		return Blunder, reason
	case loss >= mistakeLoss:
		return Mistake, reason
	case loss >= inaccuracyLoss || missedShortMate || allowedShortMate:
		return Inaccuracy, reason
	}
	return Good, ""
}
