// Package review finds the mistakes in a game, with any engine.
//
// Start at [Run]. Its quick pass (quick.go) gives the graph and names the suspected mistakes.
// Those are then searched deeply, the worst first: as suspects.go does if the engine estimates
// points, and otherwise as hindsight.go does, which goes on to all the other moves.
//
// judge.go searches the positions around a move, evaluation.go holds what a search
// says, and grade.go turns two evaluations into a loss and a grade. The result is a
// [Verdict] (verdict.go) for each move, and a [Report] (report.go) for the game. [Judge]
// grades one move, and annotate.go writes a report into a record.
//
// A [Batch] (batch.go) does all that for many files. folder.go and filename.go place its
// output without harm to any other file, cache.go lets it resume, and summary.go sums it up.
package review

import (
	"cmp"
	"context"
	"fmt"
	"iter"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
)

// Turn is a move to be judged.
type Turn struct {
	Number int
	// State is the game before the move, with its maker to move. It is only read,
	// and only until the next turn is asked for.
	State game.State
	Move  string
}

// RecordTurns yields the legal moves of a record's main line.
func RecordTurns(r *record.Record) iter.Seq[Turn] {
	var legal []bool // by number, from 1. Finding out takes a copy of the state, and a review ranges often.
	return func(yield func(Turn) bool) {
		for step := range r.Steps() {
			if step.Number > len(legal) {
				inTurn := step.Before.ToMove() == step.Move.Side
				legal = append(legal, inTurn && step.Before.Clone().Play(step.Move.Text) == nil)
			}
			if legal[step.Number-1] && !yield(Turn{Number: step.Number, State: step.Before, Move: step.Move.Text}) {
				return
			}
		}
	}
}

// Progress is how far an earlier run of a review came, and who is told as this one goes on.
// Any field may be nil.
type Progress struct {
	// Previews and Verdicts are the earlier run's, by the moves' numbers. They are not searched again.
	Previews map[int]Preview
	Verdicts map[int]Verdict
	// Me returns the side whose suspects come first. It is asked anew for each.
	Me func() game.Side
	// Previewed gets every other move, in order, before Judged gets any.
	Previewed func(Preview)
	// Judged gets the verdicts, in no order. It gets a sound move again if the deep
	// search of the move before it casts doubt on it.
	Judged func(Verdict)
}

// Run judges each turn. It ranges over the turns many times, and they must stay the same.
//
// The time, nodes and depth of the limits are for one position. In Go, with an engine that
// estimates points, they are the mean over the game, of which suspected mistakes get most.
// Otherwise each position gets them, and a suspect up to six times as much again.
//
// If ctx ends or the engine fails, Run returns the error with a report of the moves judged so far.
func Run(ctx context.Context, e game.Engine, turns iter.Seq[Turn], limits game.Limits, p Progress) (Report, error) {
	e.NewGame()
	r := &run{engine: e, limits: Effort(limits), turns: turns, progress: p}
	err := r.searchQuickly(ctx)

	// The moves before an engine's failure are still judged.
	if r.byPoints {
		err = cmp.Or(err, r.judgeSuspects(ctx))
	} else {
		err = cmp.Or(err, r.judgeWithHindsight(ctx))
	}

	var verdicts []Verdict
	for _, m := range r.moves {
		if m.verdict != nil {
			verdicts = append(verdicts, *m.verdict)
		}
	}
	return Summarize(verdicts), err
}

// run is the state of one call of [Run].
type run struct {
	engine   game.Engine
	limits   game.Limits
	turns    iter.Seq[Turn]
	progress Progress

	// moves are those that the quick pass has reached.
	moves []*move
	// byPoints says that the game is counted, and the engine estimates the count.
	byPoints bool
	// fullSearches is how many positions of the quick pass needed the full limits.
	fullSearches int
}

// move is what is known of a turn. It has no state, since those would take memory by the square of their count.
type move struct {
	Preview
	// follows says that it is played in the position to which the move before it led.
	follows bool
	verdict *Verdict // once it is judged
	// final says that its verdict is from a finished review, and is not to be doubted.
	final bool
	// deep is what [run.judgeWithHindsight] has found so far.
	deep *findings
}

func (r *run) publish(m *move, v Verdict) {
	m.verdict = &v
	if r.progress.Judged != nil {
		r.progress.Judged(v)
	}
}

// mostUrgent returns the index of the move to judge next, or -1 if none is left. The person's
// suspects come first, then the opponent's, each the worst first, and then the other moves in order.
func (r *run) mostUrgent() int {
	me := game.Nobody
	if r.progress.Me != nil {
		me = r.progress.Me()
	}
	isMySuspect := func(m *move) bool { return m.Suspect() && m.Side == me }
	comesBefore := func(a, b *move) bool {
		if isMySuspect(a) != isMySuspect(b) {
			return isMySuspect(a)
		}
		return a.Suspicion > b.Suspicion
	}

	next := -1
	for i, m := range r.moves {
		if m.verdict == nil && (next < 0 || comesBefore(m, r.moves[next])) {
			next = i
		}
	}
	return next
}

// replay returns an analysis with no findings for each of the moves from first up to end, which are indexes.
func (r *run) replay(first, end int) (analyses []*analysis, err error) {
	i := 0
	for t := range r.turns {
		if i >= first {
			a, err := newAnalysis(t)
			if err != nil {
				return nil, err
			}
			analyses = append(analyses, a)
		}
		i++
		if i == end {
			break
		}
	}
	return analyses, nil
}

func moveError(number int, err error) error { return fmt.Errorf("move %d: %w", number, err) }
