// Package review finds the mistakes in a game, with any engine.
//
// Start at [Run], which goes through a game as twopass.go does for Go, or as onepass.go
// does. judge.go searches the positions around a move, evaluation.go holds what a search
// says, and grade.go turns two evaluations into a loss and a grade. The result is a
// [Verdict] (verdict.go) for each move, and a [Report] (report.go) for the game. [Judge]
// grades one move, and annotate.go writes a report into a record.
//
// A [Batch] (batch.go) does all that for many files. folder.go and filename.go place its
// output without harm to any other file, and cache.go lets it resume.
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

// Progress is told of a review as it goes. Either function may be nil.
type Progress struct {
	// Preview gets a rough verdict on every move, in order, before Judged gets any.
	// It serves to draw the graph. Only a review in two passes has previews.
	Preview func(Verdict)
	// Judged gets each final verdict, in order.
	Judged func(Verdict)
}

// Run judges each turn. It may range over the turns twice, and the second time they must
// be the same, though they may end sooner.
//
// The time, nodes and depth of the limits are for one position. In Go, with an engine that
// estimates points, they are the mean over the game, of which suspected mistakes get most.
// Otherwise each position gets them, and a suspect up to six times as much again.
//
// If ctx ends or the engine fails, Run returns the error with a report of the moves judged so far.
func Run(ctx context.Context, e game.Engine, turns iter.Seq[Turn], limits game.Limits, p Progress) (Report, error) {
	var verdicts []Verdict
	publish := func(v Verdict) {
		verdicts = append(verdicts, v)
		if p.Judged != nil {
			p.Judged(v)
		}
	}
	if p.Preview == nil {
		p.Preview = func(Verdict) {}
	}

	e.NewGame()
	j := newJudge(e, limits)
	pass, err := j.searchQuickly(ctx, turns, p.Preview)
	if pass == nil {
		err = j.onePass(ctx, turns, publish)
	} else {
		// The moves before an engine's failure are still judged.
		err = cmp.Or(err, j.deepen(ctx, turns, pass, publish))
	}
	return Summarize(verdicts), err
}

func moveError(t Turn, err error) error { return fmt.Errorf("move %d: %w", t.Number, err) }
