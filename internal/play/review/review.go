// Package review finds the mistakes in a game, with any engine.
//
// Start at [Run]. judge.go searches the positions around a move, evaluation.go holds
// what a search says, and grade.go turns two evaluations into a loss and a grade. The
// result is a [Verdict] (verdict.go) for each move, and a [Report] (report.go) for the
// game. [Judge] grades one move, and annotate.go writes a report into a record.
//
// A [Batch] (batch.go) does all that for many files. folder.go and filename.go place its
// output without harm to any other file, and cache.go lets it resume.
package review

import (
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
	return func(yield func(Turn) bool) {
		for step := range r.Steps() {
			inTurn := step.Before.ToMove() == step.Move.Side
			if !inTurn || step.Before.Clone().Play(step.Move.Text) != nil {
				continue
			}
			if !yield(Turn{Number: step.Number, State: step.Before, Move: step.Move.Text}) {
				return
			}
		}
	}
}

// hindsight is how many later moves may correct a verdict before it is given.
const hindsight = 2

// Run judges each turn, and calls progress, unless that is nil, with each verdict
// in order. The time, nodes and depth of the limits are for one position, and a
// suspected mistake takes up to six times as much again. If ctx ends or the engine
// fails, Run returns the error with a report of the moves judged so far.
func Run(
	ctx context.Context, e game.Engine, turns iter.Seq[Turn], limits game.Limits, progress func(Verdict),
) (Report, error) {
	e.NewGame()
	j := newJudge(e, limits)

	var verdicts []Verdict
	var recent []*analysis // the latest moves, which hindsight may yet correct
	publishAllBut := func(n int) {
		for ; len(recent) > n; recent = recent[1:] {
			v := recent[0].verdict()
			verdicts = append(verdicts, v)
			if progress != nil {
				progress(v)
			}
		}
	}

	var last *analysis
	for t := range turns {
		var err error
		last, err = j.analyze(ctx, t, last)
		if err == nil {
			recent = append(recent, last)
			err = j.backUp(ctx, recent)
		}
		if err != nil {
			return Summarize(verdicts), fmt.Errorf("move %d: %w", t.Number, err)
		}
		publishAllBut(hindsight)
	}
	publishAllBut(0)
	return Summarize(verdicts), nil
}
