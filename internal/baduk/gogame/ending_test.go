package gogame

import (
	"slices"
	"testing"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/gametest"
)

// lastMoves has neutral points, a dead stone on each side, and a cut at C9 that Black
// must mend if White takes E9.
const lastMoves = `
	. . . X . O . . .
	. . X O O O . X .
	. . X X . O . . .
	. . . X X O O O .
	. O . X O O . . .
	. . . X . O . O .
	. X X X X O O . .
	. . . X O O . O .
	. . . X X O . . . `

// Whoever is ahead, and by however much, both sides fill the neutral points and pass.
func TestEndsAGameAsAPersonWould(t *testing.T) {
	for _, rules := range []string{"japanese", "chinese"} {
		for _, komi := range []string{"-30.5", "0.5", "30.5"} {
			s := gametest.Start(t, Game{}, game.Setup{"position": lastMoves + "o", "rules": rules, "komi": komi}, "")
			e := Game{}.NewEngine(game.EngineOptions{Threads: 1, MemoryMB: 4, Seed: 1})
			var stones []string
			for s.Outcome() == nil && len(stones) < 9 {
				a, err := e.Search(t.Context(), s, game.Limits{Nodes: 64}, nil)
				if err != nil || s.Play(a.Best) != nil {
					t.Fatal(a, err)
				}
				if a.Best != game.Pass {
					stones = append(stones, a.Best)
				}
			}
			needless := func(move string) bool { return !slices.Contains([]string{"E9", "E7", "E4", "C9"}, move) }
			if s.Outcome() == nil || slices.ContainsFunc(stones, needless) {
				t.Errorf("%s rules, komi %s: played %v", rules, komi, s.Moves())
			}
		}
	}
}

func TestResignsOnlyAClearLoss(t *testing.T) {
	for komi, resigns := range map[string]bool{"40.5": true, "-1.5": false} {
		s := gametest.Start(t, Game{}, game.Setup{"position": lastMoves + "x", "komi": komi}, "")
		for range 14 { // nobody resigns a game that has just begun
			_ = game.PlayAll(s, []string{game.Pass, game.Pass})
		}
		_ = game.PlayAll(s, []string{game.Pass, "E4"})
		a := gametest.Search(t, Game{}, s, game.Limits{Nodes: 64})
		if a.Resign != resigns || a.Candidates[0].Winrate > 0.25 {
			t.Errorf("komi %s: got %+v", komi, a)
		}
	}
}

// lastPoint has a fight left at D4, which is worth six points to whoever moves.
const lastPoint = `
	. . . X O . . . .
	. X . X O . . O .
	. . . X O . . . .
	. . X X . O O . .
	. . . X O O O . .
	. . . O . O O . .
	. . . X O . . . .
	. X . X O . . O .
	. . . X O . . . . `

func finalScore(t *testing.T, s game.State) float64 {
	dead, err := Game{}.NewEngine(game.EngineOptions{}).(game.DeadStoneFinder).DeadStones(t.Context(), s)
	if err != nil || s.(game.TerritoryScorer).MarkDead(dead) != nil {
		t.Fatal(dead, err)
	}
	return s.(*state).count().Lead()
}

func TestPassesChangeNoScoreByTerritory(t *testing.T) {
	scores := map[float64]bool{}
	// Each side plays a stone, since a position that is only set up has no turn.
	for first, moves := range map[string]string{"x": "B5 H3", "o": "H3 B5"} {
		s := gametest.Start(t, Game{}, game.Setup{"position": lastPoint + first, "rules": "japanese"}, moves)
		before := finalScore(t, s)
		scores[before] = true
		for range 3 {
			_ = s.Play(game.Pass)
			if finalScore(t, s) != before {
				t.Errorf("%s first: %v became %v after %v", first, before, finalScore(t, s), s.Moves())
			}
		}
	}
	if len(scores) != 2 {
		t.Errorf("the first move should matter here, and the scores are %v", scores)
	}
}

func TestTakesUpTheMoveThatTheOpponentPassed(t *testing.T) {
	setup := game.Setup{"position": lastPoint + "o", "rules": "japanese", "komi": "-14.5"}
	s := gametest.Start(t, Game{}, setup, "pass")
	before := finalScore(t, s)
	for s.Outcome() == nil && len(s.Moves()) < 9 {
		if s.ToMove() == game.White {
			_ = s.Play(game.Pass)
		} else if err := s.Play(gametest.Search(t, Game{}, s, game.Limits{Nodes: 64}).Best); err != nil {
			t.Fatal(err)
		}
	}
	if after := finalScore(t, s); before > 0 || after < 0 || s.Outcome() == nil {
		t.Errorf("Black's lead went from %v to %v by %v", before, after, s.Moves())
	}
}

func TestSettlesAGroupBeforeItAnswersAPass(t *testing.T) {
	for _, rules := range []string{"chinese", "japanese"} {
		const position = "...xo.o/xxxxoo./ooooooo/xxxxxxx/......./.x.x.x./....... o"
		s := gametest.Start(t, Game{}, game.Setup{"position": position, "komi": "15.5", "rules": rules}, "pass")
		if a := gametest.Search(t, Game{}, s, game.Limits{Nodes: 100}); a.Best != "B7" {
			t.Errorf("under %s rules Black needs B7 to live, and chose %s", rules, a.Best)
		}
	}
}
