package wudaogame

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/gametest"
	"github.com/kishi/kishi/internal/tools/testenv"
)

func TestRules(t *testing.T) {
	for _, size := range []string{"3", "4", "5"} {
		gametest.Rules(t, Game{}, game.Setup{"size": size}, 30)
	}
}

// The book proves every move of the usual start, which leaves nothing to search.
func TestEngine(t *testing.T) {
	gametest.Engine(t, Game{}, game.Setup{"position": "....x/...../..o../...../x.... x"}, 20_000)
}

func TestWinsSolvedEndgames(t *testing.T) {
	for _, row := range testenv.Table(t, "testdata/endgames.tsv") {
		if empty, _ := strconv.Atoi(row["empty"]); empty > 8 || testing.Short() && empty > 4 {
			continue
		}
		s := gametest.Start(t, Game{}, game.Setup{"position": row["position"]}, "")
		c := gametest.Search(t, Game{}, s, game.Limits{Nodes: 3_000_000}).Candidates[0]
		won := row["result"] == "win"
		if won && !slices.Contains(strings.Fields(row["winning_moves"]), c.Move) || c.Mate != 0 && won != (c.Mate > 0) {
			t.Errorf("%s is a %s by %q, but the search gave %+v", row["id"], row["result"], row["winning_moves"], c)
		}
	}
}

func TestPassesWhenItMustAndSeesTheDraw(t *testing.T) {
	s := gametest.Start(t, Game{}, nil, "d1 e3 a1 a4 b2 e5 b5 e4 d2 d4 b3 c4 e2 e1 b4 d5 b1 a2 d3 c1 c5 a5 a3 c2 c3 e3 e2 c2")
	if c := gametest.Search(t, Game{}, s, game.Limits{Depth: 12}).Candidates[0]; c.Move != game.Pass || *c.Score != 0 {
		t.Errorf("got %+v", c)
	}
}

// In both games a line wins on one path only, because the cycle rule bars a defence.
func TestWinsByTheCycleRuleStayOnTheirPath(t *testing.T) {
	small := game.Setup{"size": "4"}
	s := gametest.Start(t, Game{}, small, "c1 c4 a4 c2 b3 c3 a3 b4 b1 c3 d3 c1 a1 c1 a4 a2 b2 d2 d4 b4")
	if c := gametest.Search(t, Game{}, s, game.Limits{Depth: 20}).Candidates[0]; c.Mate != 0 {
		t.Errorf("brute force finds no win within 21 plies, but the search gave %+v", c)
	}

	s = gametest.Start(t, Game{}, small, "d3 a2 a3 a4 a1 c2 b3 c3 c1 c4")
	for e := (Game{}).NewEngine(game.EngineOptions{Threads: 1}); s.Outcome() == nil; {
		a, err := e.Search(t.Context(), s, game.Limits{Nodes: 300_000}, nil)
		if err != nil || s.Play(a.Best) != nil {
			t.Fatal(a, err)
		}
	}
	if s.Outcome().Winner != game.Black {
		t.Errorf("Black had a win, and it ended %+v after %v", s.Outcome(), s.Moves())
	}
}

func TestEitherSideMayBegin(t *testing.T) {
	s := gametest.Start(t, Game{}, nil, "")
	const whiteBegan = "...../...../..o../...../..... x"
	if err := game.GiveTurn(s, game.White); err != nil || s.Play("c3") != nil || s.Position() != whiteBegan {
		t.Fatalf("got %v and %s", err, s.Position())
	}
	if game.GiveTurn(s, game.White) == nil {
		t.Error("white moved twice")
	}
}

func TestTheCornerIsTheFairestOpening(t *testing.T) {
	empty, _ := Game{}.Start(nil)
	openings := Openings(empty)
	if len(openings) != 6 || !slices.Equal(openings[0].Images, []string{"a1", "a5", "e1", "e5"}) {
		t.Errorf("%+v", openings)
	}
	if corner, _ := (Game{}).Start(game.Setup{"start": "corner"}); len(Openings(corner)) > 0 {
		t.Error("a board with a stone has first moves")
	}
}

func TestHandicaps(t *testing.T) {
	for handicap, want := range map[string]string{
		"corner": "...../...../...../...../x.... o",
		"3":      "...../.x.x./...../.x.../..... o",
	} {
		if got := gametest.Start(t, Game{}, game.Setup{"start": handicap}, "").Position(); got != want {
			t.Errorf("handicap %s is %s", handicap, got)
		}
	}
	for _, setup := range []game.Setup{{"start": "9"}, {"start": "2", "position": ".../.../... x"}} {
		if _, err := (Game{}).Start(setup); err == nil {
			t.Errorf("%v was taken", setup)
		}
	}
}

func TestEndgamesHaveOneAnswer(t *testing.T) {
	starts, options := Game{}.BuiltInProblems(), game.EngineOptions{Threads: 1, MemoryMB: 2}
	if len(starts) < 60 {
		t.Fatalf("there are %d", len(starts))
	}
	for i := 0; i < len(starts) && (i < 20 || !testing.Short()); i += 3 {
		s := starts[i]
		proof, _ := Game{}.Prove(t.Context(), s, game.Question{}, options)
		answer, _ := Game{}.Prove(t.Context(), s, game.Question{Brief: true}, options)
		if proof.Result != game.Win || len(proof.Moves) != 1 || len(proof.Points) != len(s.Legal()) {
			t.Fatalf("%s: %+v", s.Position(), proof)
		}
		end, err := Game{}.Try(t.Context(), s, nil, answer.Line, options)
		wrong := slices.DeleteFunc(s.Legal(), func(m string) bool { return m == proof.Moves[0] })[:1]
		refuted, _ := Game{}.Try(t.Context(), s, nil, wrong, options)
		if err != nil || end.Result != game.Won || refuted.Right || len(refuted.Moves) != 1 {
			t.Errorf("%s: %v gives %+v, and %v gives %+v", s.Position(), answer.Line, end, wrong, refuted)
		}
	}
}

func TestTheEngineSaysWhatItHasProved(t *testing.T) {
	s := gametest.Start(t, Game{}, game.Setup{"position": "x.x../o..o./.xooo/xx.oo/oxxxx o"}, "")
	a := gametest.Search(t, Game{}, s, game.Limits{Nodes: 5_000_000, Lines: 3})
	best, next := a.Candidates[0], a.Candidates[1]
	if best.Move != "a3" || best.Proved != game.Win || best.Winrate != 1 || next.Proved != game.Loss {
		t.Errorf("got %+v", a.Candidates)
	}
}
