package gogame

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/networktest"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/gametest"
)

func TestEngineFollowsItsSlot(t *testing.T) {
	n, err := network.Load(networktest.File(t, 15))
	if err != nil {
		t.Fatal(err)
	}
	g := Custom{Network: new(network.Slot)}
	e, s := g.NewEngine(game.EngineOptions{Threads: 1, MemoryMB: 1}), gametest.Start(t, g, nine, "E5")
	var views []string
	for _, in := range []*network.Network{nil, n, nil} {
		g.Network.Put(in)
		views = append(views, e.(game.StaticEvaluator).StaticEvaluation(s, 0))
	}
	if views[0] == views[1] || views[0] != views[2] {
		t.Errorf("the built-in network, another and the built-in one again gave %q", views)
	}
}

// settled has a dead stone in each side's territory. Black has 45 points of area to 36.
const settled = "..x.xo.../.ox.xoooo/..xxxo.../xxx.xo.o./..x.xoooo/.xxxxo.../..x.xo.x./x.x.xo.../..x.xo..."

func TestNetworkEndsAGameAsAPersonWould(t *testing.T) {
	g := Game{}
	open := strings.Replace(settled, ".xxxxo.../..x.xo.x.", ".xxxx..../..x.xo.x.", 1)
	for _, c := range []struct {
		why, position, rules, moves string
		passes                      bool
	}{
		{"all is settled", settled + " x", "japanese", "", true},
		{"all is settled", settled + " o", "japanese", "pass", true},
		{"dead stones may stay", settled + " o", "chinese", "pass", true},
		{"the loser passes too", settled + " x", "chinese", "pass", true},
		{"dead stones count as alive", settled + " x", "tromp-taylor", "pass", false},
		{"a border is open", open + " o", "japanese", "pass", false},
		{"a border is open", open + " o", "chinese", "pass", false},
		{"the game has just begun", strings.Repeat("........./", 8) + "......... x", "chinese", "E5 pass", false},
	} {
		s := gametest.Start(t, g, game.Setup{"position": c.position, "rules": c.rules}, c.moves)
		if a := gametest.Search(t, g, s, game.Limits{Nodes: 64}); (a.Best == game.Pass) != c.passes || a.Resign {
			t.Errorf("%s under %s rules, and after %q it chose %s", c.why, c.rules, c.moves, a.Best)
		}
	}
	s := gametest.Start(t, g, game.Setup{"position": settled + " x"}, "pass pass")
	dead, err := g.NewEngine(game.EngineOptions{}).(game.DeadStoneFinder).DeadStones(t.Context(), s)
	if err != nil || !slices.Equal(dead, []string{"B8", "H3"}) {
		t.Errorf("the dead stones are %v: %v", dead, err)
	}
	a := gametest.Search(t, g, s, game.Limits{Nodes: 64, Ownership: true})
	if lead := *a.Candidates[0].Lead; math.Abs(lead-1.5) > 1.5 || a.Ownership[10] < 0.5 || a.Ownership[8] > -0.5 {
		t.Errorf("Black leads by 1.5 and has the left side, not by %.1f with %v", lead, a.Ownership)
	}
}

// The network alone is unsure of a draw, and the count is not.
func TestNetworkCountsADeadHeat(t *testing.T) {
	g := Game{}
	const drawn = ".o.oxxxx./...ooxx.x/.oooxx.x./ooxxxxxx./oxxxoxxxx/x.xoooxxo/.xooo.ooo/xxxxoo.../xxxxxo... o"
	s := gametest.Start(t, g, game.Setup{"position": drawn, "komi": "7"}, "pass")
	a := gametest.Search(t, g, s, game.Limits{Nodes: 64})
	if math.Abs(a.Candidates[0].Winrate-0.5) > 0.1 || a.Best != game.Pass {
		t.Errorf("in a drawn game it chose %+v", a.Candidates[0])
	}
}

func TestNetworkResignsOnlyALostGame(t *testing.T) {
	g := Game{}
	s := gametest.Start(t, g, game.Setup{"handicap": "9"}, "")
	a := gametest.Search(t, g, s, game.Limits{Nodes: 8})
	if a.Resign || a.Best == game.Pass || *a.Candidates[0].Lead > -50 {
		t.Errorf("giving nine stones, it chose %+v", a)
	}
	for wasted, resigns := range map[int]bool{0: false, 3: true} {
		s := gametest.Start(t, g, nine, "")
		for i := range 28 {
			move := gametest.Search(t, g, s, game.Limits{Nodes: 1}).Best
			if i%2 == 0 && i < 2*wasted {
				move = []string{"A1", "J1", "A9"}[i/2]
			}
			if err := s.Play(move); err != nil {
				t.Fatal(err)
			}
		}
		if a := gametest.Search(t, g, s, game.Limits{Nodes: 32}); a.Resign != resigns {
			t.Errorf("after %d wasted moves it leads by %.1f, and resigns %v", wasted, *a.Candidates[0].Lead, a.Resign)
		}
	}
}
