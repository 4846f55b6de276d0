package mcts

import (
	"strings"
	"testing"
	"time"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/settle"
	"github.com/kishi/kishi/internal/clock"
	"github.com/kishi/kishi/internal/game"
)

// finished has Black ahead by 7 points of area.
const finished = "...xo../.x.xo.o/...xooo/xxxxo../...xo.o/.x.xooo/...xo.o"

func TestOvertimeLeavesTimeOnlyForAJudgeThatIsAsked(t *testing.T) {
	limits := game.Limits{Clock: &clock.Clock{Period: time.Second, Stones: 1}}
	whole := limits.Budget(1).Limit
	for rows, want := range map[string]time.Duration{
		finished: whole / 2,
		"...xo../.x.xo.o/...xooo/xxxxo../......./......./.......": whole,
	} {
		e, g := small(1), begin(t, rows, baduk.Setup{Komi: 0.5}, "")
		a := e.Search(t.Context(), g, baduk.Black, limits, nil)
		if s := e.workers[0]; !s.mayPass || s.budget.Target != want || (a.Best == game.Pass) != (rows == finished) {
			t.Errorf("%v\ntook %v of %v to find %s", g.Board(), s.budget.Target, whole, a.Best)
		}
	}
}

func TestACountThatHasItAheadForbidsResigning(t *testing.T) {
	e, g := small(1), begin(t, finished, baduk.Setup{Komi: 20.5}, strings.Repeat("pass ", 18))
	limits := game.Limits{Nodes: resignPlayouts * 2}
	s := e.prepare(t.Context(), g, baduk.Black, limits, true)
	searched, passed := e.run(t.Context(), s, limits, nil)
	// Another komi stands for a judge that sees what the playouts do not.
	for komi, resigns := range map[float64]bool{20.5: true, 7.5: false, 0.5: false} {
		count, err := settle.AfterPasses(begin(t, finished, baduk.Setup{Komi: komi}, ""), baduk.Black, nil)
		if err != nil {
			t.Fatal(err)
		}
		end := ending{search: s, game: g, searched: searched, passed: passed, late: true, verdict: func() verdict { return verdict{Result: count} }}
		if got := end.hopeless(0); got != resigns {
			t.Errorf("counted %v ahead, it resigns: %v", count.Lead(), got)
		}
	}
}
