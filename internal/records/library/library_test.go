package library_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/baduk/study/pattern"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/library"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/disk"
	"github.com/kishi/kishi/internal/tools/librarytest"
	"github.com/kishi/kishi/internal/tools/testenv"
)

func open(t testing.TB, dir string) *library.Library {
	return librarytest.Open(t, dir, pattern.Index{})
}

// must is for calls that the test does not expect to fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func ids(l *library.Library, f library.Filter) (list []int64) {
	for _, g := range must(l.List(f, 0, -1)).List {
		list = append(list, g.ID)
	}
	return list
}

func TestRepeatsAndBadFiles(t *testing.T) {
	l := open(t, t.TempDir())
	var warnings []string
	counts, err := l.Add(t.Context(), librarytest.Files(
		"(;PB[First];B[pd];W[dc];B[qp])",
		"(;PB[Turned];B[dd];W[cp];B[pc];W[])",
		"(;SZ[17];B[pd];W[dc];B[qp])",
		"not a game",
		"(;B[pd];W[dc];B[qp];AB[aa];W[bb])(;SZ[99])(;B[pd];W[dc];B[qp];AB[ab];W[bb])",
		"(;GM[Minishogi];B[2e3d])",
	), library.Import{Game: "go", Warn: func(err error) { warnings = append(warnings, err.Error()) }})
	if err != nil || counts != (library.Counts{Added: 4, Duplicates: 1, Failed: 3}) {
		t.Fatal(counts, err)
	}
	for i, want := range []string{"3.sgf: line 1", "4.sgf, game 2: line 1: SZ", "5.sgf: it is a record of Minishogi"} {
		if !strings.HasPrefix(warnings[i], want) {
			t.Errorf("warning %d is %q", i, warnings[i])
		}
	}
	if got := must(l.Record(1)).Info().Players[0]; got != "First" {
		t.Errorf("of two repeats, %s was kept", got)
	}
}

func TestFilters(t *testing.T) {
	l := open(t, t.TempDir())
	librarytest.Add(t, l,
		"(;PB[Lee Sedol]PW[AlphaGo]EV[100% Challenge]DT[2016-03-13]RE[B+R];B[aa])",
		"(;PB[Gō Seigen]PW[木谷 實]DT[1934-03-07,08]RE[Jigo];B[ab])",
		"(;SZ[9]PB[ALPHAGO]PW[Lee Sedol]DT[2016年12月]RE[W+R];B[ac])",
		"(;B[ad])",
		"(;SZ[13]PB[Lee Chang-ho]PW[O’Neill, Pat]DT[1900]RE[W+R];B[ae])",
		"(;SZ[13]PB[Lee Changho]PW[Ho Lee]DT[1900]RE[W+R];B[af])")
	for want, filters := range map[string][]library.Filter{
		"[3 1 2 6 5 4]": {{}, {Game: "go"}, {Players: []string{" "}}},
		"[3 1]":         {{Players: []string{"sedol", "Alpha Go"}}, {From: "2016"}, {From: "1934-04", To: "2016"}},
		"[1]": {
			{Black: "lee s"}, {Event: "%"}, {Winner: "black"},
			{From: "2016-03", To: "2016-03"}, {From: "2016年3月13日", To: "20160313"},
		},
		"[2]": {
			{Black: "go seigen"}, {White: "木谷實"}, {Winner: "draw"},
			{From: "1901", To: "1934-03-07"}, {Black: "Seigen Go"},
		},
		"[6 5]": {
			{Black: "Lee Chang-ho"}, {Players: []string{"Changho Lee"}},
			{Black: "Lee, Chang Ho"}, {Black: "Chang Ho Lee"},
		},
		"[5]": {{White: "Pat O'Neill"}, {Players: []string{"oneill", "chang-ho lee"}}},
		"[3]": {{Size: "9"}, {Size: "9x9"}},
		"[4]": {{Winner: "unknown"}, {IDs: []int64{4, 9}}},
		"[]": {
			{Game: "wudao"}, {Black: "Lee Ho"}, {Event: "' OR 1=1 --"},
			{IDs: []int64{}}, {Players: []string{"Lee", "Lee Sedol"}},
		},
	} {
		for _, f := range filters {
			if got := fmt.Sprint(ids(l, f)); got != want {
				t.Errorf("%+v picks %s, not %s", f, got, want)
			}
		}
	}
	for _, f := range []library.Filter{
		{From: "May"}, {To: "16"}, {From: "2016-13"}, {To: "03/09/2016"},
		{To: "2016-02-45"}, {To: "May 2016"}, {From: "1990-2000"}, {To: "20161301"},
		{Winner: "won"}, {Size: "9y"}, {Players: []string{"a", "b", "c"}},
	} {
		if _, err := l.List(f, 0, 1); err == nil {
			t.Errorf("%+v was taken", f)
		}
	}
	for text, want := range map[string]int{
		"20161229":       20161229,
		"２０１８年２月２日":      20180202,
		"2016/1/9 10:30": 20160109,
		"Published 1950": 19500000,
		"1987-1988":      19870000,
		"12345":          0,
	} {
		if got := library.Day(text); got != want {
			t.Errorf("%q is day %d, not %d", text, got, want)
		}
	}
}

func TestRecordsComeBackWhole(t *testing.T) {
	for name, folder := range map[string]func(*testing.T) string{
		"ours":     func(*testing.T) string { return "../record/testdata/files" },
		"the wild": func(t *testing.T) string { return testenv.Shared(t, "data/go/sgf-in-the-wild") },
	} {
		t.Run(name, func(t *testing.T) {
			reader, l := record.Reader{Games: librarytest.Games}, open(t, t.TempDir())
			texts := func(path string) (all []string) {
				for found, err := range reader.Walk(nil, path) {
					if err == nil {
						all = append(all, found.SGF())
					}
				}
				return all
			}
			given := texts(folder(t))
			counts := must(l.Add(t.Context(), reader.Walker(nil).Files(folder(t)), library.Import{}))
			if counts.Added == 0 || counts.Added+counts.Duplicates != len(given) {
				t.Fatalf("%+v of %d", counts, len(given))
			}
			for _, name := range []string{"all.zip", "all.sgf", "all"} {
				path := filepath.Join(t.TempDir(), name)
				done, err := l.Export(library.Filter{}, new(disk.Outputs), path)
				games, back := done.Games, texts(path)
				if err != nil || games != counts.Added || len(back) != games {
					t.Fatalf("%s: %d and %d games, %v", name, games, len(back), err)
				}
				for _, text := range back {
					// A repeat that names its players otherwise is noted in the game's comment.
					if !slices.Contains(given, text) && !(counts.Duplicates > 0 && strings.Contains(text, "GC[")) {
						t.Errorf("%s has a game that was not given:\n%.400s", name, text)
					}
				}
			}
		})
	}
}

// searchPosition searches the library of a game for a whole position.
func searchPosition(t *testing.T, l *library.Library, g game.Game, s game.State, limit int) *library.Result {
	scope := library.Scope{Filter: library.Filter{Game: g.Info().Name}, Limit: limit}
	return must(l.Search(t.Context(), must(library.Positions{}.Position(s)), scope))
}

func TestPositionsEqualBruteForce(t *testing.T) {
	for _, g := range librarytest.Games[1:] {
		random, l := rand.New(rand.NewPCG(1, 1)), open(t, t.TempDir())
		var texts []string
		for range 200 {
			s := must(g.Start(nil))
			for n := 1 + random.IntN(12); n > 0 && len(s.Legal()) > 0; n-- {
				legal := s.Legal()
				_ = s.Play(legal[random.IntN(1+random.IntN(len(legal)))])
			}
			texts = append(texts, record.FromState(g, s).SGF())
		}
		librarytest.Add(t, l, texts...)
		// Two positions are one if a symmetry maps the first to the second.
		var games [][]game.State
		_ = l.Records(library.Filter{}, func(k library.Entry) error {
			var states []game.State
			for n := range k.Length() + 1 {
				states = append(states, must(k.StateAfter(n)))
			}
			games = append(games, states)
			return nil
		})
		plain := func(s game.State) string { return s.(game.SymmetricState).TransformedPosition(0) }
		for _, states := range games[:30] {
			s := states[random.IntN(min(len(states), 4))]
			var images []string
			for symmetry := range s.(game.SymmetricState).Symmetries() {
				images = append(images, s.(game.SymmetricState).TransformedPosition(symmetry))
			}
			isImage := func(s game.State) bool { return slices.Contains(images, plain(s)) }
			want, continued := 0, 0
			for _, other := range games {
				if at := slices.IndexFunc(other, isImage); at >= 0 {
					want++
					continued += min(len(other)-1-at, 1)
				}
			}
			r := searchPosition(t, l, g, s, 3)
			for _, c := range r.Continuations {
				continued -= c.Count
			}
			first := r.Matches[0]
			there := must(must(l.Record(first.ID)).StateAfter(first.Move))
			if r.Games != want || continued != 0 || !isImage(there) {
				t.Fatalf("%s: want %d games, got %+v", s.Position(), want, r)
			}
		}
	}
}

func TestPositionsMeetByTranspositionAndSymmetry(t *testing.T) {
	l := open(t, t.TempDir())
	played := func(g game.Game, moves string) game.State {
		s := must(g.Start(nil))
		if err := game.PlayAll(s, strings.Fields(moves)); err != nil {
			t.Fatal(err)
		}
		return s
	}
	for i, c := range []struct {
		games          []string
		added          int
		position, want string
	}{
		{[]string{"2e3d 4a3b 3e4d 3a2b 1e2e", "1e1d 4a3b"}, 2, "4e4d 2a2b 4d4e 2b2a 1e1d", "4a3b 1"},
		{[]string{"b2 c3 b3", "d4 c3 d3", "d2 c3 c2 a1", "b4 c3 e1"}, 3, "b2 c3", "b3 2 e5 1"},
	} {
		g, added := librarytest.Games[i+1], 0
		for _, moves := range c.games {
			added += librarytest.Add(t, l, record.FromState(g, played(g, moves)).SGF()).Added
		}
		r := searchPosition(t, l, g, played(g, c.position), 0)
		var got []string
		for _, c := range r.Continuations {
			got = append(got, slices.Min(append(c.Also, c.Move)), fmt.Sprint(c.Count))
		}
		if added != c.added || strings.Join(got, " ") != c.want {
			t.Errorf("%s: %d added, and after %s came %v", g.Info().Name, added, c.position, got)
		}
	}
}

func TestPositionsAfterSetupAndBeforeAFault(t *testing.T) {
	l, wudao := open(t, t.TempDir()), librarytest.Games[2]
	counts := librarytest.Add(t, l,
		"(;GM[Wudao]AB[a1]PL[W])",
		"(;GM[Wudao]AB[b2]PL[W];C[then];W[c3];B[far too long];W[e5])",
		"(;GM[Wudao];W[c3])")
	if counts.Added != 3 {
		t.Fatal(counts)
	}
	counts = librarytest.Add(t, l,
		"(;GM[Wudao];B[a2];W[a2];B[b1])",
		"(;GM[Wudao];B[a2];W[a2];B[b2])",
		"(;GM[Wudao];B[a2];W[a2];B[b2]C[again])")
	if counts.Added != 2 {
		t.Errorf("of two games that differ after an illegal move, and a repeat: %+v", counts)
	}
	for position, want := range map[string]library.Place{
		"...../...../...../...../x.... o": {},
		"...../...x./..o../...../..... x": {Move: 1, Node: 2},
		"...../...../...../...../..... o": {},
	} {
		r := searchPosition(t, l, wudao, must(wudao.Start(game.Setup{"position": position})), 9)
		if r.Games != 1 || !reflect.DeepEqual(r.Matches[0].Place, want) {
			t.Errorf("%s: %+v", position, r)
		}
	}
}

func TestOwnGamesAreFollowed(t *testing.T) {
	l := open(t, t.TempDir())
	own := map[int64]string{1: "(;PB[one];B[aa])", 2: "(;PB[two];B[aa])", 3: "(;PB[three];B[bb])"}
	follow := func(revisions map[int64]int64, want ...string) {
		t.Helper()
		err := l.SyncOwnGames(revisions, func(id int64) (*record.Record, error) {
			return librarytest.Read(t, own[id]), nil
		})
		var got []string
		for _, g := range must(l.List(library.Filter{}, 0, -1)).List {
			got = append(got, g.Black)
		}
		slices.Sort(got)
		if err != nil || !reflect.DeepEqual(got, want) || searchAll(l).Searched != len(want) {
			t.Fatalf("got %v, %v; want %v", got, err, want)
		}
	}
	follow(map[int64]int64{1: 0, 2: 0, 3: 0}, "one", "three")
	if must(l.Imported("go", library.Board{Width: 19, Height: 19})) {
		t.Error("own games count as imported")
	}
	own[3] = "(;PB[renamed];B[bb])"
	follow(map[int64]int64{2: 0, 3: 1}, "renamed", "two")
	must(l.Remove(library.Filter{Black: "two"}))
	follow(map[int64]int64{2: 0, 3: 1}, "renamed")
	// A game that is added on purpose outlives the person's own copy.
	librarytest.Add(t, l, own[3])
	follow(map[int64]int64{2: 0}, "renamed")
}

func TestALostIndexIsMadeAgain(t *testing.T) {
	dir := t.TempDir()
	l := open(t, dir)
	librarytest.Add(t, l, randomGames(100)...)
	want := searchAll(l)
	l.Close()
	for name, harm := range map[string]func(string) error{
		"deleted": func(path string) error { return os.RemoveAll(filepath.Dir(path)) },
		"cut":     func(path string) error { return os.Truncate(path, 0) },
		"changed": func(path string) error {
			data := must(os.ReadFile(path))
			data[len(data)/2]++
			return os.WriteFile(path, data, 0o600)
		},
	} {
		if err := harm(indexFiles(dir)[0]); err != nil {
			t.Fatal(err)
		}
		l := open(t, dir)
		if got := searchAll(l); !reflect.DeepEqual(got, want) {
			t.Errorf("with its index %s, the library finds %d hits, not %d", name, got.Hits, want.Hits)
		}
		l.Close()
	}
	l = open(t, dir)
	searchAll(l)
	// Windows refuses to cut a file that is mapped.
	if os.Truncate(indexFiles(dir)[0], 0) == nil && !reflect.DeepEqual(searchAll(l), want) {
		t.Error("an index that was cut while in use was not made again")
	}
	before := indexFiles(dir)
	err := l.Rebuild(t.Context(), "go", func(int) {})
	if err != nil || slices.Equal(before, indexFiles(dir)) || !reflect.DeepEqual(searchAll(l), want) {
		t.Errorf("rebuilding failed: %v", err)
	}
	if removed := must(l.Remove(library.Filter{})); removed != 100 || len(indexFiles(dir)) > 0 {
		t.Errorf("%d were removed, which left %v", removed, indexFiles(dir))
	}
}
