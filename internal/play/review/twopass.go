package review

import (
	"context"
	"iter"
	"math"
	"time"

	"github.com/kishi/kishi/internal/game"
)

// An engine that estimates points reviews a game of Go in two passes. A quick one over
// every position gives the graph and names the suspects, and the effort that it saved is
// spent on the positions before and after each of those. A suspect is graded by the mean
// of its two searches. Their errors differ, and with a small network the mean agrees better
// with a large one than the deep search does alone. Alpha-beta engines are not reviewed so:
// a mate or a proof that a quick search missed would stay missed.
const (
	// The quick pass has 1/quickDivisor of the limits, but no less than these, unless the limits are less.
	quickDivisor  = 8
	minQuickNodes = 10
	minQuickTime  = 10 * time.Millisecond
	// A timed search that ends with under minUsefulNodes has read no reply.
	minUsefulNodes = 4
	// After maxRetriesInARow such searches, the quick limits are not tried again.
	maxRetriesInARow = 3
	// maxDeepEffort bounds the multiple of the limits for a suspect, so a game with few is finished sooner.
	maxDeepEffort = 4
	// A deep search whose lead is over discoveryPoints from the quick one's has found something. Then
	// the deep searches before and after the move count alone.
	discoveryPoints = 12
)

// quickPass is the result of the first pass.
type quickPass struct {
	// moves has the findings by each move's number. Their states would take memory by the square of their count.
	moves map[int]findings
	// positions is how many were searched, and suspectPositions how many come before or after a suspect.
	positions, suspectPositions int
	// fullSearches is how many positions needed the full limits.
	fullSearches int
}

// searchQuickly makes the first pass. It returns nil if the game or the engine does not count points.
// With an error it returns the moves before it.
func (j *judge) searchQuickly(ctx context.Context, turns iter.Seq[Turn], preview func(Verdict)) (*quickPass, error) {
	engine := &retryingEngine{Engine: j.engine, full: j.first}
	quick := &judge{engine: engine, first: quickLimits(j.first)}
	pass := &quickPass{moves: map[int]findings{}}
	var last *analysis
	for t := range turns {
		if _, counted := t.State.(game.TerritoryScorer); !counted {
			return nil, nil
		}
		a, err := quick.searchAround(ctx, t, last)
		if err != nil {
			return pass, moveError(t, err)
		}
		if last == nil && a.choice.lead == nil {
			return nil, nil
		}
		pass.add(a, last)
		pass.fullSearches = engine.fullSearches
		preview(a.verdict())
		last = a
	}
	return pass, nil
}

// add keeps a move. The position before it is counted already if last led to it.
func (p *quickPass) add(a, last *analysis) {
	shared := last.leadsTo(a)
	p.positions++
	if !shared {
		p.positions++
	}
	if a.quickSuspect() {
		p.suspectPositions++
		if !shared || !last.quickSuspect() {
			p.suspectPositions++
		}
	}
	p.moves[a.number] = a.findings
}

// quickSuspect reports whether a move of the first pass is searched in the second. The
// engine's own choice seldom proves a fault, however the lead moves after it.
func (a *analysis) quickSuspect() bool {
	if a.playedBest() {
		return lossBetween(a.better, a.played) >= blunderLoss
	}
	return a.suspect()
}

// deepEffort returns the multiple of the limits that shares what the quick pass saved among the suspects.
func (p *quickPass) deepEffort() float64 {
	saved := float64(p.positions)*(1-1.0/quickDivisor) - float64(p.fullSearches)
	return min(max(saved/float64(max(p.suspectPositions, 1)), 1), maxDeepEffort)
}

// deepen makes the second pass over the turns that the first reached, and publishes each verdict.
func (j *judge) deepen(ctx context.Context, turns iter.Seq[Turn], pass *quickPass, publish func(Verdict)) error {
	deep := &judge{engine: j.engine, first: scaled(j.first, pass.deepEffort())}
	var last *analysis // the previous move, if it was searched deeply
	for t := range turns {
		if err := ctx.Err(); err != nil {
			return moveError(t, err)
		}
		quick, reached := pass.moves[t.Number]
		if !reached {
			break
		}
		a, err := newAnalysis(t)
		if err != nil {
			return moveError(t, err)
		}
		a.findings = quick

		// The deep search after the previous move may have found a punishment that this one missed.
		missedPunishment := last.leadsTo(a) && lossBetween(last.reply, a.played) >= blunderLoss
		if !a.quickSuspect() && !missedPunishment {
			last = nil
			publish(a.verdict())
			continue
		}

		last, err = deep.searchAround(ctx, t, last)
		if err != nil {
			return moveError(t, err)
		}
		a.findings = blend(last.findings, quick)
		publish(a.verdict())
	}
	return nil
}

// blend returns a move's deep findings with the mean of their values and the quick ones'. It
// averages all or none, since a loss between a mean and a deep value would be neither search's.
func blend(deep, quick findings) findings {
	if agree(deep.choice, quick.choice) && agree(deep.played, quick.played) {
		deep.choice = deep.choice.averagedWith(quick.choice)
		deep.played = deep.played.averagedWith(quick.played)
		if agree(deep.reply, quick.reply) {
			deep.reply = deep.reply.averagedWith(quick.reply)
		}
	}
	deep.better = deep.choice
	return deep
}

func agree(deep, quick evaluation) bool {
	return deep.lead != nil && quick.lead != nil && math.Abs(*deep.lead-*quick.lead) <= discoveryPoints
}

func quickLimits(full game.Limits) game.Limits {
	quick := full
	quick.Time = max(full.Time/quickDivisor, min(full.Time, minQuickTime))
	quick.Nodes = max(full.Nodes/quickDivisor, min(full.Nodes, minQuickNodes))
	return quick
}

// retryingEngine searches again with the full limits if a quick search had too little
// time to say anything, as with a large network on a CPU.
type retryingEngine struct {
	game.Engine
	full game.Limits
	// fullSearches counts those with the full limits, and inARow the latest run of them.
	fullSearches, inARow int
}

func (e *retryingEngine) Search(
	ctx context.Context, s game.State, limits game.Limits, report func(game.Analysis),
) (game.Analysis, error) {
	if e.inARow < maxRetriesInARow {
		result, err := e.Engine.Search(ctx, s, limits, report)
		if err != nil || ctx.Err() != nil || limits.Time == e.full.Time {
			return result, err
		}
		if result.Nodes >= minUsefulNodes && result.Candidates[0].HasValue() {
			e.inARow = 0
			return result, nil
		}
	}
	e.inARow++
	e.fullSearches++
	return e.Engine.Search(ctx, s, e.full, report)
}
