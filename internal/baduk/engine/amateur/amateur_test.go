package amateur

import (
	"math"
	"strings"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/network/predict"
	"github.com/kishi/kishi/internal/game"
)

// after returns a game on a board, after some moves of which Black's is the first.
func after(t *testing.T, rows, moves string) *baduk.Game {
	t.Helper()
	b, err := baduk.ParseBoard(strings.Join(strings.Fields(rows), "/"))
	if err != nil {
		t.Fatal(err)
	}
	rules, _ := baduk.ParseRules("chinese")
	g, err := baduk.NewGame(baduk.Setup{Board: b, First: baduk.Black, Rules: rules, Komi: 7})
	if err != nil {
		t.Fatal(err)
	}
	for text := range strings.FieldsSeq(moves) {
		point, _ := baduk.ParsePoint(text)
		err := g.Play(baduk.Move{Color: g.ToMove(), Point: point})
		if err != nil {
			t.Fatal(err)
		}
	}
	return g
}

// chanceOf returns how often a rank plays a move, over many players.
func chanceOf(g *baduk.Game, rank game.Rank, move string) (chance float64) {
	const players = 40
	for seed := range uint64(players) {
		chance += share(Predict(g, g.ToMove(), StyleOf(rank), seed), move) / players
	}
	return chance
}

func share(p predict.Prediction, move string) float64 {
	for _, guess := range p.Guesses {
		if guess.Move.String() == move {
			return guess.Probability
		}
	}
	return 0
}

func TestEveryRankSavesABigGroupFromAtari(t *testing.T) {
	g := after(t, `
		.........
		.........
		...xx....
		..xoox...
		..xoo.o..
		....x....
		......o..
		..x......
		.........`, "D4")
	for _, rank := range []game.Rank{game.WeakestRank, game.StrongestRank} {
		if chance := chanceOf(g, rank, "F5"); chance < 0.99 {
			t.Errorf("%v connects %.2f of the time", rank, chance)
		}
	}
}

func TestOnlyWeakRanksRunFromAWorkingLadder(t *testing.T) {
	empty := strings.Repeat(strings.Repeat(".", 19)+" ", 19)
	g := after(t, empty, "K10 D4 J11 D16 L10 K11 Q4 C10 K12 L11 M11 L12 L13")
	runs := func(rank game.Rank) (count int) {
		for seed := range uint64(100) {
			p := newPlayer(g, baduk.White, StyleOf(rank), seed)
			p.Style = StyleOf(rank) // as after the opening
			escape, _ := baduk.ParsePoint("M12")
			if p.misread(p.describe(escape), 0.7) > overlookedPolicy {
				count++
			}
		}
		return count
	}
	if runs(game.WeakestRank) < 25 || runs(game.StrongestRank) > 0 {
		t.Errorf("%d of 100 beginners run, and %d dan players", runs(game.WeakestRank), runs(game.StrongestRank))
	}
}

func TestAMissedVitalPointStaysMissed(t *testing.T) {
	const straightThree = `
		...ox....
		oooox....
		xxxxx....
		.........
		.......o.
		..x......
		......o..
		...x..o..
		.........`
	first, later := after(t, straightThree, ""), after(t, straightThree, "E2 F2")
	sees := func(g *baduk.Game, seed uint64) bool {
		p := newPlayer(g, baduk.Black, StyleOf(game.WeakestRank), seed)
		vital, _ := baduk.ParsePoint("B9")
		return p.misread(p.describe(vital), 1) == 1
	}
	const players = 100
	seen := 0
	for seed := range uint64(players) {
		if sees(first, seed) != sees(later, seed) {
			t.Errorf("player %d changed their mind", seed)
		}
		if sees(first, seed) {
			seen++
		}
	}
	if seen < players/3 || seen > 3*players/4 {
		t.Errorf("%d of %d beginners see the vital point", seen, players)
	}
}

func TestNobodyFillsAnEyeOrOpensOnTheEdge(t *testing.T) {
	g := after(t, `
		.x.xo....
		xxxxo....
		ooooo....
		.........
		.........
		.........
		......x..
		..x......
		.........`, "")
	for _, move := range []string{"A9", "C9", "J1", "E1", "J5"} {
		if chance := chanceOf(g, game.WeakestRank, move); chance > 0 {
			t.Errorf("%s has a chance of %g", move, chance)
		}
	}
	total := 0.0
	for _, guess := range Predict(g, baduk.Black, StyleOf(game.WeakestRank), 1).Guesses {
		total += guess.Probability
	}
	if math.Abs(total-1) > 1e-6 {
		t.Errorf("the chances add up to %g", total)
	}
}

func TestEachRankIsBetterInEveryWay(t *testing.T) {
	for _, rank := range game.Ranks()[1:] {
		below, s := StyleOf(rank-1), StyleOf(rank)
		readsBetter := s.BlindSpots < below.BlindSpots && s.LadderMisreads < below.LadderMisreads
		if s.Skill <= below.Skill || s.Habit >= below.Habit || !readsBetter {
			t.Errorf("%v is %+v, after %+v", rank, s, below)
		}
	}
}
