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
				a, err := e.Search(t.Context(), s, game.Limits{Nodes: 600}, nil)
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
		if a := gametest.Search(t, Game{}, s, game.Limits{Nodes: 800}); a.Resign != resigns || a.Candidates[0].Winrate > 0.25 {
			t.Errorf("komi %s: got %+v", komi, a)
		}
	}
}
