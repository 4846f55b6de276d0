package gtp

import (
	"strings"
	"testing"
	"time"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/network/networktest"
	"github.com/kishi/kishi/internal/game"
)

func TestKataCommands(t *testing.T) {
	connect(t, gogame.Game{}, brief).run("known_command kata-raw-nn -> = true")
	g, err := gogame.Game{}.WithNetwork(networktest.File(t, 15))
	if err != nil {
		t.Fatal(err)
	}
	const number = `-?\d+\.\d+`
	values := strings.ReplaceAll("utility N winrate N scoreMean N scoreStdev N scoreLead N", "N", number)
	rates := ` prior ` + number + ` lcb ` + number
	info := `(info move \w+ visits \d+ ` + values + rates + ` order \d pv( \w\d| pass)+ ?)+`
	c := connect(t, g, game.Limits{Nodes: 40})
	c.run(`rectangular_boardsize 4 3
		kata-set-rules chinese-kgs
		kata-set-rules house -> \? unknown rules.*
		play b A3
		kata-raw-nn 3 -> = symmetry 3\nwhiteWin .*\npolicy\n +NAN( ` + number + `){3}\n.*\npolicyPass .*\nwhiteOwnership(\s` + number + `){12}
		kata-raw-nn all -> = symmetry 0.*\nsymmetry 7.*
		kata-raw-nn 8 -> \? syntax error
		lz-analyze ownership true -> \? syntax error
		kata-analyze ownership maybe -> \? syntax error
		kata-genmove_analyze w 1 pvVisits true rootInfo false -> =\n(` + info + `\n)+play \w+`)
	c.Send("7 kata-analyze b 1 ownership true rootInfo true")
	c.Until(func(line string) bool { return line == "=7" })
	line := c.Until(func(line string) bool { return strings.HasPrefix(line, "info") })[0]
	if a := parseInfo(strings.Fields(line), true, 8); a.Candidates[0].Lead == nil {
		t.Errorf("the controller finds no lead in %q", line)
	}
	c.Send("name")
	c.expect("kata-analyze", `(`+info+`rootInfo visits \d+ `+values+` ownership( `+number+`){12}\n?)*`)
	c.expect("name", "= Kishi")
	if _, owners, _ := strings.Cut(line, " ownership "); len(strings.Fields(owners)) != 12 {
		t.Errorf("not an owner for each point: %q", line)
	}
}

func TestRootVisitsIncludeAKeptTree(t *testing.T) {
	kept := game.Analysis{Nodes: 10, Candidates: []game.Candidate{{Move: "D4", Visits: 300}, {Move: "E5", Visits: 45}}}
	if line := kataInfo(request{rootInfo: true}, &kept); !strings.Contains(line, "rootInfo visits 345 ") {
		t.Errorf("got %q", line)
	}
}

func TestEverySwitchOfKataAnalyzeIsAccepted(t *testing.T) {
	c := connect(t, gogame.Game{}, game.Limits{Nodes: 20})
	c.run("boardsize 5")
	for _, options := range []string{
		"2.5",
		"interval 0.5 minmoves 0 maxmoves 999999999",
		"rootInfo TRUE ownership true ownershipStdev true",
		"noResultValue true",
		"movesOwnership true movesOwnershipStdev false pvVisits true pvEdgeVisits true",
		"avoid w A1,B1 3 allow b C3,pass, 1",
	} {
		c.run("clear_board\nkata-genmove_analyze b " + options + ` -> =\n(info [^\n]*\n)+play \w+`)
	}
	c.run(`kata-genmove_analyze b maxmoves 1 minmoves 5 -> =\n(info [^\n]* order 0 pv( [A-E]\d| pass)+\n)+play \w+
		kata-analyze interval nan -> \? syntax error
		kata-analyze colour true -> \? syntax error`)
}

func TestFischerCaps(t *testing.T) {
	c := config(gogame.Game{}, game.Limits{Nodes: 5})
	spy := &watcher{Engine: c.Engine}
	c.Engine = spy
	session := connectTo(t, c)
	session.run("boardsize 5\nkata-time_settings fischer-capped 600 100 650 2\ngenmove b -> = \\w+")
	limit := spy.limits.Budget(1).Limit
	if spy.limits.Clock.Main != 650*time.Second || limit < time.Second || limit >= 2*time.Second {
		t.Errorf("a move may take %v, and leaves %+v", limit, spy.limits.Clock)
	}
	session.run("kata-time_settings fischer-capped 600 100 -1 -1\ngenmove w -> = \\w+")
	if spy.limits.Time != 0 || spy.limits.Clock.Main < 690*time.Second {
		t.Errorf("with no caps: %v and %+v", spy.limits.Time, spy.limits.Clock)
	}
}
