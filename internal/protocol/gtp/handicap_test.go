package gtp

import (
	"context"
	"regexp"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
)

const walls = "wE1 bD1 wE2 bD2 wE3 bD3 wE4 bD4 wE5 bD5 wE6 bD6 wE7 bD7"

// openings all give Black 28 points of a 7x7 board and White 21. The scores have a komi of 0.5.
var openings = []struct{ name, commands, score string }{
	{"an even game", plays("bB2 " + walls), "B+6.5"},
	{"a free handicap", "set_free_handicap B2 B6\n" + plays(walls), "B+4.5"},
	{"a handicap by play, as from gtp2ogs", plays("bB2 bB6 bB4 " + walls), "B+3.5"},
	{"a handicap between White's passes", plays("bB2 wpass bB6 " + walls), "B+4.5"},
	{"a handicap by set_position", "set_position b B2 b B6\n" + plays(walls), "B+4.5"},
	{
		name:     "a position from Sabaki",
		commands: "set_free_handicap D1 D2 D3 D4 D5 D6 D7\n" + plays("wE1 wE2 wE3 wE4 wE5 wE6 wE7 bB2"),
		score:    "B+6.5",
	},
	{"a position from gtp2ogs", plays("bD1 bD2 bD3 bD4 bD5 bD6 bD7 wE1 wE2 wE3 wE4 wE5 wE6 wE7 bB2"), "B+6.5"},
	{
		name:     "a position in the order of its points",
		commands: plays("bB2 bD1 wE1 bD2 bD3 wE2 wE3 bD4 wE4 bD5 wE5 bD6 wE6 wE7 bD7"),
		score:    "B+6.5",
	},
	{"a position by set_position", "set_position b B2 b B6 w G4\n" + plays(walls), "B+6.5"},
}

func TestHandicapsAreToldFromPositions(t *testing.T) {
	for _, opening := range openings {
		t.Run(opening.name, func(t *testing.T) {
			c := connect(t, gogame.Game{}, brief)
			score := "\nfinal_score -> = " + regexp.QuoteMeta(opening.score)
			c.run("boardsize 7\nkomi 0.5\n" + opening.commands + "\nplay w pass\nplay b pass" + score)
			// The record that it writes means the same.
			path := file(t, "")
			c.run("printsgf " + path + "\nclear_board\nloadsgf " + path + score)
		})
	}
}

func TestUndoTakesBackWhatAMoveShowed(t *testing.T) {
	connect(t, gogame.Game{}, brief).run("boardsize 7\n" + plays("bB2 bB6 wE1") + `
		printsgf -> .*KM\[7.5\]HA\[2\].*
		play w E2
		printsgf -> .*KM\[7.5\]FF.*
		undo
		printsgf -> .*HA\[2\].*`)
}

func TestTheSearchKnowsTheHandicap(t *testing.T) {
	for moves, want := range map[string]string{"bB2 bB6 bF2": "3", "bB2 bB6 wE1 wE2 bA1": "", "bB2 wE1 bB6": ""} {
		c := config(gogame.Game{}, brief)
		spy := &watcher{Engine: c.Engine}
		c.Engine = spy
		var out strings.Builder
		err := Serve(t.Context(), c, strings.NewReader("boardsize 7\n"+plays(moves)+"\ngenmove w\n"), &out)
		if err != nil || spy.setup == nil || spy.setup["handicap"] != want {
			t.Errorf("%s: searched from %v, %v", moves, spy.setup, err)
		}
	}
}

// watcher is an engine that notes what it was last asked.
type watcher struct {
	game.Engine
	setup  game.Setup
	limits game.Limits
}

func (w *watcher) Search(
	ctx context.Context, s game.State, limits game.Limits, report func(game.Analysis),
) (game.Analysis, error) {
	w.setup, w.limits = s.Setup(), limits
	return w.Engine.Search(ctx, s, limits, report)
}
