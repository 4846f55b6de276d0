package review

import (
	"context"
	"errors"
	"iter"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/gametest"
)

const sevenMoves = "A1 B2 C3 D4 E5 F6 G7"

func goTurns(t *testing.T, moves string) iter.Seq[Turn] {
	return turnsOf(gametest.Start(t, gogame.Game{}, game.Setup{"size": "9"}, moves))
}

// leadEngine always chooses J9, and gives Black's lead by the number of moves played.
// Searches of under 80 nodes or milliseconds see the quick leads, and others the deep ones.
type leadEngine struct {
	quick, deep []float64
	// startup is the time before which it has no value to give.
	startup time.Duration
	// failsAt, unless it is 0, is the number of moves after which it refuses to search.
	failsAt  int
	searches []game.Limits
}

func (*leadEngine) NewGame() {}

func (e *leadEngine) Search(
	_ context.Context, s game.State, limits game.Limits, _ func(game.Analysis),
) (game.Analysis, error) {
	e.searches = append(e.searches, limits)
	if e.failsAt > 0 && len(s.Moves()) == e.failsAt {
		return game.Analysis{}, errors.ErrUnsupported
	}
	c := game.Candidate{Move: "J9", PV: []string{"J9"}, Winrate: 0.5}
	if limits.Time < e.startup {
		return game.Analysis{Best: c.Move, Candidates: []game.Candidate{c}}, nil
	}

	c.Visits = limits.Nodes + uint64(limits.Time.Milliseconds())
	leads := e.deep
	if c.Visits < 80 {
		leads = e.quick
	}
	lead := leads[len(s.Moves())]
	if s.ToMove() == game.White {
		lead = -lead
	}
	c.Lead = &lead
	return game.Analysis{Best: c.Move, Candidates: []game.Candidate{c}, Nodes: c.Visits}, nil
}

func TestTheSavedEffortGoesToTheSuspects(t *testing.T) {
	for name, c := range map[string]struct {
		quick, deep []float64
		mistakes    []int
		deepNodes   []uint64
	}{
		"a sound game": {
			quick: []float64{0, 0, 0, 0, 0, 0, 0, 0},
		},
		"one blunder": {
			quick:     []float64{0, 0, 0, -6, -6, -6, -6, -6},
			deep:      []float64{0, 0, 0, -11, -11, -11, -11, -11},
			mistakes:  []int{2},
			deepNodes: []uint64{280, 280},
		},
		"a false alarm": {
			quick:     []float64{0, 0, 0, -4, -4, -4, -4, -4},
			deep:      []float64{0, 0, 0, 0, 0, 0, 0, 0},
			deepNodes: []uint64{280, 280},
		},
		"neighbours share a position": {
			quick:     []float64{0, -6, 0, -6, -6, -6, -6, -6},
			deep:      []float64{0, -6, 0, -6, -6, -6, -6, -6},
			mistakes:  []int{0, 1, 2},
			deepNodes: []uint64{140, 140, 140, 140},
		},
		"a punishment that only the deep search sees is missed": {
			quick:     []float64{0, -3, -3, -3, -3, -3, -3, -3},
			deep:      []float64{0, -20, -3, -3, -3, -3, -3, -3},
			mistakes:  []int{0, 1},
			deepNodes: []uint64{280, 280, 280},
		},
	} {
		e := &leadEngine{quick: c.quick, deep: c.deep}
		r, err := Run(t.Context(), e, goTurns(t, sevenMoves), game.Limits{Nodes: 80}, Progress{})
		var nodes []uint64
		for _, limits := range e.searches {
			nodes = append(nodes, limits.Nodes)
		}
		want := append(slices.Repeat([]uint64{10}, 8), c.deepNodes...)
		if err != nil || len(r.Moves) != 7 || !slices.Equal(r.Mistakes, c.mistakes) || !slices.Equal(nodes, want) {
			t.Errorf("%s: searches of %v found %v: %v", name, nodes, r.Mistakes, err)
		}
	}
}

func TestASuspectLosesTheMeanOfItsTwoSearches(t *testing.T) {
	for deepLoss, want := range map[float64]float64{8: 6, 0: 2, 30: 30} {
		e := &leadEngine{quick: []float64{0, -4}, deep: []float64{0, -deepLoss}}
		r, err := Run(t.Context(), e, goTurns(t, "A1"), game.Limits{Nodes: 80}, Progress{})
		if err != nil || *r.Moves[0].Points != want {
			t.Errorf("losses of 4 and %v gave %+v, want %v: %v", deepLoss, r, want, err)
		}
	}
}

func TestALossLiesBetweenThoseOfItsTwoSearches(t *testing.T) {
	// The deep searches move both leads by about discoveryPoints, one by less and one by more.
	for _, c := range []struct{ quickLoss, deepBefore, deepLoss float64 }{{2, -11.5, 3}, {8, -12.5, 7}} {
		e := &leadEngine{quick: []float64{0, -c.quickLoss}, deep: []float64{c.deepBefore, c.deepBefore - c.deepLoss}}
		r, err := Run(t.Context(), e, goTurns(t, "A1"), game.Limits{Nodes: 80}, Progress{})
		if err != nil || *r.Moves[0].Points != c.deepLoss {
			t.Errorf("%+v lost %v: %v", c, *r.Moves[0].Points, err)
		}
	}
}

func TestTheMovesBeforeAnEnginesFailureAreJudged(t *testing.T) {
	leads := []float64{0, 0, 0, -6, -6, -6, -6, -6}
	e := &leadEngine{quick: leads, deep: leads, failsAt: 6}
	r, err := Run(t.Context(), e, goTurns(t, sevenMoves), game.Limits{Nodes: 80}, Progress{})
	if !errors.Is(err, errors.ErrUnsupported) || len(r.Moves) != 5 || !slices.Equal(r.Mistakes, []int{2}) {
		t.Errorf("%d verdicts, with the mistakes %v: %v", len(r.Moves), r.Mistakes, err)
	}
}

// Black loses 4 points by move 1 and 8 by move 5, and White 20 by move 4.
var threeMistakes = []float64{0, -4, -4, -4, 16, 8, 8, 8}

func TestTheWholeGraphComesFirstAndThenTheWorstOfMyMistakes(t *testing.T) {
	for me, suspects := range map[game.Side][]int{game.Nobody: {4, 5, 1}, game.Black: {5, 1, 4}} {
		var heard []int
		progress := Progress{
			Me:        func() game.Side { return me },
			Previewed: func(p Preview) { heard = append(heard, -p.Number) },
			Judged:    func(v Verdict) { heard = append(heard, v.Number) },
		}
		e := &leadEngine{quick: threeMistakes, deep: threeMistakes}
		_, err := Run(t.Context(), e, goTurns(t, sevenMoves), game.Limits{Nodes: 80}, progress)
		want := append([]int{-1, -2, -3, -4, -5, -6, -7, 2, 3, 6, 7}, suspects...)
		if err != nil || !slices.Equal(heard, want) {
			t.Errorf("for side %d the progress was %v: %v", me, heard, err)
		}
	}
}

func TestAReviewThatIsResumedAnywhereEndsTheSame(t *testing.T) {
	deep := []float64{0, -6, -6, -6, 12, 8, 8, 8}
	limits := game.Limits{Nodes: 80}
	whole := &leadEngine{quick: threeMistakes, deep: deep}
	want, _ := Run(t.Context(), whole, goTurns(t, sevenMoves), limits, Progress{})
	for steps := 1; steps < 14; steps++ {
		ctx, stop := context.WithCancel(t.Context())
		kept := Progress{Previews: map[int]Preview{}, Verdicts: map[int]Verdict{}}
		count := func() {
			if len(kept.Previews)+len(kept.Verdicts) == steps {
				stop()
			}
		}
		keep := Progress{
			Previewed: func(p Preview) {
				kept.Previews[p.Number] = p
				count()
			},
			Judged: func(v Verdict) {
				kept.Verdicts[v.Number] = v
				count()
			},
		}
		_, err := Run(ctx, &leadEngine{quick: threeMistakes, deep: deep}, goTurns(t, sevenMoves), limits, keep)
		stop()
		if !errors.Is(err, context.Canceled) {
			t.Fatalf("after %d steps: %v", steps, err)
		}

		resumed := &leadEngine{quick: threeMistakes, deep: deep}
		got, err := Run(t.Context(), resumed, goTurns(t, sevenMoves), limits, kept)
		saved := len(whole.searches) - len(resumed.searches)
		if err != nil || !reflect.DeepEqual(got, want) || saved < len(kept.Previews) {
			t.Errorf("after %d steps it saved %d searches, and gave %+v: %v", steps, saved, got, err)
		}
	}
}

func TestAnEngineTooSlowForTheQuickPassGetsTheFullTime(t *testing.T) {
	leads := []float64{0, 0, 0, -6, -6, -6, -6, -6}
	e := &leadEngine{deep: leads, startup: 200 * time.Millisecond}
	r, err := Run(t.Context(), e, goTurns(t, sevenMoves), game.Limits{}, Progress{})
	if err != nil || !slices.Equal(r.Mistakes, []int{2}) {
		t.Errorf("%+v, %v", r, err)
	}

	// Eight positions and two of them again have the full time, after three vain tries.
	var spent time.Duration
	for _, limits := range e.searches {
		spent += limits.Time
	}
	full := e.searches[1].Time
	if want := 10*full + maxRetriesInARow*full/quickDivisor; spent != want {
		t.Errorf("it spent %v, want %v", spent, want)
	}
}

func TestAGoEngineWithNoLeadStillReviews(t *testing.T) {
	e := scripted{"": sampled("J9", 0.5, 3000), "A1": sampled("J9", 0.8, 3000), "J9": sampled("A1", 0.5, 3000)}
	r, err := Run(t.Context(), e, goTurns(t, "A1"), game.Limits{Nodes: 80}, Progress{})
	if err != nil || len(r.Moves) != 1 || r.Moves[0].Grade != Blunder {
		t.Errorf("%+v, %v", r, err)
	}
}
