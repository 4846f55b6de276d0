package problems

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/study/tsumego"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/minishogi/tsume"
	"github.com/kishi/kishi/internal/play/problem"
	"github.com/kishi/kishi/internal/system/store"
)

// three is solved at B9 alone.
const three = "(;SZ[9]AB[da][ab][bb][cb][db]AW[ea][eb][ac][bc][cc][dc][ec];B[ba]C[Correct])"

var kinds = map[string]problem.Kind{
	"go":        tsumego.Kind,
	"minishogi": {Read: problem.ReadProved, Graded: tsume.BuiltIn},
	"wudao":     {Read: problem.ReadProved},
}

func search(work func(context.Context, game.EngineOptions)) error {
	work(context.Background(), game.EngineOptions{Threads: 1, MemoryMB: 2})
	return nil
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t *testing.T, dir string, now *time.Time) *Service {
	db := must(store.Open(dir))
	t.Cleanup(func() { db.Close() })
	tr := New(db, []game.Game{gogame.Game{}, shogigame.Game{}}, kinds)
	tr.now = func() time.Time { return *now }
	return tr
}

func TestAFailedProblemComesBackAtGrowingIntervals(t *testing.T) {
	dir, now := t.TempDir(), time.Unix(1e9, 0)
	tr := open(t, dir, &now)
	set := must(tr.Upload(Destination{}, "two.sgf", strings.NewReader(three+three))).Set
	first := ProblemRef{Set: set, Number: 1}
	play := func(move string, again bool) Progress {
		return must(tr.Play(Attempt{first, []string{move}, again}, search)).Progress
	}
	second := ProblemRef{Set: set, Number: 2}
	if p := play("A9", false); p.States[0] != Waiting || *p.Next != second || p.NextDue != nil {
		t.Fatalf("after a failure: %+v", p)
	}
	if p := play("B9", false); p.States[0] != Waiting {
		t.Fatalf("solved at once: %+v", p)
	}
	tr.db.Close()
	tr = open(t, dir, &now)
	waits := []time.Duration{10 * time.Minute, 24 * time.Hour, 72 * time.Hour, 168 * time.Hour, 504 * time.Hour}
	for _, wait := range waits {
		now = now.Add(wait - time.Second)
		early := must(tr.Overview()).Due
		now = now.Add(time.Second)
		if due := must(tr.Overview()).Due; early != nil || due == nil || *due != first {
			t.Fatalf("around %v, due are %v and %v", wait, early, due)
		}
		if next := must(tr.Open(ProblemRef{Set: set, Number: 2})).Progress.Next; next == nil || *next != first {
			t.Fatalf("next is %v", next)
		}
		passed := play("B9", false)
		if seen := must(tr.Reveal(Attempt{ProblemRef: first}, search)).Progress; seen.Wait != passed.Wait {
			t.Fatalf("the answer changed the wait from %d to %d ms", passed.Wait, seen.Wait)
		}
	}
	if p := play("A9", true); p.States[0] != Solved {
		t.Errorf("after the last review, and a try that does not count: %+v", p)
	}
	for number, want := range map[int]State{1: Solved, 2: Waiting} {
		r := must(tr.Reveal(Attempt{ProblemRef: ProblemRef{Set: set, Number: number}}, search))
		if r.Steps[0].Move != "B9" || r.Progress.States[number-1] != want {
			t.Errorf("after seeing answer %d: %+v", number, r)
		}
	}
	err := tr.Delete(set)
	if err != nil || len(must(tr.db.Practice())) != 0 || len(must(tr.Overview()).Sets) != len(tr.builtIn) {
		t.Errorf("something outlived its set: %v", err)
	}
}

func TestArchivesAreOrderedAndBadFilesNamed(t *testing.T) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	files := map[string]string{
		"p10.sgf":  three,
		"p2.sgf":   three,
		"game.sgf": "(;SZ[9];B[ee];W[cc])",
		"bad.sgf":  "words",
	}
	for name, text := range files {
		must(must(w.Create("book/" + name)).Write([]byte(text)))
	}
	w.Close()
	tr := open(t, t.TempDir(), new(time.Now()))
	added := must(tr.Upload(Destination{}, "it's; a book.zip", &archive))
	complaints := strings.Join(added.Errors, "")
	if added.Added != 2 || added.Failed != 2 || !strings.Contains(complaints, "game.sgf: it is not a problem") {
		t.Errorf("%+v", added)
	}
	must(tr.Upload(Destination{Set: added.Set}, "last.sgf", strings.NewReader(three)))
	for i, want := range []string{"p2", "p10", "last"} {
		shown := must(tr.Open(ProblemRef{Set: added.Set, Number: i + 1}))
		if shown.Name != want || shown.Progress.Set.Name != "it's; a book" {
			t.Errorf("problem %d is %q of %q", i+1, shown.Name, shown.Progress.Set.Name)
		}
	}
}

func TestUserErrors(t *testing.T) {
	tr := open(t, t.TempDir(), new(time.Now()))
	own := ProblemRef{Set: must(tr.Upload(Destination{}, "", strings.NewReader(three))).Set, Number: 1}
	second := func(_ any, err error) error { return err }
	for i, c := range []struct {
		err error
		key string
	}{
		{second(tr.Open(ProblemRef{Set: "go-1", Number: 0})), "trainer.missing"},
		{second(tr.Open(ProblemRef{Set: own.Set, Number: 2})), "trainer.missing"},
		{second(tr.Open(ProblemRef{Set: "go-9", Number: 1})), "trainer.missing"},
		{tr.Delete("go-1"), "trainer.missing"},
		{tr.Delete("77"), "trainer.missing"},
		{second(tr.Upload(Destination{Set: "77"}, "", strings.NewReader(three))), "trainer.missing"},
		{second(tr.Upload(Destination{}, "", strings.NewReader(""))), "trainer.unreadable"},
		{second(tr.Play(Attempt{ProblemRef: own, Moves: []string{"A8"}}, search)), "illegal.occupied"},
		{second(tr.Play(Attempt{ProblemRef: own}, search)), ""},
		{second(tr.Play(Attempt{ProblemRef: own, Moves: []string{"A8", "Z99", "B9"}}, search)), ""},
	} {
		userErr, _ := errors.AsType[*opengame.UserError](c.err)
		hasKey := c.key == "" || userErr != nil && userErr.Key == c.key
		if c.err == nil || !hasKey {
			t.Errorf("case %d gives %v, want %q", i, c.err, c.key)
		}
	}
	if len(must(tr.db.Practice())) != 0 {
		t.Error("a refused move was counted")
	}
}
