package opengame

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/kishi/kishi/internal/game"
)

// settle waits until no engine is at work on a game.
func (r *fixture) settle(og *Game) *NodeView {
	r.t.Helper()
	ctx, cancel := context.WithTimeout(r.t.Context(), time.Minute)
	defer cancel()
	for {
		f := r.frame(og, NodeViewRequest{})
		if !f.Busy {
			return f
		}
		og.Watch(ctx, f.Stamp)
		r.check(ctx.Err())
	}
}

// teach makes a move in a teaching game, and returns the view once it has been stopped or answered.
func (r *fixture) teach(og *Game, move string) *NodeView {
	r.t.Helper()
	r.do(og, "move", Command{Move: move})
	return r.settle(og)
}

// Black's six stones and White's seven each have a last liberty, so whoever plays first captures.
const teachingRace = `{"game": "go", "players": ["", "level7"], "stop_at": "blunder",
	"clock": {"main": 600000, "increment": 5000},
	"setup": {"komi": "0.5", "position": ".x.x.x./xxxxxxx/ooooooo/.xxxxxx/ooooooo/o.o.o.o/ooooooo x"}}`

func TestATeachingGameStopsAndKeepsWhatWasTried(t *testing.T) {
	r := newFixture(t)
	og := r.create(teachingRace)
	f := r.teach(og, "pass")
	stop := f.Play.Stop
	if stop == nil || stop.Move != game.Pass || *stop.Points < 10 || f.Running || len(f.Line) != 2 {
		t.Fatalf("after a blunder: %+v, %+v", f.Play, stop)
	}

	r.restart()
	og = r.get(1)
	f = r.settle(og)
	if f.Play.Stop == nil || f.Running || len(f.Line) != 2 {
		t.Fatalf("after a restart: %+v", f.Play)
	}

	f = r.do(og, "undo", Command{})
	if f.Play.Stop != nil || !f.Running || len(f.Line) != 1 || f.Play.Clocks[0].Main > 600_000 {
		t.Fatalf("after trying again: %+v, %+v", f.Play, f.Play.Clocks)
	}
	f = r.teach(og, stop.Best)
	if f.Play.Stop != nil || f.Line[1].Move != stop.Best || f.End != f.Play.Head {
		t.Fatalf("after the better move: %+v, %+v", f.Play, f.Line)
	}
	text := r.text(og)
	if !strings.Contains(text, "BM[2]") || strings.Contains(text, "(;)") || !og.tree.onMainLine(f.Play.Head) {
		t.Errorf("the record is %s", text)
	}
}

func TestAMistakeStandsIfThePersonInsists(t *testing.T) {
	r := newFixture(t)
	for _, again := range []bool{false, true} {
		og := r.create(teachingRace)
		r.teach(og, "pass")
		if again {
			r.do(og, "undo", Command{})
			r.do(og, "move", Command{Move: "pass"})
		} else {
			r.do(og, "resume", Command{})
		}
		f := r.settle(og)
		if f.Play.Stop != nil || len(f.Line) != 3 || strings.Count(r.text(og), "B[]") != 1 {
			t.Errorf("played again: %v; %+v in %s", again, f.Play, r.text(og))
		}
	}
}

func TestResigningLeavesATriedMoveOffTheMainLine(t *testing.T) {
	r := newFixture(t)
	og := r.create(`{"game": "minishogi", "players": ["", "level1"], "stop_at": "mistake",
		"setup": {"position": "4k/5/4P/r4/3K1 b Ggs 1"}}`)
	stop := r.teach(og, "G*5e").Play.Stop
	if stop == nil || stop.Best != "G*1b" {
		t.Fatalf("a missed mate gave %+v", stop)
	}
	r.do(og, "undo", Command{})
	r.do(og, "resign", Command{})
	if og.tree.record.Length() != 0 || !strings.Contains(r.text(og), "G*5e") {
		t.Errorf("the record is %s", r.text(og))
	}
}

func TestAMoveIsJudgedAfterARestart(t *testing.T) {
	r := newFixture(t)
	r.do(r.create(teachingRace), "move", Command{Move: "pass"})
	r.restart()
	if r.settle(r.get(1)).Play.Stop == nil {
		t.Error("the blunder was let through")
	}
}

func TestTeachingNeedsAPersonAndAnEngine(t *testing.T) {
	r := newFixture(t)
	for _, n := range []NewGame{
		{Players: &[2]string{"", ""}, StopAt: "blunder"},
		{Players: &[2]string{"level1", "level1"}, StopAt: "blunder"},
		{Players: &[2]string{"", "level1"}, StopAt: "best"},
	} {
		n.Game = "go"
		_, err := r.Create(n)
		if !strings.Contains(fmt.Sprint(err), "teaching") {
			t.Errorf("%+v gave %v", n, err)
		}
	}
}
