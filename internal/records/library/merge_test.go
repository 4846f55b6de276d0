package library_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/records/library"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/tools/librarytest"
)

// texts returns the SGF of each game of a library.
func texts(l *library.Library) (all []string) {
	must(0, l.Records(library.Filter{}, func(k library.Entry) error {
		all = append(all, k.SGF())
		return nil
	}))
	return all
}

func TestARepeatLosesNothing(t *testing.T) {
	for name, c := range map[string]struct {
		first, repeat string
		want          string // the one record, or "" if each stays as it came
		merged        int
	}{
		"notes": {
			"(;FF[4];B[pd];W[dc];B[qp])", "(;FF[4]C[Hi];B[pd]TE[1](;W[dc]TR[pd];B[qp]C[Good])(;W[dd]C[Or this];B[aa]))",
			"(;FF[4]C[Hi];B[pd]TE[1](;W[dc]TR[pd];B[qp]C[Good])(;W[dd]C[Or this];B[aa]))", 1,
		},
		"two commentaries": {
			"(;FF[4];B[pd]C[not good]TR[aa]N[One](;W[dc])(;W[dd];B[aa]))",
			"(;FF[4];B[pd]C[good]TR[aa][bb]N[Two](;W[dc])(;W[ee])(;W[dd];B[bb]))",
			"(;FF[4];B[pd]C[not good\ngood\nTwo]N[One]TR[aa][bb](;W[dc])(;W[dd](;B[aa])(;B[bb]))(;W[ee]))", 1,
		},
		"a longer comment": {"(;FF[4];B[pd]C[One])", "(;FF[4];B[pd]C[One\nTwo])", "(;FF[4];B[pd]C[One\nTwo])", 1},
		"nothing new": {
			"(;FF[4];B[pd]C[One]BL[9](;W[dc])(;W[dd]))", "(;FF[4];B[pd]BL[8];W[dc])",
			"(;FF[4];B[pd]C[One]BL[9](;W[dc])(;W[dd]))", 0,
		},
		"after the end": {"(;FF[4];B[pd])", "(;FF[4];B[pd];W[];C[The end])", "(;FF[4];B[pd];W[];C[The end])", 1},
		"twins": {
			"(;FF[4];B[pd](;W[dc])(;W[dd];B[aa])(;W[dd];B[bb]))",
			"(;FF[4];B[pd](;W[dc])(;W[dd];B[aa])(;W[dd];B[bb]C[!]))",
			"(;FF[4];B[pd](;W[dc])(;W[dd];B[aa])(;W[dd];B[bb]C[!]))", 1,
		},
		"facts": {
			"(;FF[4]PB[Ann];B[pd];W[dc])", "(;PB[Anne]PW[Bo];B[dd];W[pc])",
			"(;FF[4]PB[Ann]GC[PB: Anne]PW[Bo];B[pd];W[dc])", 0,
		},
		"minishogi": {
			"(;GM[Minishogi];B[2e3d];W[4a3b])", "(;GM[Minishogi];B[2e3d]C[Usual](;W[4a3b])(;W[5a5b]))",
			"(;GM[Minishogi];B[2e3d]C[Usual](;W[4a3b])(;W[5a5b]))", 1,
		},
		"turned":           {"(;FF[4];B[pd];W[dc])", "(;FF[4];B[dd]C[D16 is a star point];W[pc])", "", 0},
		"turned Wudao":     {"(;GM[Wudao];B[a2])", "(;GM[Wudao](;B[e2])(;B[c3]))", "", 0},
		"a node between":   {"(;FF[4];B[pd];W[dc])", "(;FF[4];B[pd];C[Now White];W[dc])", "", 0},
		"turned, as noted": {"(;FF[4];B[pd]C[Hi];W[dc])", "(;FF[4];B[dd]C[Hi];W[pc])", "(;FF[4];B[pd]C[Hi];W[dc])", 0},
	} {
		want, wantCounts := []string{c.want}, library.Counts{Added: 1, Duplicates: 1, Merged: c.merged}
		if c.want == "" {
			want, wantCounts = []string{c.first, c.repeat}, library.Counts{Added: 2}
		}
		for i, text := range want {
			want[i] = librarytest.Read(t, text).SGF()
		}
		l := open(t, t.TempDir())
		counts := librarytest.Add(t, l, c.first, c.repeat)
		again := librarytest.Add(t, l, c.repeat, c.first)
		got := texts(l)
		if fmt.Sprint(got) != fmt.Sprint(want) || counts != wantCounts || again != (library.Counts{Duplicates: 2}) {
			t.Errorf("%s: %+v, then %+v, and the library has\n%s, not\n%s", name, counts, again, got, want)
		}
	}
}

func TestFactsFromARepeatAreListedAndSearched(t *testing.T) {
	l := open(t, t.TempDir())
	librarytest.Add(t, l, "(;FF[4];B[pd];W[dc])", "(;FF[4];B[qd])")
	query := must(l.Index("go").Position(must(librarytest.Games[0].Start(nil))))
	search := func() *library.Result {
		return must(l.Search(t.Context(), query, library.Scope{Filter: library.Filter{Game: "go", Black: "ann"}}))
	}
	search()
	librarytest.Add(t, l, "(;PB[Ann]DT[2001]RE[B+R];B[pd];W[dc])")
	if r := search(); r.Games != 1 || r.BlackWins+r.WhiteWins != 1 || len(r.Years) != 1 || r.Years[0].Year != 2001 {
		t.Errorf("%+v", r)
	}
}

func TestEveryCommentOfManyRepeatsIsKept(t *testing.T) {
	random, l := rand.New(rand.NewPCG(1, 1)), open(t, t.TempDir())
	var repeats, comments []string
	for range 40 {
		var comment strings.Builder // they come to more than one record takes in
		for range 400 {
			fmt.Fprintf(&comment, "%x", random.Uint64())
		}
		comments = append(comments, comment.String())
		line := []string{
			"(;FF[4];B[pd]C[%s];W[dc])",
			"(;FF[4];B[pd];W[dc]C[%s])",
			"(;FF[4];B[pd](;W[dc])(;W[aa]C[%s]))",
			"(;FF[4];B[dd]C[%s];W[pc])",
		}[random.IntN(4)]
		repeats = append(repeats, fmt.Sprintf(line, &comment))
	}
	librarytest.Add(t, l, repeats...)
	again := librarytest.Add(t, l, repeats...)
	all := strings.Join(texts(l), "")
	for i, comment := range comments {
		if n := strings.Count(all, comment); n != 1 || again.Added+again.Merged > 0 {
			t.Fatalf("comment %d is there %d times, after %+v", i, n, again)
		}
	}
}

func TestNotesOfAnOwnGameComeAndGoWithIt(t *testing.T) {
	l := open(t, t.TempDir())
	librarytest.Add(t, l, "(;FF[4];B[pd])")
	imported := texts(l)[0]
	load := func(int64) (*record.Record, error) { return librarytest.Read(t, "(;FF[4];B[pd]C[Mine])"), nil }
	must(0, l.SyncOwnGames(map[int64]int64{1: 0}, load))
	if got := texts(l); len(got) != 2 || got[0] != imported || !strings.Contains(got[1], "Mine") {
		t.Errorf("the library has %s", got)
	}
	must(0, l.SyncOwnGames(map[int64]int64{}, load))
	if got := texts(l); len(got) != 1 || got[0] != imported {
		t.Errorf("once the game is deleted, the library has %s", got)
	}
}

func TestARepeatTakesTheRanksOutOfKeptNames(t *testing.T) {
	l := open(t, t.TempDir())
	const parted = "(;FF[4]PB[Ann]PW[Bo]BR[1D]WR[3D];B[pd])"
	librarytest.Add(t, l, "(;FF[4]PB[Ann (1D)]PW[Bo 3D*];B[pd])", parted)
	if got, want := texts(l), librarytest.Read(t, parted).SGF(); len(got) != 1 || got[0] != want {
		t.Errorf("the library has %q, not %q", got, want)
	}
}
