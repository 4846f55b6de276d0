package gogame

import (
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/gametest"
)

func TestRules(t *testing.T) {
	for _, setup := range []game.Setup{
		{"size": "2"},
		{"size": "5x3", "rules": "japanese"},
		{"size": "4", "rules": "new-zealand"},
		{"size": "9", "handicap": "4"},
	} {
		gametest.Rules(t, Game{}, setup, 6)
	}
	gametest.Rules(t, Game{}, game.Setup{"size": "25x2"}, 1)
}

// Under Tromp-Taylor rules the win does not rest on the engine's own view of the dead stones.
func TestEngine(t *testing.T) {
	for _, rules := range []string{"chinese", "tromp-taylor"} {
		t.Run(rules, func(t *testing.T) {
			gametest.Engine(t, Game{}, game.Setup{"size": "5", "komi": "0.5", "rules": rules}, 30)
		})
	}
}

func TestBadSetupsSayWhy(t *testing.T) {
	for reason, setup := range map[string]game.Setup{
		"not 26x26":          {"size": "26"},
		"not a board size":   {"size": "big"},
		"unknown rules":      {"rules": "house"},
		"not a number":       {"komi": "six"},
		"komi must be":       {"komi": "Inf"},
		"2 to 4 stones":      {"size": "8", "handicap": "5"},
		"given twice":        {"stones": "D4 d4"},
		"not on a 9x9 board": {"size": "9", "stones": "D4 T19"},
		"side to move":       {"position": "../.."},
		"has no liberty":     {"position": "xo/o. x"},
		`no setting "kom"`:   {"kom": "7"},
	} {
		if _, err := (Game{}).Start(setup); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%v: got %v, want %q", setup, err, reason)
		}
	}
}

// finished has a dead white chain at A4. Black leads by 7 in area.
const finished = `
	. . . X O . .
	X X X X O . .
	. . . X O . .
	O O . X O . .
	X . . X O O O
	X X X X O . .
	. . . X O . .`

func TestChoosesWell(t *testing.T) {
	for _, c := range []struct {
		name  string
		setup game.Setup
		moves string
		want  string
	}{
		{"takes the vital point", game.Setup{"position": `
			. X . X . X
			X X X X X X
			O O O O X .
			. . . O X X x`, "komi": "20.5"}, "", "B1"},
		{"passes when all is settled", game.Setup{"position": finished + " x", "komi": "0.5"}, "", "pass"},
		{
			"answers a pass without filling its territory",
			game.Setup{"position": finished + " o", "komi": "0.5", "rules": "japanese"},
			"pass", "pass",
		},
		{
			"closes the border first",
			game.Setup{"position": strings.Replace(finished, ". . . X O", ". . . . O", 1) + " x", "komi": "6.5"},
			"", "D7",
		},
		{"keeps a seki", game.Setup{"position": `
			. X . X X O . O .
			X X X X X O O O O
			O O O O O X X X O
			O . O O . X . X O x`, "komi": "-3.5"}, "", "pass"},
	} {
		a := gametest.Search(t, Game{}, gametest.Start(t, Game{}, c.setup, c.moves), game.Limits{Nodes: 100})
		if a.Best != c.want || a.Resign {
			t.Errorf("%s: want %s, got %+v", c.name, c.want, a)
		}
	}
}

// White's stones are loose and low, and yet they live and win.
func TestDoesNotGiveUpALivingGroup(t *testing.T) {
	s := gametest.Start(t, Game{}, game.Setup{"rules": "japanese", "position": `
		. O X X . . . . .
		. O X . X . . . .
		. O X . X . . . .
		. O O X . . . . .
		O X X X X . . . .
		. O O X . X X X X
		. . O X O X O O X
		. . . O . O . O O
		. . . . . . . . . o`}, "")
	if a := gametest.Search(t, Game{}, s, game.Limits{Nodes: 100}); a.Resign || a.Candidates[0].Winrate < 0.8 {
		t.Errorf("got %+v", a)
	}
	if lead := finalScore(t, s); lead > 0 {
		t.Errorf("the count gives Black %v", lead)
	}
}

func TestDoesNotAnswerAnEarlyPass(t *testing.T) {
	s := gametest.Start(t, Game{}, game.Setup{"size": "9"}, "pass E5 pass")
	if a := gametest.Search(t, Game{}, s, game.Limits{Nodes: 30}); a.Best == game.Pass {
		t.Errorf("got %+v", a)
	}
}

func TestDoesNotResignAHandicapGame(t *testing.T) {
	s := gametest.Start(t, Game{}, game.Setup{"size": "9", "handicap": "9"}, "")
	if a := gametest.Search(t, Game{}, s, game.Limits{Nodes: 30}); a.Resign || a.Best == game.Pass {
		t.Errorf("got %+v", a)
	}
}

func TestObeysSuperko(t *testing.T) {
	s := gametest.Start(t, Game{}, game.Setup{"position": "...../ooxx./.x.x. x"}, "A1 C1")
	if a := gametest.Search(t, Game{}, s, game.Limits{Nodes: 200, Only: []string{"B1"}}); a.Best == "B1" {
		t.Errorf("got %+v", a)
	}
}

// Positions soon repeat on so small a board, and Search replays every line.
func TestLinesObeySuperko(t *testing.T) {
	s := gametest.Start(t, Game{}, game.Setup{"size": "2"}, "")
	if a := gametest.Search(t, Game{}, s, game.Limits{Nodes: 300, Only: []string{"A1"}}); len(a.Candidates[0].PV) < 3 {
		t.Errorf("got %+v", a)
	}
}

func TestSekiLivesAndSquareFourDies(t *testing.T) {
	const rest = "/...ox..../...ox..../...ox..../...ox..../...ox.... x"
	for position, want := range map[string]int{
		".x.o.ox../xxxooox../oooxxxx../..oox...." + rest: 0,
		"..xo.ox../..xo.ox../xxxooox../oooox...." + rest: 5,
	} {
		s := gametest.Start(t, Game{}, game.Setup{"position": position}, "")
		dead, err := Game{}.NewEngine(game.EngineOptions{}).(game.DeadStoneFinder).DeadStones(t.Context(), s)
		if err != nil || len(dead) != want {
			t.Errorf("%s: got %v, %v", position, dead, err)
		}
	}
}

func TestPlaysAnEyeIfToldTo(t *testing.T) {
	s := gametest.Start(t, Game{}, game.Setup{"position": "..../xx../.x.. x"}, "")
	if a := gametest.Search(t, Game{}, s, game.Limits{Nodes: 10, Only: []string{"A1"}}); a.Best != "A1" {
		t.Errorf("got %+v", a)
	}
}

func TestDeadStonesAndTheCount(t *testing.T) {
	for rules, want := range map[string]string{"chinese": "B+6.5", "japanese": "B+3.5", "tromp-taylor": "W+3.5"} {
		setup := game.Setup{"position": finished + " x", "komi": "0.5", "rules": rules}
		s := gametest.Start(t, Game{}, setup, "pass pass")
		dead, err := Game{}.NewEngine(game.EngineOptions{}).(game.DeadStoneFinder).DeadStones(t.Context(), s)
		if err == nil {
			err = s.(game.TerritoryScorer).MarkDead(dead)
		}
		if err != nil || s.Outcome().Score() != want || slices.Contains(dead, "B4") == (rules == "tromp-taylor") {
			t.Errorf("%s: got %v, %v and %s; want %s", rules, dead, err, s.Outcome().Score(), want)
		}
	}
}
