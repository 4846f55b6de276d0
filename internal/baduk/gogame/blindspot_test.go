package gogame

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/gametest"
)

// The values are those of perfect play without komi: van der Werf and Winands, "Solving Go
// for rectangular boards" (2009), and for 7x7 the players' consensus.
func TestSmallBoardsAreValuedNearPerfectPlay(t *testing.T) {
	for _, c := range []struct {
		size, centre string
		lead, margin float64
	}{{"3", "B2", 9, 4}, {"5", "C3", 25, 6}, {"7", "D4", 9, 2}} {
		s := gametest.Start(t, Game{}, game.Setup{"size": c.size, "komi": "0"}, "")
		best := gametest.Search(t, Game{}, s, game.Limits{Nodes: 100}).Candidates[0]
		if best.Move != c.centre || math.Abs(*best.Lead-c.lead) > c.margin {
			t.Errorf("size %s: %s leads by %.1f", c.size, best.Move, *best.Lead)
		}
	}
}

func TestUnlearnedBoardsAreOpenedInACorner(t *testing.T) {
	for size, rows := range map[string]string{"25": "3 4 5 21 22 23", "21x7": "3 4 5"} {
		s := gametest.Start(t, Game{}, game.Setup{"size": size, "komi": "7"}, "")
		best := gametest.Search(t, Game{}, s, game.Limits{Nodes: 10}).Candidates[0]
		if !slices.Contains(strings.Fields(rows), best.Move[1:]) || math.Abs(*best.Lead) > 5 {
			t.Errorf("size %s: %s leads by %.1f", size, best.Move, *best.Lead)
		}
	}
}

func TestALadderIsValuedByItsBreaker(t *testing.T) {
	lead := func(whiteStone string) float64 {
		moves := "C4 D4 D5 " + whiteStone + " E3 C11 D3 E4 F4 E5 E6 F5 G5 F6"
		s := gametest.Start(t, Game{}, game.Setup{"size": "13"}, moves)
		return *gametest.Search(t, Game{}, s, game.Limits{Nodes: 60}).Candidates[0].Lead
	}
	if works, broken := lead("K3"), lead("K10"); works < 5 || broken > -2 {
		t.Errorf("Black leads by %.1f if the ladder works, and by %.1f if it is broken", works, broken)
	}
}

func TestASekiIsLeftAlone(t *testing.T) {
	const seki = ".x.xo.o.o/xxxxooooo/xoooxxxoo/xo.o.x.xo/xoooxxxoo/xxxxooooo/.x.xo.o.o "
	for _, side := range []string{"x", "o"} {
		s := gametest.Start(t, Game{}, game.Setup{"position": seki + side, "komi": "0.5"}, "")
		a := gametest.Search(t, Game{}, s, game.Limits{Nodes: 100})
		if slices.Contains([]string{"C4", "E4", "G4"}, a.Best) {
			t.Errorf("%s played %s", side, a.Best)
		}
	}
}
