package table

import (
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/kishi/kishi/internal/store"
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
		if pass(2 * time.Second); !strings.Contains(r.text(table), "RE[W+T]") {
			t.Errorf("got %s", r.text(table))
		}
	})
}

func TestAMatingProblemCanBeComposedAndPlayed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRoom(t)
		const problem = "4k/5/4P/5/5 b G 1"
		table := r.create(`{"game": "minishogi", "setup": {"position": "` + problem + `"}, "players": ["", "level3"]}`)
		if setup, err := table.Compose(0, table.Frame(Look{}).Position.View, 0); err != nil || setup["position"] != problem {
			t.Errorf("the editor gave %v, %v", setup, err)
		}
		r.do(table, "move", Command{Move: "G*5e"})
		pass(time.Minute)
		if f := r.do(table, "undo", Command{}); f.Revision != 3 {
			t.Errorf("the engine did not reply: %+v", f)
		}
		if r.do(table, "move", Command{Move: "G*1b"}); !strings.Contains(r.text(table), "RE[B+") {
			t.Errorf("got %s", r.text(table))
		}
	})
}
