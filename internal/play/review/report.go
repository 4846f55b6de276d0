package review

import (
	"cmp"
	"fmt"
	"slices"
)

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

	points          float64
	movesWithPoints int
}

func (t *Tally) add(v Verdict) {
	t.Moves++
	t.MeanLoss += (v.Loss - t.MeanLoss) / float64(t.Moves)
	if v.Points != nil {
		t.points += *v.Points
		t.movesWithPoints++
		t.MeanPoints = new(t.points / float64(t.movesWithPoints))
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
}

func (t Tally) String() string {
	mean := fmt.Sprintf("%.1f%%", 100*t.MeanLoss)
	if t.MeanPoints != nil {
		mean = fmt.Sprintf("%.2f points", *t.MeanPoints)
	}
	return fmt.Sprintf("%s, %s and %s in %s; mean loss %s",
		plural(t.Blunders, "blunder", "blunders"),
		plural(t.Mistakes, "mistake", "mistakes"),
		plural(t.Inaccuracies, "inaccuracy", "inaccuracies"),
		plural(t.Moves, "move", "moves"),
		mean)
}

func plural(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}

// Summarize ranks and counts verdicts, which may be those of a review under way.
func Summarize(verdicts []Verdict) Report {
	r := Report{Moves: append([]Verdict{}, verdicts...), Mistakes: []int{}}
	for i, v := range verdicts {
		r.Sides[v.Side].add(v)
		if v.Grade.Faulty() {
			r.Mistakes = append(r.Mistakes, i)
		}
	}

	slices.SortStableFunc(r.Mistakes, func(a, b int) int { return worseFirst(verdicts[a], verdicts[b]) })
	return r
}

// worseFirst orders verdicts by grade, and those of one grade by loss.
func worseFirst(a, b Verdict) int {
	return cmp.Or(
		cmp.Compare(b.Grade.severity(), a.Grade.severity()),
		cmp.Compare(combinedLoss(b.Loss, b.Points), combinedLoss(a.Loss, a.Points)),
	)
}
