package review

import (
	"context"
	"time"

	"github.com/kishi/kishi/internal/game"
)

const (
	// The quick pass has 1/quickDivisor of the limits, but no less than these, unless the limits are less.
	quickDivisor  = 8
	minQuickNodes = 10
	minQuickTime  = 10 * time.Millisecond
	// quickDepthDivisor is for a limit in plies, each of which multiplies the work.
	quickDepthDivisor = 2
	// A timed Monte Carlo search that ends with under minUsefulNodes has read no reply.
	minUsefulNodes = 4
	// After maxRetriesInARow such searches, the quick limits are not tried again.
	maxRetriesInARow = 3
)

// Preview is what the quick pass says of a move. It serves to draw the graph, and to resume a review.
type Preview struct {
	Verdict
	// Played is the value after the move, which After may have smoothed.
	Played Value `json:"played"`
	// Suspicion is the loss at first sight, or 0 if that earns no deep search.
	Suspicion float64 `json:"suspicion,omitempty"`
}

// Suspect reports whether the move may be a mistake.
func (p Preview) Suspect() bool { return p.Suspicion > 0 }

// searchQuickly makes the quick pass, which fills r.moves as far as it comes.
func (r *run) searchQuickly(ctx context.Context) error {
	engine := &retryingEngine{Engine: r.engine, full: r.limits}
	quick := newJudge(engine, quickLimits(r.limits))
	var last *analysis
	for t := range r.turns {
		a, err := newAnalysis(t)
		if err != nil {
			return moveError(t.Number, err)
		}

		m := &move{follows: last.leadsTo(a)}
		preview, previewed := r.progress.Previews[t.Number]
		verdict, judged := r.progress.Verdicts[t.Number]
		if judged {
			m.verdict = &verdict
		}
		switch {
		case previewed:
			m.Preview = preview
		case judged:
			m.Verdict = verdict
			m.final = true
		default:
			if err := quick.searchAround(ctx, a); err != nil {
				return moveError(t.Number, err)
			}
			m.Preview = a.preview()
			if r.progress.Previewed != nil {
				r.progress.Previewed(m.Preview)
			}
		}

		if !judged {
			_, counted := t.State.(game.TerritoryScorer)
			r.byPoints = counted && m.Before.Lead != nil
		}
		r.moves = append(r.moves, m)
		r.fullSearches = engine.fullSearches
		last = a
	}
	return nil
}

func (a *analysis) preview() Preview {
	v := a.verdict()
	p := Preview{Verdict: v, Played: a.played.forBlack(v.Side)}

	// The engine's own choice seldom proves a fault, however the value moves after it.
	loss := lossBetween(a.better, a.played)
	if a.suspect() && (!a.playedBest() || loss >= blunderLoss) {
		p.Suspicion = max(loss, suspectLoss)
	}
	return p
}

func quickLimits(full game.Limits) game.Limits {
	quick := full
	quick.Time = max(full.Time/quickDivisor, min(full.Time, minQuickTime))
	quick.Nodes = max(full.Nodes/quickDivisor, min(full.Nodes, minQuickNodes))
	quick.Depth = max(full.Depth/quickDepthDivisor, min(full.Depth, 1))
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
		if err != nil || ctx.Err() != nil {
			return result, err
		}
		best := result.Candidates[0]
		sampled := best.Score == nil && best.Mate == 0 && best.Proved == ""
		rushed := sampled && result.Nodes < minUsefulNodes && limits.Time < e.full.Time
		if best.HasValue() && !rushed {
			e.inARow = 0
			return result, nil
		}
	}
	e.inARow++
	e.fullSearches++
	return e.Engine.Search(ctx, s, e.full, report)
}
