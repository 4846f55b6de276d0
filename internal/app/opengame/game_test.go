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

// sleepingGame is Wudao with an engine that only waits, so that tests can use a fake clock.
type sleepingGame struct {
	wudaogame.Game
	searching *atomic.Int32
}

func (g sleepingGame) NewEngine(game.EngineOptions) game.Engine { return g }
func (sleepingGame) NewGame()                                   {}

func (g sleepingGame) Search(
	ctx context.Context, s game.State, limits game.Limits, _ func(game.Analysis),
) (game.Analysis, error) {
	g.searching.Add(1)
	defer g.searching.Add(-1)
	began := time.Now()
	if limits.Time == 0 {
		limits.Time = time.Hour
	}
	sleep(ctx, limits.Time)
	move := s.Legal()[0]
	return game.Analysis{
		Best:       move,
		Nodes:      uint64(time.Since(began).Milliseconds()),
		Candidates: []game.Candidate{{Move: move, Winrate: 0.5, Visits: 1, PV: []string{move}}},
	}, nil
}

type fixture struct {
	*Manager
	t         *testing.T
	dir       string
	searching atomic.Int32
}

func newFixture(t *testing.T) *fixture {
	r := &fixture{t: t, dir: t.TempDir()}
	r.open()
	t.Cleanup(r.close)
	return r
}

func (r *fixture) open() {
	games := []game.Game{gogame.Game{}, shogigame.Game{}, sleepingGame{searching: &r.searching}}
	db, err := store.Open(r.dir)
	r.check(err)
	r.Manager = NewManager(games, db, enginepool.New(games, game.EngineOptions{Threads: 1, MemoryMB: 4}, nil))
}

func (r *fixture) close() {
	r.Close()
	r.db.Close()
}

func (r *fixture) restart() {
	r.close()
	r.open()
}

func (r *fixture) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *fixture) get(id int64) (found *Game) {
	r.t.Helper()
	r.check(r.With(id, func(og *Game) error {
		found = og
		return nil
	}))
	return found
}

func (r *fixture) create(text string) *Game {
	r.t.Helper()
	var n NewGame
	r.check(json.Unmarshal([]byte(text), &n))
	id, err := r.Create(n)
	r.check(err)
	return r.get(id)
}

func (r *fixture) do(og *Game, name string, c Command) *NodeView {
	r.t.Helper()
	f, err := og.Do(name, c)
	r.check(err)
	return f
}

func (r *fixture) frame(og *Game, request NodeViewRequest) *NodeView {
	r.t.Helper()
	f, err := og.NodeView(request)
	r.check(err)
	return f
}

func (r *fixture) text(og *Game) string {
	file, err := og.File(nil, ".sgf", false)
	r.check(err)
	return string(file.Data)
}

// advance lets fake time go by.
func advance(d time.Duration) {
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
			r := newFixture(t)
			og := r.create(`{"game": "go", "players": ["", ""], "clock": ` + c.clock + `}`)
			for i, seconds := range c.moves {
				advance(time.Duration(seconds) * time.Second)
				r.do(og, "move", Command{Move: fmt.Sprint("C", i+1)})
				r.do(og, "move", Command{Move: fmt.Sprint("R", i+1)})
			}
			// Neither a pause nor the time that the server is down is charged.
			advance(time.Second)
			r.do(og, "pause", Command{})
			advance(time.Minute)
			r.do(og, "resume", Command{})
			r.close()
			advance(time.Hour)
			r.open()
			og = r.get(1)
			advance(time.Duration(c.left-1)*time.Second - time.Millisecond)
			if r.frame(og, NodeViewRequest{}).Play.Phase != Playing {
				t.Errorf("%s: the game ended early", c.clock)
			}
			advance(time.Millisecond)
			if text := r.text(og); !strings.Contains(text, "RE[W+T]") || !strings.Contains(text, c.saved) {
				t.Errorf("%s: got %s", c.clock, text)
			}
		})
	}
}

func TestAnEngineLosesOnTimeButNotByWaiting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newFixture(t)
		r.create(`{"game": "wudao", "players": ["level10", ""], "think": 30000}`)
		advance(time.Second)
		og := r.create(`{"game": "wudao", "players": ["level10", ""], "clock": {"main": 5000}}`)
		advance(30 * time.Second)
		if r.frame(og, NodeViewRequest{}).Play.Phase != Playing {
			t.Error("the engine was charged for another game's search")
		}
		advance(5 * time.Second)
		if !strings.Contains(r.text(og), "RE[W+T]") {
			t.Errorf("got %s", r.text(og))
		}
	})
}

func TestUndoCallsOffTheEngine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newFixture(t)
		og := r.create(`{"game": "wudao", "players": ["", "level10"]}`)
		r.do(og, "move", Command{Move: "c3"})
		if _, err := og.Do("move", Command{Move: "a1"}); err != errNotNow {
			t.Errorf("moving for the engine gave %v", err)
		}
		advance(time.Second)
		r.do(og, "undo", Command{})
		advance(time.Minute)
		if len(r.frame(og, NodeViewRequest{}).Line) != 1 {
			t.Errorf("got %s", r.text(og))
		}
	})
}

func TestWorkStopsWhenNobodyWatches(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newFixture(t)
		og := r.create(`{"game": "wudao"}`)
		for round := range 40 {
			for tab := range 20 {
				opinion, err := og.Analyse(fmt.Sprint(tab), 0, "")
				r.check(err)
				if r.searching.Load() > 1 || round == 12 && opinion.Nodes < 250 || round == 39 && opinion.Nodes < 500 {
					t.Fatalf("round %d: %d searches, and tab %d has %+v", round, r.searching.Load(), tab, opinion)
				}
			}
			advance(time.Second / 2)
		}
		advance(lease)
		if r.searching.Load() != 0 || len(r.watchers) != 0 {
			t.Error("the analysis goes on")
		}

		og = r.create(`{"game": "wudao", "players": ["level10", "level10"], "think": 20000}`)
		advance(time.Hour)
		if len(r.slots) != 0 {
			t.Error("idle games stay in memory")
		}
		og = r.get(og.entry.ID)
		rested := len(r.frame(og, NodeViewRequest{}).Line)
		advance(30 * time.Second)
		if rested != 5 || len(r.frame(og, NodeViewRequest{}).Line) != 6 {
			t.Errorf("the engines rested after %d nodes, and went on to %s", rested, r.text(og))
		}
	})
}

func TestReviewIsKeptAndResumed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newFixture(t)
		og := r.create(`{"game": "wudao"}`)
		for i, move := range strings.Fields("a1 b1 c1 e5 d5") {
			r.do(og, "move", Command{NodeViewRequest: NodeViewRequest{Node: &i}, Move: move})
		}
		r.check(og.Review(0, "", 1000))
		for r.frame(og, NodeViewRequest{}).Review.Judged < 2 {
			advance(100 * time.Millisecond)
		}
		r.restart()
		og = r.get(1)
		r.check(og.Review(0, "", 1000))
		if got := r.frame(og, NodeViewRequest{}).Review; got.Judged != 2 || !got.Running {
			t.Errorf("after a restart: %+v", got)
		}
		advance(time.Minute)
		got := r.frame(og, NodeViewRequest{}).Review
		if got.Judged != 5 || got.Total != 5 || got.Running || got.Failure != "" {
			t.Errorf("at the end: %+v", got)
		}
		file, err := og.File(nil, "", true)
		if strings.Count(string(file.Data), "C[") < 6 || strings.Contains(r.text(og), "C[") {
			t.Errorf("the annotated file is %s, %v, and the record %s", file.Data, err, r.text(og))
		}
	})
}

// After any edits, a restart gives the same records under the same numbers.
func TestEditsReplay(t *testing.T) {
	r := newFixture(t)
	id, err := r.Import("", strings.NewReader("(;SZ[5]XY[kept](;B[aa]W[bb];)(;B[cc]))(;SZ[4];AB[aa];W[bb])"))
	r.check(err)
	random := rand.New(rand.NewPCG(1, 2))
	look := func() (all []string) {
		og := r.get(id)
		for node := range og.stored.nextNode() {
			f := r.frame(og, NodeViewRequest{Node: &node})
			f.Stamp = ""
			text, _ := json.Marshal(f)
			all = append(all, string(text))
		}
		return append(all, r.text(og))
	}
	for range 4 {
		og := r.get(id)
		for range 40 {
			f := r.frame(og, NodeViewRequest{Node: new(random.IntN(og.stored.nextNode()))})
			name := strings.Fields("move move move move comment comment promote remove name")[random.IntN(9)]
			text := []string{"", "a]b\\", "(;)\n 表"}[random.IntN(3)]
			move := f.Position.Legal[random.IntN(len(f.Position.Legal))]
			if _, err := og.Do(name, Command{NodeViewRequest: at(f.Node), Move: move, Text: text}); err != errNotNow {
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
	r := newFixture(t)
	og := r.create(`{"game": "minishogi", "setup": {"position": "4k/5/4P/5/K4 b G 1"}, "players": ["", ""], "clock": {"main": 9000000}}`)
	before := r.text(og)
	r.db.Close()
	_, err := og.Do("move", Command{Move: "G*1b"})
	userErr, _ := errors.AsType[*UserError](err)
	f := r.frame(og, NodeViewRequest{})
	unchanged := r.text(og) == before && f.Play.Phase == Playing && f.Node == 0
	if userErr == nil || userErr.Key != "error.save" || !unchanged {
		t.Errorf("got %v and %s", err, r.text(og))
	}
}

func TestOneOfManyTabsGetsTheMove(t *testing.T) {
	r := newFixture(t)
	r.create(`{"game": "go", "players": ["", ""]}`)
	r.restart()
	var tabs sync.WaitGroup
	var made atomic.Int32
	for i := range 10 {
		tabs.Go(func() {
			err := r.With(1, func(og *Game) error {
				_, err := og.Do("move", Command{Revision: new(int64(0)), Move: fmt.Sprint("D", i+1)})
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
	if made.Load() != 1 || len(r.frame(r.get(1), NodeViewRequest{}).Line) != 2 {
		t.Errorf("%d moves were made: %s", made.Load(), r.text(r.get(1)))
	}
	r.do(r.get(1), "comment", Command{Text: "mine", Was: new("")})
	if _, err := r.get(1).Do("comment", Command{Text: "no, mine", Was: new("")}); !errors.Is(err, store.ErrStale) {
		t.Errorf("overwriting another tab's comment gave %v", err)
	}
}

func TestAMoveInALargeRecordIsSmall(t *testing.T) {
	r := newFixture(t)
	for name, text := range map[string]string{
		"wide":   "(;" + strings.Repeat("(;B[aa]C[a comment];W[bb])", 20_000) + ")",
		"nested": "(;" + strings.Repeat("(;B[];W[]", 5_000) + strings.Repeat(")", 5_001),
		"many":   strings.Repeat("(;PB[someone];B[aa];W[bb])", 2_000),
	} {
		id, err := r.Import(name, strings.NewReader(text))
		r.check(err)
		og := r.get(id)
		middle := NodeViewRequest{Node: new(og.stored.nextNode() / 2)}
		f := r.do(og, "move", Command{NodeViewRequest: middle, Move: "K10"})
		sent, _ := json.Marshal(f)
		saved, err := r.db.Load(id)
		r.check(err)
		if len(sent) > 100_000 || len(saved.Edits) != 2 || len(saved.Edits[0].SGF) > 20 || f.Position.Last != "K10" {
			t.Errorf("%s: sent %d bytes and saved %v", name, len(sent), saved.Edits)
		}
	}
}
