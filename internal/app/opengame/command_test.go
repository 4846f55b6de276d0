package opengame

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/system/store"
)

// A click on the board both ends a comment and makes a move, and the two are sent together.
func TestANoteDoesNotMakeAMoveStale(t *testing.T) {
	r := newRoom(t)
	table := r.create(`{"game": "go", "players": ["", ""]}`)
	seen := new(int64(0))
	r.do(table, "comment", Command{Text: "here goes"})
	r.do(table, "name", Command{Text: "Ann"})
	r.do(table, "move", Command{Revision: seen, Move: "D4"})
	r.do(table, "comment", Command{Text: "there"})
	for _, revision := range []*int64{seen, new(int64(99))} {
		if _, err := table.Do("move", Command{Revision: revision, Move: "E4"}); !errors.Is(err, store.ErrStale) {
			t.Errorf("a move at revision %d gave %v", *revision, err)
		}
	}
}

func TestUndoGivesNoTimeBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRoom(t)
		table := r.create(`{"game": "minishogi", "players": ["", "level1"], "clock": {"main": 10000}}`)
		r.do(table, "move", Command{Move: "5e4d"})
		pass(replyPause + 9*time.Second)
		r.do(table, "undo", Command{})
		pass(2 * time.Second)
		if !strings.Contains(r.text(table), "RE[W+T]") {
			t.Errorf("got %s", r.text(table))
		}
	})
}

func TestAMatingProblemCanBeComposedAndPlayed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRoom(t)
		const problem = "4k/5/4P/5/5 b G 1"
		table := r.create(`{"game": "minishogi", "setup": {"position": "` + problem + `"}, "players": ["", "level3"]}`)
		if setup, err := table.Compose(0, r.frame(table, Look{}).Position.View, 0); err != nil || setup["position"] != problem {
			t.Errorf("the editor gave %v, %v", setup, err)
		}
		r.do(table, "move", Command{Move: "G*5e"})
		pass(time.Minute)
		if f := r.do(table, "undo", Command{}); f.Revision != 3 {
			t.Errorf("the engine did not reply: %+v", f)
		}
		r.do(table, "move", Command{Move: "G*1b"})
		if !strings.Contains(r.text(table), "RE[B+") {
			t.Errorf("got %s", r.text(table))
		}
	})
}

func TestUndoTakesTheIncrementBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRoom(t)
		table := r.create(`{"game": "go", "players": ["", ""], "clock": {"main": 60000, "increment": 10000}}`)
		for range 5 {
			pass(time.Second)
			r.do(table, "move", Command{Move: "D4"})
			pass(2 * time.Second)
			r.do(table, "undo", Command{})
		}
		if clocks := r.frame(table, Look{}).Play.Clocks; clocks[0].Main != 55_000 || clocks[1].Main != 50_000 {
			t.Errorf("the clocks show %v", clocks)
		}

		// Somebody who is living on the increment is left a moment to move.
		table = r.create(`{"game": "minishogi", "players": ["", "level1"], "clock": {"main": 1000, "increment": 10000}}`)
		r.do(table, "move", Command{Move: "5e4d"})
		pass(replyPause + 9*time.Second)
		if f := r.do(table, "undo", Command{}); f.Play.Clocks[0].Main-f.Spent != 1000 {
			t.Errorf("the clock has %v, of which %d is spent", f.Play.Clocks[0], f.Spent)
		}
	})
}

func TestAnEditedPositionKeepsWhatTheBoardDoesNotShow(t *testing.T) {
	r := newRoom(t)
	table := r.imported("(;SZ[5]RU[Japanese]KM[2.5];B[ba];W[aa];B[ab]C[taken]TR[ba]LB[cc:A])")
	setup, err := table.Compose(3, r.frame(table, at(3)).Position.View, game.White)
	r.check(err)
	id, err := r.Create(New{Game: "go", Setup: setup, Notes: &Place{table.entry.ID, 3}})
	r.check(err)
	g, s, err := r.table(id).StateAt(0)
	r.check(err)
	const want = "[[{captured 1}] [{captured 0} {komi 2.5}]]"
	if f := r.frame(r.table(id), Look{}); f.Comment != "taken" || len(f.Markup) != 2 || fmt.Sprint(f.Position.View.Tallies) != want {
		t.Errorf("the editor made %s", r.text(r.table(id)))
	}
	pasted := r.imported(Portable(g, s))
	if fmt.Sprint(r.frame(pasted, Look{}).Position.View.Tallies) != want || !strings.Contains(r.text(pasted), "RU[Japanese]") {
		t.Errorf("the copy is %s", r.text(pasted))
	}
	for _, g := range r.games {
		if s, _ := g.Start(nil); Portable(g, s) != s.Position() {
			t.Errorf("a plain position is copied as %s", Portable(g, s))
		}
	}
}

func TestFullWidthDigitsAreDigits(t *testing.T) {
	r := newRoom(t)
	table := r.create(`{"game": "go", "setup": {"size": "１３", "komi": "－５．５", "handicap": "２"}}`)
	r.do(table, "move", Command{Move: "Ａ１３"})
	for _, want := range []string{"SZ[13]", "KM[-5.5]", "HA[2]", "W[aa]"} {
		if !strings.Contains(r.text(table), want) {
			t.Errorf("%s lacks %s", r.text(table), want)
		}
	}
}

func TestTerritoryAtTheEndIsTheAgreedCount(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRoom(t)
		table := r.create(`{"game": "go", "setup": {"position": ".x.o./.x.o./xx.oo/.x.o./.x.o. x"}, "players": ["", ""]}`)
		r.do(table, "move", Command{Move: "pass"})
		r.do(table, "move", Command{Move: "pass"})
		pass(time.Minute)
		r.do(table, "dead", Command{Cell: "D3"})
		f := r.do(table, "accept", Command{})
		p, err := table.Count(t.Context(), f.Node, nil, "")
		r.check(err)
		if *p.Outcome != *f.Play.Outcome {
			t.Errorf("the game ended in %v, and Territory says %v", f.Play.Outcome, p.Outcome)
		}
	})
}
