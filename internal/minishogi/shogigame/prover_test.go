package shogigame

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/game"
)

const mateInThree = "+S1+R2/3g1/3kp/PK3/5 b BGSrb 1"

func pose(t *testing.T, position, moves string) game.State {
	s, err := Game{}.StartProblem(game.Setup{"position": position})
	if err == nil {
		err = game.PlayAll(s, strings.Fields(moves))
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestProve(t *testing.T) {
	p, err := Game{}.Prove(t.Context(), pose(t, mateInThree, ""), game.Question{}, game.EngineOptions{})
	if err != nil || p.Result != game.Mate || p.Plies != 3 || p.Moves[0] != p.Line[0] ||
		fmt.Sprint(slices.Sorted(slices.Values(p.Moves))) != "[B*3d S*3d]" {
		t.Fatalf("got %+v, %v", p, err)
	}
	p, _ = Game{}.Prove(t.Context(), pose(t, "4k/5/5/3R1/K4 b - 1", ""), game.Question{}, game.EngineOptions{})
	if p.Result != game.NoMate || len(p.Moves) != 0 || len(p.Failures) != 3 || len(p.Failures[0].Moves) != 2 {
		t.Errorf("got %+v", p)
	}
}

func TestTry(t *testing.T) {
	for moves, want := range map[string]string{
		"B*3d":                     "mate 1 true",
		"B*3d 2c1d":                "mated 0 true",
		"B*3d 2c1d G*2e":           "mated 0 true",
		"5d5c":                     "no-check 0 false",
		"G*1d":                     "mate 7 true",
		"3a3b 2c1d 3b3d 1d1e 3d1d": "none 0 false",
	} {
		r, err := Game{}.Try(t.Context(), pose(t, mateInThree, ""), nil, strings.Fields(moves), game.EngineOptions{})
		if err != nil || fmt.Sprint(r.Result, " ", r.Plies, " ", r.Right) != want {
			t.Errorf("%s: got %+v, %v", moves, r, err)
		}
	}
}

func TestFindProblems(t *testing.T) {
	for _, c := range [][3]string{
		{mateInThree, "B*3d 2c1d G*2e", "0:3 "},
		{mateInThree, "", "0:3 "},
		{"4k/5/4P/5/K4 b G 1", "G*1b", ""},
		{"4k/5/4P/5/K4 b G 1", "5e5d 1a2a", "0:1 "},
	} {
		got := ""
		for _, p := range (Game{}).FindProblems(t.Context(), pose(t, c[0], c[1])) {
			got += fmt.Sprintf("%d:%d ", p.After, len(p.Line))
		}
		if got != c[2] {
			t.Errorf("%s, %s: got %q", c[0], c[1], got)
		}
	}
}

func TestFEN(t *testing.T) {
	for fen, want := range map[string]string{
		"rbsgk/4p/5/P4/KGSBR[-] w 0 1":               "rbsgk/4p/5/P4/KGSBR b - 1",
		"rbsgk/4p/5/P4/KGSBR[] b - - 7 3":            "rbsgk/4p/5/P4/KGSBR w - 6",
		"4k/5/5/5/K4[GGp] w - 2":                     "4k/5/5/5/K4 b 2Gp 3",
		`4k/5/5/5/K4[P] w - - bm P@e4; acd 12; c0 "`: "4k/5/5/5/K4 b P 1",
	} {
		if got := pose(t, fen, "").Position(); got != want {
			t.Errorf("%s: got %s", fen, got)
		}
	}
}
