package library_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/study/pattern"
	"github.com/kishi/kishi/internal/records/library"
	"github.com/kishi/kishi/internal/tools/librarytest"
)

func randomGames(n int) (texts []string) {
	random := rand.New(rand.NewPCG(5, 5))
	for range n {
		texts = append(texts, librarytest.RandomGo(random, 9, 9, 20, false))
	}
	return texts
}

// searchAll finds a stone, which every game has.
func searchAll(l *library.Library) *library.Result {
	options := pattern.Options{Swap: true, TopLeft: baduk.Pt(0, 0)}
	q := pattern.Search(must(pattern.Parse("X", pattern.Anywhere)), options)
	return must(l.Search(context.Background(), q, library.Scope{Filter: library.Filter{Game: "go"}, Limit: 5}))
}

func indexFiles(dir string) []string {
	return must(filepath.Glob(filepath.Join(dir, "library", "index", "*")))
}

const lots, inLot = 30, 50

// addInLots adds the same games every time, and calls done after each lot.
func addInLots(l *library.Library, done func()) error {
	texts := randomGames(lots * inLot)
	for i := range lots {
		files := librarytest.Files(texts[i*inLot:][:inLot]...)
		if _, err := l.Add(context.Background(), files, library.Import{}); err != nil {
			return err
		}
		done()
	}
	return nil
}

// TestMain lets the test binary be a process that imports.
func TestMain(m *testing.M) {
	if len(os.Args) != 3 || os.Args[1] != "add" {
		os.Exit(m.Run())
	}
	l := must(library.Open(os.Args[2], librarytest.Games, map[string]library.Index{"go": pattern.Index{}}))
	if err := addInLots(l, func() { fmt.Println("saved") }); err != nil {
		fmt.Println(err)
	}
}

// whole checks that the index and the list agree, and returns the number of games.
func whole(t *testing.T, dir string) int {
	t.Helper()
	l := open(t, dir)
	defer l.Close()
	r, listed := searchAll(l), must(l.List(library.Filter{}, 0, 0)).Games
	if r.Games != listed || r.Searched != listed {
		t.Fatalf("%d games are listed, %d searched and %d found", listed, r.Searched, r.Games)
	}
	return listed
}

func finish(t *testing.T, dir string) {
	t.Helper()
	l := open(t, dir)
	if err := addInLots(l, func() {}); err != nil || whole(t, dir) != lots*inLot || len(indexFiles(dir)) != 1 {
		t.Fatalf("resuming gave %d games in %v: %v", whole(t, dir), indexFiles(dir), err)
	}
}

func TestAKilledImportResumes(t *testing.T) {
	if testing.Short() {
		t.Skip("imports many times over")
	}
	dir := t.TempDir()
	for round := range 5 {
		child := exec.Command(must(os.Executable()), "add", dir)
		lines := bufio.NewScanner(must(child.StdoutPipe()))
		if err := child.Start(); err != nil {
			t.Fatal(err)
		}
		saved := 1 + 4*round
		for range saved {
			lines.Scan()
		}
		time.Sleep(time.Duration(round) * time.Millisecond)
		_, _ = child.Process.Kill(), child.Wait() // it may have ended by itself
		if games := whole(t, dir); games < saved*inLot {
			t.Fatalf("only %d games outlived the kill", games)
		}
	}
	finish(t, dir)
}

func TestAFullDiskLosesNothing(t *testing.T) {
	if runtime.GOOS == "windows" || testing.Short() {
		t.Skip("needs ulimit, and imports many times over")
	}
	// A limit on the size of files, in blocks of 512 bytes, stands in for the disk.
	dir, games := t.TempDir(), 0
	librarytest.Add(t, open(t, dir), randomGames(inLot)...)
	for _, blocks := range []string{"100", "900"} {
		const script = `ulimit -f "$0" && exec "$1" add "$2"`
		out, err := exec.Command("sh", "-c", script, blocks, must(os.Executable()), dir).CombinedOutput()
		if err != nil || !strings.Contains(string(out), "cannot be written") {
			t.Fatalf("%v: %s", err, out)
		}
		games = whole(t, dir)
		if games < max(1, strings.Count(string(out), "saved"))*inLot {
			t.Fatalf("%d games are left after %s", games, out)
		}
	}
	finish(t, dir)
}

func TestSearchingDuringImports(t *testing.T) {
	dir := t.TempDir()
	shared, other := open(t, dir), open(t, dir)
	var importers sync.WaitGroup
	var errs [2]error
	for i, l := range []*library.Library{shared, other} {
		seen := 0
		importers.Go(func() {
			// Each searches while the other writes, and must see whole lots.
			errs[i] = addInLots(l, func() {
				r := searchAll(shared)
				if r.Games != r.Searched || r.Games%inLot != 0 || r.Games < max(seen, inLot) || len(r.Matches) != 5 {
					t.Errorf("after %d games, a search found %d of %d", seen, r.Games, r.Searched)
				} else {
					seen = r.Games
				}
			})
		})
	}
	importers.Wait()
	if errors.Join(errs[:]...) != nil || whole(t, dir) != lots*inLot {
		t.Error(errs, whole(t, dir))
	}
}

func TestAnInterruptedImportKeepsWhatItCounted(t *testing.T) {
	if testing.Short() {
		t.Skip("needs more than one batch of games")
	}
	dir, texts := t.TempDir(), randomGames(12_000)
	ctx, stop := context.WithCancel(t.Context())
	stopAtFirstBatch := library.Import{Progress: func(library.Counts) { stop() }}
	counts, err := open(t, dir).Add(ctx, librarytest.Files(texts...), stopAtFirstBatch)
	stop()
	partial := counts.Added > 0 && counts.Added < len(texts)
	if !errors.Is(err, context.Canceled) || !partial || whole(t, dir) != counts.Added {
		t.Fatal(counts, err)
	}
	rest := librarytest.Add(t, open(t, dir), texts...)
	if rest.Duplicates != counts.Added || whole(t, dir) != len(texts) {
		t.Errorf("after %+v came %+v", counts, rest)
	}
}

// A reader on a full or read-only disk could not make SQLite's side files.
func TestReadingNeedsNoNewFile(t *testing.T) {
	dir := t.TempDir()
	l := open(t, dir)
	librarytest.Add(t, l, randomGames(5)...)
	l.Close()
	files := func() []string { return must(filepath.Glob(filepath.Join(dir, "library", "*"))) }
	before := files()
	searchAll(open(t, dir))
	if !slices.Equal(files(), before) {
		t.Errorf("a search turned %v into %v", before, files())
	}
}

func TestADamagedDatabaseIsNamed(t *testing.T) {
	dir := t.TempDir()
	l := open(t, dir)
	librarytest.Add(t, l, randomGames(5)...)
	l.Close()
	const firstPage = 16384
	path := filepath.Join(dir, "library", "library.db")
	data := must(os.ReadFile(path))
	clear(data[firstPage:])
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	l = open(t, dir)
	_, listing := l.List(library.Filter{}, 0, 1)
	_, _, exporting := l.Zip(library.Filter{})
	_, shelving := l.Shelves()
	for _, err := range []error{listing, exporting, shelving} {
		if !strings.Contains(fmt.Sprint(err), "library.db is damaged") {
			t.Error(err)
		}
	}
}
