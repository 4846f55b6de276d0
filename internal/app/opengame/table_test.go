package opengame

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/kishi/kishi/internal/app/enginepool"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/system/store"
	"github.com/kishi/kishi/internal/wudao/wudaogame"
)

// idle is Wudao with an engine that only waits, so that tests can use a pretended clock.
type idle struct {
	wudaogame.Game
	searching *atomic.Int32
}

func (g idle) NewEngine(game.EngineOptions) game.Engine { return g }
func (idle) NewGame()                                   {}

func (g idle) Search(ctx context.Context, s game.State, limits game.Limits, _ func(game.Analysis)) (game.Analysis, error) {
	g.searching.Add(1)
	defer g.searching.Add(-1)
	began := time.Now()
	if limits.Time == 0 {
		limits.Time = time.Hour
	}
	sleep(ctx, limits.Time)
	move := s.Legal()[0]
	return game.Analysis{Best: move, Nodes: uint64(time.Since(began).Milliseconds()), Candidates: []game.Candidate{{Move: move, Winrate: 0.5, Visits: 1, PV: []string{move}}}}, nil
}

type room struct {
	*Hall
	t         *testing.T
	dir       string
	searching atomic.Int32
}

func newRoom(t *testing.T) *room {
	r := &room{t: t, dir: t.TempDir()}
	r.open()
	t.Cleanup(r.shut)
	return r
}

func (r *room) open() {
	games := []game.Game{gogame.Game{}, shogigame.Game{}, idle{searching: &r.searching}}
	db, err := store.Open(r.dir)
	r.check(err)
	r.Hall = NewHall(games, db, enginepool.New(games, game.EngineOptions{Threads: 1, MemoryMB: 4}, nil))
}

func (r *room) shut() {
	r.Close()
	r.db.Close()
}

func (r *room) restart() {
	r.shut()
	r.open()
}

func (r *room) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *room) table(id int64) (found *Table) {
	r.t.Helper()
	r.check(r.With(id, func(t *Table) error {
		found = t
		return nil
	}))
	return found
}

func (r *room) create(text string) *Table {
	r.t.Helper()
	var n New
	r.check(json.Unmarshal([]byte(text), &n))
	id, err := r.Create(n)
	r.check(err)
	return r.table(id)
}

func (r *room) do(t *Table, name string, c Command) *Frame {
	r.t.Helper()
	f, err := t.Do(name, c)
	r.check(err)
	return f
}

func (r *room) frame(t *Table, look Look) *Frame {
	r.t.Helper()
	f, err := t.Frame(look)
	r.check(err)
	return f
}

func (r *room) text(t *Table) string {
	file, err := t.File(nil, ".sgf", false)
	r.check(err)
	return string(file.Data)
}

// pass lets pretended time go by.
func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func TestClocks(t *testing.T) {
	for _, c := range []struct {
		clock string
		moves []int // Black's seconds; White moves at once
		left  int   // for the move after those
		saved string
	}{
		{`{"main": 10000}`, []int{3, 4}, 3, "BL[3]"},
		{`{"main": 10000, "increment": 5000}`, []int{9, 1}, 10, "OT[5 fischer]"},
		{`{"main": 10000, "period": 5000, "periods": 3}`, []int{14, 4, 6}, 10, "BL[5]OB[2]"},
		{`{"period": 5000, "periods": 1}`, []int{4, 4}, 5, "TM[0]OT[1x5 byo-yomi]"},
	} {
		synctest.Test(t, func(t *testing.T) {
			r := newRoom(t)
			table := r.create(`{"game": "go", "players": ["", ""], "clock": ` + c.clock + `}`)
			for i, seconds := range c.moves {
				pass(time.Duration(seconds) * time.Second)
				r.do(table, "move", Command{Move: fmt.Sprint("C", i+1)})
				r.do(table, "move", Command{Move: fmt.Sprint("R", i+1)})
			}
			// Neither a pause nor the time that the server is down is charged.
			pass(time.Second)
			r.do(table, "pause", Command{})
			pass(time.Minute)
			r.do(table, "resume", Command{})
			r.shut()
			pass(time.Hour)
			r.open()
			table = r.table(1)
			pass(time.Duration(c.left-1)*time.Second - time.Millisecond)
			if r.frame(table, Look{}).Play.Phase != Playing {
				t.Errorf("%s: the game ended early", c.clock)
			}
			pass(time.Millisecond)
			if text := r.text(table); !strings.Contains(text, "RE[W+T]") || !strings.Contains(text, c.saved) {
				t.Errorf("%s: got %s", c.clock, text)
			}
		})
	}
}

func TestAnEngineLosesOnTimeButNotByWaiting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRoom(t)
		r.create(`{"game": "wudao", "players": ["level10", ""], "think": 30000}`)
		pass(time.Second)
		table := r.create(`{"game": "wudao", "players": ["level10", ""], "clock": {"main": 5000}}`)
		pass(30 * time.Second)
		if r.frame(table, Look{}).Play.Phase != Playing {
			t.Error("the engine was charged for another game's search")
		}
		pass(5 * time.Second)
		if !strings.Contains(r.text(table), "RE[W+T]") {
			t.Errorf("got %s", r.text(table))
		}
	})
}

func TestUndoCallsOffTheEngine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRoom(t)
		table := r.create(`{"game": "wudao", "players": ["", "level10"]}`)
		r.do(table, "move", Command{Move: "c3"})
		if _, err := table.Do("move", Command{Move: "a1"}); err != errNotNow {
			t.Errorf("moving for the engine gave %v", err)
		}
		pass(time.Second)
		r.do(table, "undo", Command{})
		pass(time.Minute)
		if len(r.frame(table, Look{}).Line) != 1 {
			t.Errorf("got %s", r.text(table))
		}
	})
}

func TestWorkStopsWhenNobodyWatches(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRoom(t)
		table := r.create(`{"game": "wudao"}`)
		for round := range 40 {
			for tab := range 20 {
				opinion, err := table.Analyse(fmt.Sprint(tab), 0, "")
				r.check(err)
				if r.searching.Load() > 1 || round == 12 && opinion.Nodes < 250 || round == 39 && opinion.Nodes < 500 {
					t.Fatalf("round %d: %d searches, and tab %d has %+v", round, r.searching.Load(), tab, opinion)
				}
			}
			pass(time.Second / 2)
		}
		pass(lease)
		if r.searching.Load() != 0 || len(r.watchers) != 0 {
			t.Error("the analysis goes on")
		}

		table = r.create(`{"game": "wudao", "players": ["level10", "level10"], "think": 20000}`)
		pass(time.Hour)
		if len(r.tables) != 0 {
			t.Error("idle tables stay in memory")
		}
		table = r.table(table.entry.ID)
		rested := len(r.frame(table, Look{}).Line)
		pass(30 * time.Second)
		if rested != 5 || len(r.frame(table, Look{}).Line) != 6 {
			t.Errorf("the engines rested after %d nodes, and went on to %s", rested, r.text(table))
		}
	})
}

func TestReviewIsKeptAndResumed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRoom(t)
		table := r.create(`{"game": "wudao"}`)
		for i, move := range strings.Fields("a1 b1 c1 e5 d5") {
			r.do(table, "move", Command{Look: Look{Node: &i}, Move: move})
		}
		r.check(table.Review(0, "", 1000))
		for r.frame(table, Look{}).Review.Judged < 2 {
			pass(100 * time.Millisecond)
		}
		r.restart()
		table = r.table(1)
		r.check(table.Review(0, "", 1000))
		if got := r.frame(table, Look{}).Review; got.Judged != 2 || !got.Running {
			t.Errorf("after a restart: %+v", got)
		}
		pass(time.Minute)
		if got := r.frame(table, Look{}).Review; got.Judged != 5 || got.Total != 5 || got.Running || got.Failure != "" {
			t.Errorf("at the end: %+v", got)
		}
		if file, err := table.File(nil, "", true); strings.Count(string(file.Data), "C[") < 6 || strings.Contains(r.text(table), "C[") {
			t.Errorf("the annotated file is %s, %v, and the record %s", file.Data, err, r.text(table))
		}
	})
}

// After any edits, a restart gives the same records under the same numbers.
func TestEditsReplay(t *testing.T) {
	r := newRoom(t)
	id, err := r.Import("", strings.NewReader("(;SZ[5]XY[kept](;B[aa]W[bb];)(;B[cc]))(;SZ[4];AB[aa];W[bb])"))
	r.check(err)
	random := rand.New(rand.NewPCG(1, 2))
	look := func() (all []string) {
		table := r.table(id)
		for node := range table.stored.nextNode() {
			f := r.frame(table, Look{Node: &node})
			f.Stamp = ""
			text, _ := json.Marshal(f)
			all = append(all, string(text))
		}
		return append(all, r.text(table))
	}
	for range 4 {
		table := r.table(id)
		for range 40 {
			f := r.frame(table, Look{Node: new(random.IntN(table.stored.nextNode()))})
			name := strings.Fields("move move move move comment comment promote remove name")[random.IntN(9)]
			text := []string{"", "a]b\\", "(;)\n 表"}[random.IntN(3)]
			if _, err := table.Do(name, Command{Look: Look{Node: &f.Node}, Move: f.Position.Legal[random.IntN(len(f.Position.Legal))], Text: text}); err != errNotNow {
				r.check(err)
			}
		}
		before := look()
		r.restart()
		for i, after := range look() {
			if after != before[i] {
				t.Fatalf("node %d was\n%s\nand is\n%s", i, before[i], after)
			}
		}
	}
}

func TestAChangeThatCannotBeSavedIsNotMade(t *testing.T) {
	r := newRoom(t)
	table := r.create(`{"game": "minishogi", "setup": {"position": "4k/5/4P/5/K4 b G 1"}, "players": ["", ""], "clock": {"main": 9000000}}`)
	before := r.text(table)
	r.db.Close()
	_, err := table.Do("move", Command{Move: "G*1b"})
	refusal, _ := errors.AsType[*Refusal](err)
	if f := r.frame(table, Look{}); refusal == nil || refusal.Key != "error.save" || r.text(table) != before || f.Play.Phase != Playing || f.Node != 0 {
		t.Errorf("got %v and %s", err, r.text(table))
	}
}

func TestOneOfManyTabsGetsTheMove(t *testing.T) {
	r := newRoom(t)
	r.create(`{"game": "go", "players": ["", ""]}`)
	r.restart()
	var tabs sync.WaitGroup
	var made atomic.Int32
	for i := range 10 {
		tabs.Go(func() {
			err := r.With(1, func(t *Table) error {
				_, err := t.Do("move", Command{Revision: new(int64(0)), Move: fmt.Sprint("D", i+1)})
				return err
			})
			if err == nil {
				made.Add(1)
			} else if !errors.Is(err, store.ErrStale) {
				t.Error(err)
			}
		})
	}
	tabs.Wait()
	if made.Load() != 1 || len(r.frame(r.table(1), Look{}).Line) != 2 {
		t.Errorf("%d moves were made: %s", made.Load(), r.text(r.table(1)))
	}
	r.do(r.table(1), "comment", Command{Text: "mine", Was: new("")})
	if _, err := r.table(1).Do("comment", Command{Text: "no, mine", Was: new("")}); !errors.Is(err, store.ErrStale) {
		t.Errorf("overwriting another tab's comment gave %v", err)
	}
}

func TestAMoveInALargeRecordIsSmall(t *testing.T) {
	r := newRoom(t)
	for name, text := range map[string]string{
		"wide":   "(;" + strings.Repeat("(;B[aa]C[a comment];W[bb])", 20_000) + ")",
		"nested": "(;" + strings.Repeat("(;B[];W[]", 5_000) + strings.Repeat(")", 5_001),
		"many":   strings.Repeat("(;PB[someone];B[aa];W[bb])", 2_000),
	} {
		id, err := r.Import(name, strings.NewReader(text))
		r.check(err)
		table := r.table(id)
		f := r.do(table, "move", Command{Look: Look{Node: new(table.stored.nextNode() / 2)}, Move: "K10"})
		sent, _ := json.Marshal(f)
		saved, err := r.db.Load(id)
		r.check(err)
		if len(sent) > 100_000 || len(saved.Edits) != 1 || len(saved.Edits[0].SGF) > 20 || f.Position.Last != "K10" {
			t.Errorf("%s: sent %d bytes and saved %v", name, len(sent), saved.Edits)
		}
	}
}
