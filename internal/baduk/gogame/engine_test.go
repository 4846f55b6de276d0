package gogame

import (
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/baduk/engine/influence"
	"github.com/kishi/kishi/internal/baduk/engine/patternbook"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/gametest"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/job"
	"github.com/kishi/kishi/internal/tools/testenv"
)

func mineBook(t testing.TB, text string) *patternbook.Book {
	var m patternbook.Miner
	records := record.Reader{Games: []game.Game{Game{}}}.Walk(strings.NewReader(text), "-")
	skipped := &corpus.Skipped{Warn: func(err error) { t.Fatal(err) }}
	for g := range corpus.Distinct(records, skipped) {
		m.Add(g)
	}
	return m.Book(1)
}

var nine = game.Setup{"size": "9"}

func TestBookFirstThenSearch(t *testing.T) {
	g := Custom{Book: mineBook(t, "(;SZ[9];B[bg];W[ai])"), BookUse: BookByFrequency}
	a := gametest.Search(t, g, gametest.Start(t, g, nine, "H7"), game.Limits{Nodes: 50})
	if a.Best != "J9" && a.Best != "J5" || a.Nodes != 0 {
		t.Errorf("the book has the odd reply J9, and the engine chose %+v", a)
	}
	for moves, only := range map[string][]string{"E5": nil, "H7": {"C3"}} {
		s := gametest.Start(t, g, nine, moves)
		if a := gametest.Search(t, g, s, game.Limits{Nodes: 50, Only: only}); a.Nodes != 50 {
			t.Errorf("after %s the engine must search, and chose %+v", moves, a)
		}
	}
}

func TestBookAsPrior(t *testing.T) {
	b := mineBook(t, "(;SZ[9];B[ee];W[eg])")
	odds := func(use BookUse, last, reply string) float64 {
		g := Custom{Book: b, BookUse: use}
		limits := game.Limits{Nodes: 40, Lines: 2, Only: []string{reply, "E6"}}
		a := gametest.Search(t, g, gametest.Start(t, g, nine, last), limits)
		i := slices.IndexFunc(a.Candidates, func(c game.Candidate) bool { return c.Move == reply })
		prior := a.Candidates[i].Prior
		return prior / (1 - prior)
	}
	if with, without := odds(BookAsPrior, "E3", "G3"), odds(BookOff, "E3", "G3"); with < 1.1*without {
		t.Errorf("the odds on the book's jump are %g with it and %g without", with, without)
	}
	if with, without := odds(BookAsPrior, "E3", "E1"), odds(BookOff, "E3", "E1"); with != without {
		t.Errorf("the odds on the same jump to the edge are %g with the book and %g without", with, without)
	}
}

func TestRegionConfinesBothSearches(t *testing.T) {
	for threshold, confined := range map[int]bool{0: true, 80: true, 81: false} {
		g := Custom{Filter: influence.Filter{Method: influence.Crowded, Threshold: threshold}}
		s := gametest.Start(t, g, nine, "A1")
		far := func(c game.Candidate) bool { return c.Move == "G7" || c.Move == "F6" }
		tree := gametest.Search(t, g, s, game.Limits{Nodes: 60, Lines: 100})
		if slices.ContainsFunc(tree.Candidates, far) == confined {
			t.Errorf("threshold %d: the tree search tried %+v", threshold, tree.Candidates)
		}
		g.PlainPlayouts = 3
		a := gametest.Search(t, g, s, game.Limits{Lines: 100})
		playouts := uint64(240)
		if confined {
			playouts = 120
		}
		if slices.ContainsFunc(a.Candidates, far) == confined || a.Nodes != playouts {
			t.Errorf("threshold %d: %d playouts on %d moves", threshold, a.Nodes, len(a.Candidates))
		}
	}
}

func TestPlainMonteCarloTakesTheGroup(t *testing.T) {
	g := Custom{PlainPlayouts: 100}
	s := gametest.Start(t, g, game.Setup{"position": ".xo../xxooo/ooxxx/oox../.ox.. x", "komi": "0.5"}, "")
	if a := gametest.Search(t, g, s, game.Limits{}); a.Best != "A1" {
		t.Errorf("A1 captures five stones, and the engine chose %+v", a.Candidates)
	}
}

// BenchmarkLookup looks up every position of 200 held-out professional games.
func BenchmarkLookup(b *testing.B) {
	var games []*corpus.Game
	records := record.Reader{Games: []game.Game{Game{}}}.Walk(nil, testenv.Shared(b, "data/go/pro19.tar.gz"))
	for g, fingerprint := range corpus.Distinct(records, new(corpus.Skipped)) {
		if fingerprint.HeldOut() {
			games = append(games, g)
			if len(games) == 200 {
				break
			}
		}
	}
	// One board is changed from each position to the next, as in play.
	type step struct {
		changes []baduk.Move
		last    baduk.Move
	}
	var steps []step
	empty, _ := baduk.NewBoard(19, 19)
	board := empty
	for _, g := range games {
		for i, played := range g.Turns() {
			if next := played.Board(); i > 0 && next.Contains(g.Moves[i-1].Point) {
				s := step{last: g.Moves[i-1]}
				for p := range next.Points() {
					if next.At(p) != board.At(p) {
						s.changes = append(s.changes, baduk.Move{Color: next.At(p), Point: p})
					}
				}
				steps, board = append(steps, s), next
			}
		}
	}
	patterns, room, began := patternbook.BuiltIn(), make([]patternbook.Reply, 0, patternbook.MaxReplies), job.CPUTime()
	for i := 0; b.Loop(); i++ {
		s := &steps[i%len(steps)]
		if s == &steps[0] {
			board = empty
		}
		for _, change := range s.changes {
			_ = board.Set(change.Point, change.Color)
		}
		around := patternbook.Around(&board, s.last.Point)
		patterns.Lookup(room, &around, s.last.Point, s.last.Color.Other())
	}
	b.ReportMetric(float64(job.CPUTime()-began)/float64(b.N), "cpu-ns/op")
}
