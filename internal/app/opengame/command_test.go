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
	r := newFixture(t)
	og := r.create(`{"game": "go", "players": ["", ""]}`)
	seen := new(int64(0))
	r.do(og, "comment", Command{Text: "here goes"})
	r.do(og, "name", Command{Text: "Ann"})
	r.do(og, "move", Command{Revision: seen, Move: "D4"})
	r.do(og, "comment", Command{Text: "there"})
	for _, revision := range []*int64{seen, new(int64(99))} {
		if _, err := og.Do("move", Command{Revision: revision, Move: "E4"}); !errors.Is(err, store.ErrStale) {
			t.Errorf("a move at revision %d gave %v", *revision, err)
		}
	}
}

func TestUndoGivesNoTimeBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newFixture(t)
		og := r.create(`{"game": "minishogi", "players": ["", "level1"], "clock": {"main": 10000}}`)
		r.do(og, "move", Command{Move: "5e4d"})
		advance(replyDelay + 9*time.Second)
		r.do(og, "undo", Command{})
		advance(2 * time.Second)
		if !strings.Contains(r.text(og), "RE[W+T]") {
			t.Errorf("got %s", r.text(og))
		}
	})
}

func TestAMatingProblemCanBeComposedAndPlayed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newFixture(t)
		const problem = "4k/5/4P/5/5 b G 1"
		og := r.create(`{"game": "minishogi", "setup": {"position": "` + problem + `"}, "players": ["", "level3"]}`)
		setup, err := og.SetupFromEditor(0, r.frame(og, NodeViewRequest{}).Position.View, 0)
		if err != nil || setup["position"] != problem {
			t.Errorf("the editor gave %v, %v", setup, err)
		}
		r.do(og, "move", Command{Move: "G*5e"})
		advance(time.Minute)
		if f := r.do(og, "undo", Command{}); f.Revision != 3 {
			t.Errorf("the engine did not reply: %+v", f)
		}
		r.do(og, "move", Command{Move: "G*1b"})
		if !strings.Contains(r.text(og), "RE[B+") {
			t.Errorf("got %s", r.text(og))
		}
	})
}

func TestUndoTakesTheIncrementBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newFixture(t)
		og := r.create(`{"game": "go", "players": ["", ""], "clock": {"main": 60000, "increment": 10000}}`)
		for range 5 {
			advance(time.Second)
			r.do(og, "move", Command{Move: "D4"})
			advance(2 * time.Second)
			r.do(og, "undo", Command{})
		}
		if clocks := r.frame(og, NodeViewRequest{}).Play.Clocks; clocks[0].Main != 55_000 || clocks[1].Main != 50_000 {
			t.Errorf("the clocks show %v", clocks)
		}

		// Somebody who is living on the increment is left a moment to move.
		og = r.create(`{"game": "minishogi", "players": ["", "level1"], "clock": {"main": 1000, "increment": 10000}}`)
		r.do(og, "move", Command{Move: "5e4d"})
		advance(replyDelay + 9*time.Second)
		if f := r.do(og, "undo", Command{}); f.Play.Clocks[0].Main-f.Spent != 1000 {
			t.Errorf("the clock has %v, of which %d is spent", f.Play.Clocks[0], f.Spent)
		}
	})
}

func TestAnEditedPositionKeepsWhatTheBoardDoesNotShow(t *testing.T) {
	r := newFixture(t)
	og := r.imported("(;SZ[5]RU[Japanese]KM[2.5];B[ba];W[aa];B[ab]C[taken]TR[ba]LB[cc:A])")
	setup, err := og.SetupFromEditor(3, r.frame(og, at(3)).Position.View, game.White)
	r.check(err)
	id, err := r.Create(NewGame{Game: "go", Setup: setup, Notes: &NodeRef{og.entry.ID, 3}})
	r.check(err)
	g, s, err := r.get(id).StateAt(0)
	r.check(err)
	const want = "[[{captured 1}] [{captured 0} {komi 2.5}]]"
	f := r.frame(r.get(id), NodeViewRequest{})
	if f.Comment != "taken" || len(f.Markup) != 2 || fmt.Sprint(f.Position.View.Tallies) != want {
		t.Errorf("the editor made %s", r.text(r.get(id)))
	}
	pasted := r.imported(PortableText(g, s))
	tallies := r.frame(pasted, NodeViewRequest{}).Position.View.Tallies
	if fmt.Sprint(tallies) != want || !strings.Contains(r.text(pasted), "RU[Japanese]") {
		t.Errorf("the copy is %s", r.text(pasted))
	}
	for _, g := range r.games {
		if s, _ := g.Start(nil); PortableText(g, s) != s.Position() {
			t.Errorf("a plain position is copied as %s", PortableText(g, s))
		}
	}
}

func TestFullWidthDigitsAreDigits(t *testing.T) {
	r := newFixture(t)
	og := r.create(`{"game": "go", "setup": {"size": "１３", "komi": "－５．５", "handicap": "２"}}`)
	r.do(og, "move", Command{Move: "Ａ１３"})
	for _, want := range []string{"SZ[13]", "KM[-5.5]", "HA[2]", "W[aa]"} {
		if !strings.Contains(r.text(og), want) {
			t.Errorf("%s lacks %s", r.text(og), want)
		}
	}
}

func TestTerritoryAtTheEndIsTheAgreedCount(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newFixture(t)
		og := r.create(`{"game": "go", "setup": {"position": ".x.o./.x.o./xx.oo/.x.o./.x.o. x"}, "players": ["", ""]}`)
		r.do(og, "move", Command{Move: "pass"})
		r.do(og, "move", Command{Move: "pass"})
		advance(time.Minute)
		r.do(og, "dead", Command{Cell: "D3"})
		f := r.do(og, "accept", Command{})
		p, err := og.Count(t.Context(), f.Node, nil, "")
		r.check(err)
		if *p.Outcome != *f.Play.Outcome {
			t.Errorf("the game ended in %v, and Territory says %v", f.Play.Outcome, p.Outcome)
		}
	})
}
