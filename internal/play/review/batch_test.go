package review

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/disk"
	"github.com/kishi/kishi/internal/system/job"
	"github.com/kishi/kishi/internal/wudao/wudaogame"
)

var reader = record.Reader{Games: []game.Game{gogame.Game{}, shogigame.Game{}, wudaogame.Game{}}}

// watched is an engine that calls a function before each search.
type watched struct {
	game.Engine
	before func() error
}

func (e watched) Search(
	ctx context.Context, s game.State, limits game.Limits, _ func(game.Analysis),
) (game.Analysis, error) {
	if err := e.before(); err != nil {
		return game.Analysis{}, err
	}
	return e.Engine.Search(ctx, s, limits, nil)
}

// bench runs batches in a folder of its own.
type bench struct {
	*testing.T
	searches int
	onSearch func() error
	results  []Result
	failures []error
}

func newBench(t *testing.T, files map[string]string) *bench {
	t.Chdir(t.TempDir())
	b := &bench{T: t, onSearch: func() error { return nil }}
	for name, text := range files {
		b.put(name, text)
	}
	return b
}

func (b *bench) put(name, text string) {
	if err := disk.WriteFile(name, []byte(text)); err != nil {
		b.Fatal(err)
	}
}

func (b *bench) try(ctx context.Context, dir string, paths ...string) error {
	b.searches = 0
	b.results = nil
	b.failures = nil
	return Batch{
		Reader: reader, Dir: dir,
		Reviewer: func(g game.Game) (Reviewer, error) {
			count := func() error {
				b.searches++
				return b.onSearch()
			}
			return Reviewer{Engine: watched{newEngine(g), count}, Limits: game.Limits{Nodes: 20}, Name: "test"}, nil
		},
		Done:   func(r Result) { b.results = append(b.results, r) },
		Failed: func(err error) { b.failures = append(b.failures, err) },
	}.Run(ctx, paths...)
}

// run checks which files a batch writes.
func (b *bench) run(want, dir string, paths ...string) {
	b.Helper()
	err := b.try(b.Context(), dir, paths...)
	var outputs []string
	for _, r := range b.results {
		outputs = append(outputs, filepath.ToSlash(r.Output))
	}
	if got := strings.Join(outputs, " "); err != nil || got != want {
		b.Fatalf("reviewing %v wrote %q, want %q; %v %v", paths, got, want, err, b.failures)
	}
}

// files returns the content of each record in the bench's folder.
func (b *bench) files() map[string]string {
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && !strings.Contains(name, cacheDir) {
			var data []byte
			data, err = os.ReadFile(name)
			files[name] = string(data)
		}
		return err
	})
	if err != nil {
		b.Fatal(err)
	}
	return files
}

const (
	oneGame   = "(;SZ[5];B[cc];W[bb];B[bc];W[cb];B[db];W[dc])"
	otherGame = "(;SZ[5];B[bb];W[cc])"
)

func TestInputsOfOneNameGetAFileEach(t *testing.T) {
	b := newBench(t, map[string]string{"a/x.sgf": oneGame, "b/x.sgf": otherGame, "c/X.sgf": oneGame})
	b.run("out/x.sgf out/x-2.sgf", "out", "a", "b", "a/x.sgf")
	b.run("out/X-3.sgf", "out", "c")
	before := b.files()
	b.run("out/x-2.sgf out/x.sgf", "out", "b", "a")
	if b.searches > 0 || !maps.Equal(before, b.files()) {
		t.Errorf("a repeat made %d searches and left %v", b.searches, b.files())
	}
}

func TestMistakesAreClassifiedOnce(t *testing.T) {
	b := newBench(t, map[string]string{"x.sgf": "(;SZ[5];B[aa];W[cc];B[ee];W[bb])"})
	b.run("out/x.sgf", "out", "x.sgf")
	kind := b.results[0].Details[0].Kind
	stored, _ := filepath.Glob(filepath.Join("out", cacheDir, kindsEntry+"-*"))
	if kind == "" || len(stored) != 1 {
		t.Fatalf("the corner point is of kind %q, and the cache has %v", kind, stored)
	}

	b.put(stored[0], `{"version": 1, "value": {"1": "remembered"}}`)
	b.run("out/x.sgf", "out", "x.sgf")
	if kind := b.results[0].Details[0].Kind; kind != "remembered" {
		t.Errorf("it was classified again, as %q", kind)
	}
}

func TestOnlyItsOwnUntouchedFilesAreReplaced(t *testing.T) {
	b := newBench(t, map[string]string{"x.sgf": oneGame})
	b.run("x-2.sgf", ".", ".")
	b.run("x-2.sgf", ".", ".") // its output is no new input

	b.put("x.sgf", otherGame)
	b.run("x-2.sgf", ".", "x.sgf")
	if b.searches == 0 || b.files()["x.sgf"] != otherGame {
		t.Fatalf("after the input changed: %v", b.files())
	}
	b.run("x-3.sgf x-2-2.sgf", ".", "x.sgf", "x-2.sgf") // named as an input

	b.put("x-2.sgf", "edited")
	b.put("x-3.sgf", "edited")
	b.run("x-4.sgf", ".", "x.sgf")
	if b.files()["x-2.sgf"] != "edited" || b.files()["x-3.sgf"] != "edited" {
		t.Errorf("edits were lost: %v", b.files())
	}
}

func TestNothingIsWrittenOutsideTheFolder(t *testing.T) {
	var archive bytes.Buffer
	zipper := zip.NewWriter(&archive)
	names := []string{"../../up.sgf", "/root.sgf", "link/x.sgf", "victim.sgf", `C:\nul.sgf`, "twice.sgf", "twice.sgf"}
	for i, name := range names {
		w, err := zipper.Create(name)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := w.Write([]byte(otherGame + strings.Repeat("\n", i))); err != nil {
			t.Fatal(err)
		}
	}
	if err := zipper.Close(); err != nil {
		t.Fatal(err)
	}
	b := newBench(t, map[string]string{"in.zip": archive.String(), "elsewhere/victim.sgf": "mine", "out/keep": ""})
	err := errors.Join(os.Symlink("../elsewhere", "out/link"), os.Symlink("../elsewhere/victim.sgf", "out/victim.sgf"))
	if err != nil {
		t.Skip("there are no symbolic links:", err)
	}
	const want = "out/up.sgf out/root.sgf out/link_/x.sgf out/victim-2.sgf out/C_/_nul.sgf out/twice.sgf out/twice-2.sgf"
	b.run(want, "out", "in.zip")
	if files := b.files(); len(files) != 10 || files["elsewhere/victim.sgf"] != "mine" {
		t.Errorf("there are now %v", slices.Sorted(maps.Keys(files)))
	}
}

func TestAnyNameBecomesALocalOne(t *testing.T) {
	awkward := []string{"..", "/", `\`, ".", " ", "con", "C:", "\xff", cacheDir, strings.Repeat("棋", 99)}
	pieces := rapid.OneOf(rapid.String(), rapid.SampledFrom(awkward))
	rapid.Check(t, func(t *rapid.T) {
		name := safeName(strings.Join(rapid.SliceOf(pieces).Draw(t, "name"), ""))
		unfit := func(part string) bool { return len(part) > maxNameBytes+1 || strings.HasPrefix(part, ".") }
		if _, err := filepath.Localize(name); err != nil || slices.ContainsFunc(strings.Split(name, "/"), unfit) {
			t.Fatalf("%q: %v", name, err)
		}
	})
}

// The last move of each game is a poor one, so that the last search is for it.
func TestAnInterruptedBatchResumesInMidGame(t *testing.T) {
	for name, text := range map[string]string{
		"by points":      "(;SZ[9];B[ee];W[cc];B[gc];W[cg];B[gg];W[aa])",
		"with hindsight": "(;GM[Wudao];B[c3];W[b2];B[d4];W[b4];B[d2];W[a1])",
	} {
		t.Run(name, func(t *testing.T) { testResuming(t, text) })
	}
}

func testResuming(t *testing.T, text string) {
	b := newBench(t, map[string]string{"x.sgf": text})
	b.run("whole/x.sgf", "whole", "x.sgf")
	all, want := b.searches, b.results[0]

	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	b.onSearch = func() error {
		if b.searches == all {
			stop()
		}
		return nil
	}
	if err := b.try(ctx, "out", "x.sgf"); !errors.Is(err, job.ErrInterrupted) || len(b.files()) != 2 {
		t.Fatalf("%v, with %v", err, b.files())
	}
	b.run("out/x.sgf", "out", "x.sgf")
	got := b.results[0].Moves
	worst := want.Mistakes[0] // which was judged before the interruption
	if b.searches > all-len(got) || len(got) != 6 || !reflect.DeepEqual(got[worst], want.Moves[worst]) {
		t.Errorf("%d searches of %d gave %+v", b.searches, all, got)
	}
}

func TestFaultsOfRecordsAreReportedAndPassed(t *testing.T) {
	b := newBench(t, map[string]string{
		"in/broken.sgf":     "(;SZ[99];B[aa])",
		"in/collection.sgf": oneGame + "(;GM[2])" + otherGame,
		"in/odd.sgf":        "(;SZ[5]AB[aa];W[cc];B[cc];W[];AB[ee]AE[aa];W[aa];W[bb])",
	})
	b.run("out/collection.sgf out/collection.sgf out/odd.sgf", "out", "in", "absent.sgf")
	odd, numbers := b.results[2], []int{}
	for _, v := range odd.Moves {
		numbers = append(numbers, v.Number)
	}
	warned := len(odd.Warnings) == 1 && strings.Contains(odd.Warnings[0], "move 2")
	if len(b.failures) != 3 || !slices.Equal(numbers, []int{1, 3, 4, 5}) || !warned {
		t.Errorf("failures %v, moves %v, warnings %q", b.failures, numbers, odd.Warnings)
	}
	if text := b.files()["out/collection.sgf"]; strings.Count(text, "By test") != 2 {
		t.Errorf("the collection became %s", text)
	}
}

func TestAnEngineThatKeepsFailingEndsTheBatch(t *testing.T) {
	b := newBench(t, map[string]string{"x.sgf": strings.Repeat(oneGame, 5)})
	b.onSearch = func() error { return errors.New("crashed") }
	if err := b.try(t.Context(), "out", "x.sgf"); err == nil || len(b.failures) != maxFailures || len(b.files()) != 1 {
		t.Errorf("%v, after %v", err, b.failures)
	}
}

func TestALongCollectionIsWrittenInParts(t *testing.T) {
	if testing.Short() {
		t.Skip("it annotates 100,000 moves")
	}
	const game, nodes = "(;GM[1]SZ[5];B[aa];W[bb];B[cc];W[dd];B[ee];W[ab];B[bc];W[cd];B[de])", 10
	b := newBench(t, map[string]string{"all.sgf": strings.Repeat(game, movesPerPart/nodes+1)})
	if err := b.try(t.Context(), "out", "all.sgf"); err != nil || len(b.failures) > 0 {
		t.Fatal(err, b.failures)
	}
	games := map[string]int{}
	for _, r := range b.results {
		games[filepath.Base(r.Output)]++
	}
	if want := map[string]int{"all.sgf": movesPerPart / nodes, "all-2.sgf": 1}; !maps.Equal(games, want) {
		t.Errorf("got %v, want %v", games, want)
	}
}
