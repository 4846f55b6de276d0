package problems

import (
	"strings"
	"testing"
	"time"

	"github.com/kishi/kishi/internal/play/problem"
	"github.com/kishi/kishi/internal/system/store"
)

const (
	// missedMate has a mate in 3 by R*3b, which is not played.
	missedMate = "(;GM[Minishogi]PB[Ann]PW[Bo]DT[2024-05-06]SFEN[r4/1b1kp/1G3/P4/K3S b RGSb 9];B[5d5c])"
	quietGame  = "(;GM[Minishogi];B[2e3d])"
	playedMate = "(;GM[Minishogi]SFEN[+S1+R2/3g1/3kp/PK3/5 b BGSrb 1];B[B*3d];W[2c1d];B[G*2e])"
)

func TestProblemsAreExtractedOnceAndJudgedByProof(t *testing.T) {
	tr, texts := open(t, t.TempDir(), new(time.Now())), map[int64]string{}
	for _, text := range []string{missedMate, quietGame + playedMate + missedMate, ""} {
		texts[must(tr.db.Create(store.Entry{Game: "minishogi", Play: []byte("null")}, []byte(text), nil))] = text
	}
	read := func(id int64) ([]byte, error) {
		if texts[id] == "" {
			return nil, store.ErrNoGame
		}
		return []byte(texts[id]), nil
	}
	// Time flies, so each call takes one record.
	clock := time.Now()
	tr.now = func() time.Time {
		clock = clock.Add(extractTime)
		return clock
	}
	added := 0
	for round := range 2 {
		calls, fresh := 0, 0
		for from := new(Cursor); from != nil; calls++ {
			drawn := must(tr.Extract(*from, read, search))
			from, fresh = drawn.Next, fresh+drawn.Added
		}
		added += fresh
		if calls != 4 || (fresh >= 2) != (round == 0) {
			t.Fatalf("round %d took %d calls, and added %d", round, calls, fresh)
		}
	}

	set := must(tr.Overview()).Sets[len(tr.builtIn)]
	first := ProblemRef{Set: set.ID, Number: 1}
	shown := must(tr.Open(first))
	isMissedMate := shown.Name == "Ann – Bo · 2024-05-06 · #1" && shown.Game == "minishogi" && shown.Plies == 3
	if !set.Drawn || set.Size != added || !isMissedMate {
		t.Fatalf("%+v\n%+v", set, shown)
	}
	for moves, want := range map[string]problem.Outcome{
		"5d5c":           problem.Wrong,
		"R*3b":           problem.InProgress,
		"R*3b 2b1a S*2b": problem.Solved,
	} {
		p := must(tr.Play(Attempt{first, strings.Fields(moves), true}, search))
		if p.Outcome != want || (p.Reply != "") != (want == problem.InProgress) {
			t.Errorf("%s: %+v", moves, p.Judgement)
		}
	}
	if r := must(tr.Reveal(Attempt{ProblemRef: first}, search)); len(r.Steps) != 3 || r.Progress.States[0] != Waiting {
		t.Errorf("the answer is %+v", r)
	}
}

func TestMatingProblemsCanBeUploaded(t *testing.T) {
	tr := open(t, t.TempDir(), new(time.Now()))
	const mate = "(;GM[Minishogi]SFEN[4k/5/4P/5/5 b G 1])"
	added := must(tr.Upload(Destination{}, extractedSet, strings.NewReader(mate+quietGame)))
	shown := must(tr.Open(ProblemRef{Set: added.Set, Number: 1}))
	if added.Added != 1 || added.Failed != 1 || shown.Goal != "mate" || shown.Progress.Set.Drawn {
		t.Errorf("%+v\n%+v", added, shown)
	}
}
