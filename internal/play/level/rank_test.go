package level

import (
	"math"
	"slices"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/network/networktest"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/gametest"
	"github.com/kishi/kishi/internal/wudao/wudaogame"
)

func openRank(t *testing.T, g game.Game, name string, seed uint64) game.Engine {
	t.Helper()
	rank, ok := game.ParseRank(name)
	e, err := NewRanked(g, rank, seed)
	if !ok || err != nil {
		t.Fatal(name, err)
	}
	return e
}

func TestRankNames(t *testing.T) {
	for name, want := range map[string]game.Rank{"18k": 1, "1k": 18, "1D": 19, "19k": 0, "0k": 0, "9d": 0, "": 0} {
		rank, ok := game.ParseRank(name)
		if rank != want || ok != (want > 0) {
			t.Errorf("%q is rank %d, %v", name, rank, ok)
		}
	}
	_, err := NewRanked(wudaogame.Game{}, game.FirstDan, 0)
	if err == nil {
		t.Error("Wudao has ranks")
	}
}

func TestRanksFinishGamesUnderEveryRuleSet(t *testing.T) {
	g := gogame.Game{}
	sizes := []string{"7", "9", "9x5", "3"}
	for i, rules := range baduk.RuleNames() {
		setup := game.Setup{"rules": rules, "size": sizes[i%len(sizes)]}
		if setup["size"] == "9" {
			setup["handicap"] = "3"
		}
		start := gametest.Start(t, g, setup, "")
		moves, _ := play(t, start, openRank(t, g, "18k", uint64(i)), openRank(t, g, "12k", uint64(i)))
		if len(moves) > 2*len(start.View().Cells)+20 {
			t.Errorf("%v took %d moves", setup, len(moves))
		}
	}
}

func TestAHigherRankWinsAndTheSeedDecidesHow(t *testing.T) {
	if testing.Short() {
		t.Skip("games on 19x19 are too slow for -short")
	}
	g := gogame.Game{}
	start := gametest.Start(t, g, nil, "")
	var games [2][]game.Move
	for i := range games {
		var winner game.Side
		games[i], winner = play(t, start, openRank(t, g, "14k", 1), openRank(t, g, "2k", 2))
		if winner != game.White {
			t.Errorf("14 kyu beat 2 kyu: %v", games[i])
		}
	}
	if !slices.Equal(games[0], games[1]) {
		t.Errorf("the same seeds gave\n%v\n%v", games[0], games[1])
	}
}

func TestARankNeitherPassesNorResignsInAHandicapOpening(t *testing.T) {
	g := gogame.Game{}
	s := gametest.Start(t, g, game.Setup{"handicap": "9"}, "R14 pass")
	for _, name := range []string{"18k", "3d"} {
		a := search(t, openRank(t, g, name, 1), s)
		if a.Best == game.Pass || a.Resign {
			t.Errorf("%s answered an early pass with %+v", name, a)
		}
	}
}

func TestRanksFollowAHumanImitationNetwork(t *testing.T) {
	g, err := gogame.Game{}.WithNetwork(networktest.Save(t, networktest.Human()))
	if err != nil {
		t.Fatal(err)
	}
	s := gametest.Start(t, g, game.Setup{"size": "9"}, "E5")
	imitate := func(g game.Game, rank game.Rank) []game.Candidate {
		return g.NewEngine(game.EngineOptions{}).(game.Imitator).Imitate(s, nil, rank, 1).Candidates
	}
	own := imitate(gogame.Game{}, game.WeakestRank)
	weak, strong := imitate(g, game.WeakestRank), imitate(g, game.StrongestRank)
	if len(weak) != len(s.Legal())-1 || len(own) == len(weak) || weak[0].Prior == strong[0].Prior {
		t.Errorf("%d moves by the model, and by the network %+v or %+v", len(own), weak, strong)
	}
	if math.Abs(*weak[0].Lead-*own[0].Lead) > 1e-6 {
		t.Errorf("the lead is %v, and not the built-in network's %v", *weak[0].Lead, *own[0].Lead)
	}
	search(t, openRank(t, g, "5k", 1), s)
}
