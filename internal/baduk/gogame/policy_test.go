package gogame

import (
	"slices"
	"testing"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/gametest"
)

func rankByPolicy(s game.State, only []string, locality float64) game.Analysis {
	return Game{}.NewEngine(game.EngineOptions{}).(game.PolicyRanker).RankByPolicy(s, only, locality)
}

func TestLocalityDrawsThePolicyToTheLastMove(t *testing.T) {
	s := gametest.Start(t, Game{}, nil, "D4")
	corners := []string{"Q16", "R16", "Q17", "D16", "C16", "D17", "Q4", "Q3", "R4"}
	if a := rankByPolicy(s, nil, 0); !slices.Contains(corners, a.Best) || len(a.Candidates) != 360 {
		t.Errorf("with no locality it chose %s of %d moves", a.Best, len(a.Candidates))
	}
	if a := rankByPolicy(s, nil, 6); !slices.Contains([]string{"C3", "C4", "D3", "D5", "E4"}, a.Best) {
		t.Errorf("with locality it chose %s", a.Best)
	}
	if a := rankByPolicy(s, []string{"A1", "K10", "D4"}, 0); a.Best != "K10" || len(a.Candidates) != 2 {
		t.Errorf("of three moves, one illegal, it gave %+v", a.Candidates)
	}
}

func TestThePolicySeesTheEnd(t *testing.T) {
	s := gametest.Start(t, Game{}, game.Setup{"position": settled + " x"}, "")
	if a := rankByPolicy(s, nil, 3); a.Best != game.Pass || a.Resign {
		t.Errorf("with all settled it chose %s", a.Best)
	}
	s = gametest.Start(t, Game{}, game.Setup{"position": lastPoint + "x", "komi": "60.5"}, "")
	if a := rankByPolicy(s, nil, 0); a.Best == game.Pass || a.Resign {
		t.Errorf("in a lost game that has just begun it chose %s, and resigns %v", a.Best, a.Resign)
	}
	for range 24 {
		_ = game.PlayAll(s, []string{game.Pass, game.Pass})
	}
	_ = game.PlayAll(s, []string{"A9", "J9"})
	if a := rankByPolicy(s, nil, 0); !a.Resign {
		t.Errorf("late in a lost game it chose %s", a.Best)
	}
}
