// Package review finds the mistakes in a game, with any engine.
//
// Start at [Run], which has each move graded in judge.go by the standards in
// verdict.go, and sums the verdicts up in a [Report]. [Judge] grades one move.
// annotate.go writes a report into a record. A [Batch] (batch.go) does all that
// for many files, and folder.go keeps its results without harm to any other file.
package review

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/kishi/kishi/internal/game"
)

// Turn is a move to be judged.
type Turn struct {
	Number int
	// State is the game before the move, with its maker to move. It is only read,
	// and only until the next turn is asked for.
	State game.State
	Move  string
}

// hindsight is how many later moves may correct a verdict before it is given.
const hindsight = 2

// Run judges each turn, and calls progress, unless that is nil, with each verdict
// in order. The time, nodes and depth of the limits are for one position, and a
// suspected mistake takes up to six times as much again. If ctx ends or the engine
// fails, Run returns the error with a report of the moves judged so far.
func Run(ctx context.Context, e game.Engine, turns iter.Seq[Turn], limits game.Limits, progress func(Verdict)) (Report, error) {
	e.NewGame()
	j := newJudge(e, limits)
	var verdicts []Verdict
	var open []*hearing // the latest moves, which hindsight may yet correct
	closeAllBut := func(n int) {
		for ; len(open) > n; open = open[1:] {
			verdicts = append(verdicts, open[0].verdict())
			if progress != nil {
				progress(verdicts[len(verdicts)-1])
			}
		}
	}
	var last *hearing
	for t := range turns {
		var err error
		last, err = j.hear(ctx, t, last)
		open = append(open, last)
		for i, changed := len(open)-1, true; i > 0 && changed && err == nil; i-- {
			changed, err = j.reconsider(ctx, open[i-1], open[i])
		}
		if err != nil {
			return Summarize(verdicts), fmt.Errorf("move %d: %w", t.Number, err)
		}
		closeAllBut(hindsight)
	}
	closeAllBut(0)
	return Summarize(verdicts), nil
}

// Report is the review of a game. Its evaluation graph is the first move's Before,
// and then each move's After.
type Report struct {
	Moves []Verdict `json:"moves"`
	// Mistakes holds the indexes in Moves of the faulty ones, the worst first.
	Mistakes []int    `json:"mistakes"`
	Sides    [2]Tally `json:"sides"`
}

// Tally sums up one side's play.
type Tally struct {
	Moves        int     `json:"moves"`
	Best         int     `json:"best"`
	Inaccuracies int     `json:"inaccuracies"`
	Mistakes     int     `json:"mistakes"`
	Blunders     int     `json:"blunders"`
	MeanLoss     float64 `json:"mean_loss"`
	// MeanPoints is over the moves whose verdicts have points, if any do.
	MeanPoints *float64 `json:"mean_points_lost,omitempty"`
}

func (t Tally) String() string {
	count := func(n int, one, many string) string {
		if n == 1 {
			return "1 " + one
		}
		return fmt.Sprint(n, " ", many)
	}
	mean := fmt.Sprintf("%.1f%%", 100*t.MeanLoss)
	if t.MeanPoints != nil {
		mean = fmt.Sprintf("%.2f points", *t.MeanPoints)
	}
	return fmt.Sprintf("%s, %s and %s in %s; mean loss %s", count(t.Blunders, "blunder", "blunders"),
		count(t.Mistakes, "mistake", "mistakes"), count(t.Inaccuracies, "inaccuracy", "inaccuracies"), count(t.Moves, "move", "moves"), mean)
}

// Summarize ranks and counts verdicts, which may be those of a review under way.
func Summarize(verdicts []Verdict) Report {
	r := Report{Moves: append([]Verdict{}, verdicts...), Mistakes: []int{}}
	var points, pointed [2]float64
	for i, v := range verdicts {
		t := &r.Sides[v.Side]
		t.Moves++
		t.MeanLoss += (v.Loss - t.MeanLoss) / float64(t.Moves)
		if v.Points != nil {
			points[v.Side], pointed[v.Side] = points[v.Side]+*v.Points, pointed[v.Side]+1
			t.MeanPoints = new(points[v.Side] / pointed[v.Side])
		}
		switch v.Grade {
		case Best:
			t.Best++
		case Inaccuracy:
			t.Inaccuracies++
		case Mistake:
			t.Mistakes++
		case Blunder:
			t.Blunders++
		}
		if v.Grade.Faulty() {
			r.Mistakes = append(r.Mistakes, i)
		}
	}
	slices.SortStableFunc(r.Mistakes, func(a, b int) int {
		v, w := verdicts[a], verdicts[b]
		return cmp.Or(cmp.Compare(w.Grade.severity(), v.Grade.severity()), cmp.Compare(harm(w.Loss, w.Points), harm(v.Loss, v.Points)))
	})
	return r
}
