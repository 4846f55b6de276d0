package level

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/clock"
	"github.com/kishi/kishi/internal/game/gametest"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/wudao/wudaogame"
)

// eachGame runs a test on each game, on a board where a game is soon over.
func eachGame(t *testing.T, test func(*testing.T, game.Game, game.State)) {
	setups := map[game.Game]game.Setup{gogame.Game{}: {"size": "7"}, shogigame.Game{}: nil, wudaogame.Game{}: nil}
	for g, setup := range setups {
		t.Run(g.Info().Name, func(t *testing.T) { test(t, g, gametest.Start(t, g, setup, "")) })
	}
}

func open(t *testing.T, g game.Game, n int, seed uint64) game.Engine {
	t.Helper()
	e, err := New(g, n, game.EngineOptions{Seed: seed})
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func search(t *testing.T, e game.Engine, s game.State) game.Analysis {
	t.Helper()
	a, err := e.Search(t.Context(), s, game.Limits{}, nil)
	if err != nil || a.Best != a.Candidates[0].Move || !slices.Contains(s.Legal(), a.Best) {
		t.Fatalf("%s: %+v, %v", s.Position(), a, err)
	}
	return a
}

// play plays a game out, and returns its moves and its winner.
func play(t *testing.T, start game.State, players ...game.Engine) ([]game.Move, game.Side) {
	t.Helper()
	s := start.Clone()
	for s.Outcome() == nil {
		a := search(t, players[s.ToMove()], s)
		if a.Resign {
			return s.Moves(), s.ToMove().Other()
		}
		if err := s.Play(a.Best); err != nil || len(s.Moves()) > 600 {
			t.Fatalf("after %v: %v", s.Moves(), err)
		}
	}
	if scorer, ok := s.(game.TerritoryScorer); ok {
		dead, err := players[0].(game.DeadStoneFinder).DeadStones(t.Context(), s)
		err = errors.Join(err, scorer.MarkDead(dead))
		if err != nil {
			t.Fatal(err)
		}
	}
	return s.Moves(), s.Outcome().Winner
}

func TestNames(t *testing.T) {
	levels := map[string]int{"level1": 1, "level10": 10, "level0": 0, "level11": 0, "level01": 0, "3": 0}
	for name, want := range levels {
		if n, ok := Parse(name); n != want || ok != (want > 0) {
			t.Errorf("%s is level %d, %v", name, n, ok)
		}
	}
	for _, n := range []int{0, Top + 1} {
		if _, err := New(wudaogame.Game{}, n, game.EngineOptions{}); err == nil {
			t.Errorf("there is a level %d", n)
		}
	}
}

func TestTheSeedDecidesTheGame(t *testing.T) {
	eachGame(t, func(t *testing.T, g game.Game, start game.State) {
		used, other := open(t, g, 3, 1), open(t, g, 3, 2)
		first, _ := play(t, start, used, used)
		again, _ := play(t, start, used, open(t, g, 3, 1))
		different, _ := play(t, start, other, other)
		if !slices.Equal(first, again) || slices.Equal(first, different) {
			t.Errorf("seeds 1, 1 and 2 gave\n%v\n%v\n%v", first, again, different)
		}
	})
}

func TestEveryLevelVariesItsOpening(t *testing.T) {
	if testing.Short() {
		t.Skip("the upper levels are too slow for -short")
	}
	eachGame(t, func(t *testing.T, g game.Game, start game.State) {
		for n := 1; n < Top; n++ {
			openings := map[string]bool{}
			for seed := uint64(0); seed < 8 && len(openings) < 2; seed++ {
				s, e := start.Clone(), open(t, g, n, seed)
				for range 4 {
					if err := s.Play(search(t, e, s).Best); err != nil {
						t.Fatal(err)
					}
				}
				openings[s.Position()] = true
			}
			if len(openings) < 2 {
				t.Errorf("level %d always opens with %v", n, openings)
			}
		}
	})
}

func TestHigherLevelsWin(t *testing.T) {
	if testing.Short() {
		t.Skip("matches are too slow for -short")
	}
	eachGame(t, func(t *testing.T, g game.Game, start game.State) {
		for _, low := range []int{1, 3} {
			const games = 12
			wins := 0
			for i := range uint64(games) {
				players := []game.Engine{open(t, g, low, i), open(t, g, low, i)}
				players[i%2] = open(t, g, low+3, i)
				if _, winner := play(t, start, players...); winner == game.Side(i%2) {
					wins++
				}
			}
			if wins < games*2/3 {
				t.Errorf("level %d beat level %d in %d games of %d", low+3, low, wins, games)
			}
		}
	})
}

func TestTimeEndsASearch(t *testing.T) {
	eachGame(t, func(t *testing.T, g game.Game, start game.State) {
		endless := withStrength(g, func(game.State) game.Strength { return game.Strength{Nodes: 1 << 50} }, 1)
		stopped, stop := context.WithCancel(t.Context())
		stop()
		for _, c := range []struct {
			ctx    context.Context
			limits game.Limits
		}{
			{t.Context(), game.Limits{Time: time.Millisecond}},
			{t.Context(), game.Limits{Clock: &clock.Clock{}}},
			{stopped, game.Limits{}},
		} {
			a, err := endless.Search(c.ctx, start, c.limits, nil)
			if err != nil || !slices.Contains(start.Legal(), a.Best) {
				t.Errorf("%+v gave %+v, %v", c.limits, a, err)
			}
		}
	})
}

func TestChoiceFollowsTheSoftmax(t *testing.T) {
	candidates := []game.Candidate{
		{Move: "a", Visits: 60, Prior: 0.1},
		{Move: "b", Visits: 30, Prior: 0.3},
		{Move: "ugly", Visits: 10, Prior: 0.6},
	}
	random := rand.New(rand.NewPCG(1, 2))
	for strength, want := range map[game.Strength][3]float64{
		{}:                 {1, 0, 0},
		{Temperature: 1}:   {2. / 3, 1. / 3, 0},
		{Temperature: 0.5}: {0.8, 0.2, 0},
		{PriorMoveRate: 1}: {0.1, 0.9, 0},
	} {
		const draws = 10_000
		var got [3]float64
		for range draws {
			got[sample(candidates, strength, func(move string) bool { return move != "ugly" }, random)] += 1. / draws
		}
		if math.Abs(got[0]-want[0]) > 0.02 || got[2] != 0 {
			t.Errorf("%+v chose %.2f, want %.2f", strength, got, want)
		}
	}
}

func TestABeginnerMatesInOne(t *testing.T) {
	g := shogigame.Game{}
	for seed := range uint64(20) {
		s := gametest.Start(t, g, game.Setup{"position": "4k/5/4P/5/K4 b G 1"}, "")
		if a := search(t, open(t, g, 1, seed), s); a.Best != "G*1b" {
			t.Fatalf("with seed %d it played %s", seed, a.Best)
		}
	}
}

func TestABeginnerOpensAwayFromTheEdge(t *testing.T) {
	g := gogame.Game{}
	for size, edge := range map[string]string{"9": "J", "13": "N", "19": "T"} {
		s, e := gametest.Start(t, g, game.Setup{"size": size}, ""), open(t, g, 1, 1)
		for range 8 {
			move := search(t, e, s).Best
			if move == game.Pass || strings.Contains("A"+edge, move[:1]) || move[1:] == "1" || move[1:] == size {
				t.Errorf("on size %s it played %s after %v", size, move, s.Moves())
			}
			if err := s.Play(move); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestABeginnerPassesOnlyWhenTheGameIsOver(t *testing.T) {
	const (
		finished = "...xo../.x.xo.o/...xooo/xxxxo../...xo.o/.x.xooo/...xo.o"
		open7    = "......./.x..o../......./..x.o../......./..x.o../......."
	)
	g := gogame.Game{}
	for _, rules := range []string{"chinese", "japanese"} {
		for seed := range uint64(4) {
			e := open(t, g, 1, seed)
			after := func(position string) game.Analysis {
				setup := game.Setup{"position": position, "rules": rules, "komi": "0.5"}
				return search(t, e, gametest.Start(t, g, setup, game.Pass))
			}
			if a := after(finished + " o"); a.Best != game.Pass {
				t.Errorf("%s: the winner played on with %s", rules, a.Best)
			}
			if a := after(finished + " x"); a.Best != game.Pass && !a.Resign {
				t.Errorf("%s: the loser played on with %s", rules, a.Best)
			}
			if a := after(open7 + " x"); a.Best == game.Pass {
				t.Errorf("%s: it passed in the opening", rules)
			}
		}
	}
}
