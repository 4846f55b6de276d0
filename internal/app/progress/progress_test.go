package progress

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/kishi/kishi/internal/app/enginepool"
	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/study/joseki"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/play/review"
	"github.com/kishi/kishi/internal/system/store"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t testing.TB) *Service {
	games := []game.Game{gogame.Game{}, shogigame.Game{}}
	db := must(store.Open(t.TempDir()))
	manager := opengame.NewManager(games, db, enginepool.New(games, game.EngineOptions{Threads: 1, MemoryMB: 8}, nil))
	t.Cleanup(func() {
		manager.Close()
		db.Close()
	})
	must(0, db.AddName("Ann"))
	return New(db, manager, games[0], joseki.Departures)
}

// In opening, Black answers the approach to the upper right corner on the first line, at move 5.
const opening = ";B[pd];W[dp];B[pp];W[qf];B[sa];W[dd];B[fq];W[cn])"

func add(svc *Service, root, moves string) int64 {
	return must(svc.games.Import("game.sgf", strings.NewReader("(;PB[Ann]PW[Bo]"+root+moves)))
}

// judge gives each move of a game a verdict. Those with the given numbers are blunders that lose so much.
func judge(svc *Service, id int64, losses map[int]float64) {
	judgeRecord(svc, store.RecordID{ID: id}, losses)
}

func judgeRecord(svc *Service, r store.RecordID, losses map[int]float64) {
	verdicts := map[int]json.RawMessage{}
	for move := range must(svc.games.MainLine(r)).Moves() {
		v := review.Verdict{Number: move.Number, Side: move.Move.Side, Move: move.Move.Text, Grade: review.Good}
		legal := move.Before.Legal()
		v.Best = legal[5*move.Number%len(legal)] // no two mistakes miss the same
		if losses[move.Number] > 0 {
			v.Grade = review.Blunder
		}
		if countsPoints(move.Before) {
			v.Points = new(losses[move.Number])
		} else {
			v.Loss = losses[move.Number]
		}
		verdicts[move.NodeID] = must(json.Marshal(v))
	}
	must(0, svc.db.SaveReviews(r.ID, store.Reviews{Verdicts: verdicts}))
}

func report(t testing.TB, svc *Service, q Query) *Report {
	for handled := int64(-1); handled != must(svc.db.Writes()); { // as the server does
		handled = must(svc.db.Writes())
		svc.Update(t.Context())
	}
	return must(svc.Report(q))
}

func TestTheReport(t *testing.T) {
	svc := open(t)
	later := add(svc, "DT[2025-06-01]", opening)
	judge(svc, later, map[int]float64{5: 8, 6: 50})
	judge(svc, add(svc, "DT[2024-02]", opening), map[int]float64{5: 12, 7: 4})
	judge(svc, add(svc, "SZ[9]", ";B[ee];W[cc])"), map[int]float64{1: 30})
	judge(svc, add(svc, "GM[Minishogi]", ";B[2e3d];W[4a3b];B[4e4d])"), map[int]float64{3: 0.3})

	r := report(t, svc, Query{Game: "go"})
	got := fmt.Sprint(r.Unit, " ", r.Board, r.Boards, r.Periods)
	const want = "points 19x19map[19x19:2 9x9:1] " +
		"[{2024-02 2024-02 1 2 0 map[opening:4]} {2025-06-01 2025-06-01 1 1 0 map[opening:2]}]"
	if got != want || r.Recent.Lost[game.Opening] != 2 || r.Earlier.Lost[game.Opening] != 4 {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	mistakes, lost := 0, 0.0
	for _, k := range r.Kinds {
		mistakes += k.Count
		lost += k.Lost
		if e := k.Examples[0]; e.Side != game.Black || e.Node != e.Number || len(e.View.Cells) != 19*19 {
			t.Errorf("the example of %s is %+v", k.Kind, e)
		}
	}
	if mistakes != 3 || lost != 24 {
		t.Errorf("%d mistakes lost %g", mistakes, lost)
	}
	if len(r.Corners) != 1 {
		t.Fatalf("the corners are %+v", r.Corners)
	}
	corner := r.Corners[0]
	e := corner.Example
	if corner.Count != 2 || corner.Lost != 20 || e.Game != later || e.Move != "T19" || e.Share == 0 {
		t.Errorf("the corner is %+v", corner)
	}

	if r := report(t, svc, Query{Game: "go", Board: "9x9"}); r.Games != 1 || r.Kinds[0].Lost != 30 {
		t.Errorf("on 9x9: %+v", r)
	}
	if r := report(t, svc, Query{Game: "go", Latest: 1}); r.Games != 1 || r.Periods[0].Game != later {
		t.Errorf("the latest game: %+v", r)
	}
	r = report(t, svc, Query{})
	if r.Game != "minishogi" || r.Unit != "chance" || r.Recent.Lost[game.Opening] != 0.15 {
		t.Errorf("the game last added: %+v", r.Recent)
	}
}

func TestSummariesFollowEveryChange(t *testing.T) {
	svc := open(t)
	want := func(when string, games int, lost float64) {
		t.Helper()
		r := report(t, svc, Query{Game: "go"})
		if r.Games != games || r.Missing.Pending > 0 || games > 0 && math.Abs(r.Recent.Lost[game.Opening]-lost) > 1e-9 {
			t.Fatalf("%s: %d games, %+v, %+v", when, r.Games, r.Recent, r.Missing)
		}
	}
	id := add(svc, "", opening)
	want("with no review", 0, 0)
	judge(svc, id, map[int]float64{5: 8, 6: 20})
	if r := must(svc.Report(Query{Game: "go"})); r.Games != 0 || r.Missing.Pending != 1 {
		t.Fatalf("before the summary is made: %+v", r)
	}
	want("after a review", 1, 2)

	// A verdict that comes while a summary is being made is not lost.
	judge(svc, id, map[int]float64{5: 4, 6: 20})
	during := must(svc.db.Summaries(""))
	judge(svc, id, map[int]float64{5: 12, 6: 20})
	must(0, svc.db.SaveSummaries(during))
	want("after a new review", 1, 3)

	must(0, svc.db.ChooseSide(id, 0, int(game.White), ""))
	want("as White", 1, 5)
	entry := must(svc.db.Load(id)).Entry
	must(0, svc.db.Save(entry, []store.Edit{{Action: "remove", Node: 8}}))
	want("without the last move", 1, 20.0/3)
	must(0, svc.db.SaveReviews(id, store.Reviews{Verdicts: map[int]json.RawMessage{2: nil}}))
	want("with a part of the review", 0, 0)
	judge(svc, id, nil)
	want("with all of it again", 1, 0)
	must(0, svc.games.Delete(id))
	want("after the game is deleted", 0, 0)
}

func TestMyGamesInACollection(t *testing.T) {
	svc := open(t)
	id := add(svc, "", opening+"(;PB[Bo]PW[Cy]"+opening+"(;PB[Bo]PW[Ann 4k]"+opening+"(;AB[aa]AW[bb];B[cc])")
	if m := report(t, svc, Query{Game: "go"}).Missing; m != (Missing{Unreviewed: 2, Unclaimed: 1}) {
		t.Fatalf("with no review: %+v", m)
	}
	judgeRecord(svc, store.RecordID{ID: id, Record: 1}, map[int]float64{5: 40})
	judgeRecord(svc, store.RecordID{ID: id, Record: 2}, map[int]float64{5: 8, 6: 20})
	r := report(t, svc, Query{Game: "go"})
	if r.Games != 1 || r.Periods[0].Node != 18 || r.Kinds[0].Examples[0].Node != 24 || r.Kinds[0].Lost != 20 {
		t.Errorf("%+v\n%+v", r.Periods, r.Missing)
	}
	must(0, svc.db.ChooseSide(id, 1, int(game.Black), ""))
	if r := report(t, svc, Query{Game: "go"}); r.Games != 2 || r.Earlier.Lost[game.Opening] != 10 {
		t.Errorf("with a side chosen: %+v", r.Periods)
	}
}

func TestGamesWithNoUsableReviewAreReviewed(t *testing.T) {
	svc := open(t)
	const moves = ";B[cc];W[bd];B[cd];W[be];B[bc];W[dc];B[dd];W[ce])"
	add(svc, "SZ[5]", ";B[aa])(;SZ[5]PW[Ann]"+moves) // the second record of a collection
	// The first release's engine gave no points.
	old := add(svc, "SZ[5]GN[old]", moves)
	for move := range must(svc.games.MainLine(store.RecordID{ID: old})).Moves() {
		v := review.Verdict{Side: move.Move.Side, Move: move.Move.Text, Grade: review.Good}
		must(0, svc.db.SaveVerdict(old, move.NodeID, must(json.Marshal(v))))
	}
	must(svc.games.Import("other.sgf", strings.NewReader("(;SZ[5]PB[Cy 3k]"+moves)))

	if m := report(t, svc, Query{Game: "go"}).Missing; m != (Missing{Unreviewed: 2, Unclaimed: 1, Name: "Cy"}) {
		t.Fatalf("before: %+v", m)
	}
	must(0, svc.ReviewAll("go"))
	for must(svc.Report(Query{Game: "go"})).Missing.Reviewing {
		time.Sleep(20 * time.Millisecond)
	}
	if r := report(t, svc, Query{Game: "go"}); r.Games != 2 || r.Missing.Unreviewed != 0 || r.Missing.Failure != "" {
		t.Errorf("after: %d games, %+v", r.Games, r.Missing)
	}
}
