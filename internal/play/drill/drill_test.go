package drill

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/play/review"
)

func stateAfter(t *testing.T, g game.Game, setup game.Setup, moves string) game.State {
	t.Helper()
	s, err := g.Start(setup)
	if err == nil {
		err = game.PlayAll(s, strings.Fields(moves))
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// In race, two large groups have one liberty each, and Black must capture at D1.
//
//	6 . . O O X X
//	5 . O X X O X
//	4 . O X O O X
//	3 . O X O O X
//	2 . O X O O X
//	1 . O X . O X
const race = "........./........./........./..ooxx.../.oxxox.../.oxoox.../.oxoox.../.oxoox.../.ox.ox... x"

func TestWhichMistakesAreSet(t *testing.T) {
	fight := game.Setup{"position": race}
	hanging := game.Setup{"position": "rbsgk/5/4p/P4/KGSBR b - 1"}
	for _, c := range []struct {
		name         string
		game         game.Game
		setup        game.Setup
		played, best string
		want         error
	}{
		{"a fight", gogame.Game{}, fight, "J9", "D1", nil},
		{"a good move", gogame.Game{}, game.Setup{"size": "9"}, "E5", "F5", ErrUnconfirmed},
		{"the review's move is bad", gogame.Game{}, fight, "J9", "A9", ErrUnconfirmed},
		{"any sane move would do", gogame.Game{}, game.Setup{"size": "19"}, "A1", "Q16", ErrTrivial},
		{"a piece for nothing", shogigame.Game{}, hanging, "1e1d", "1e1c", nil},
	} {
		s := stateAfter(t, c.game, c.setup, "")
		m := Mistake{Verdict: review.Verdict{Move: c.played, Best: c.best}, State: s}
		e := c.game.NewEngine(game.EngineOptions{Threads: 1, MemoryMB: 8})
		answers, err := Make(t.Context(), c.game, e, m)
		if !errors.Is(err, c.want) {
			t.Errorf("%s: got %+v and %v, want %v", c.name, answers, err, c.want)
			continue
		}
		if err != nil {
			continue
		}
		mistake := answers[len(answers)-1]
		if !answers[0].Right() || mistake.Right() || mistake.Move != c.played || len(mistake.Line) == 0 {
			t.Errorf("%s: %+v", c.name, answers)
		}
	}
}

func TestAnyMoveThatLosesLittleIsRight(t *testing.T) {
	g := gogame.Game{}
	s := stateAfter(t, g, game.Setup{"size": "19"}, "")
	e := g.NewEngine(game.EngineOptions{Threads: 1, MemoryMB: 8})
	for move, right := range map[string]bool{"C4": true, "A1": false, "pass": false} {
		a, err := Judge(t.Context(), e, s, "Q16", move)
		if err != nil || a.Right() != right || (*a.Points < 2) != right {
			t.Errorf("%s: %+v, %v", move, a, err)
		}
	}
}

func TestAMoveOutsideThePolicyCannotBeFound(t *testing.T) {
	g := gogame.Game{}
	natural, findable, err := glance(t.Context(), g, stateAfter(t, g, game.Setup{"size": "19"}, "Q16 D4"))
	sensible := slices.Contains(findable, "Q4") && !slices.Contains(findable, "K10")
	if err != nil || len(natural) != naturalMoves || !sensible {
		t.Errorf("%v, of which %v can be found; %v", natural, findable, err)
	}
}

// keyPointEngine gives the game to whoever plays one point.
type keyPointEngine struct{ point string }

func (keyPointEngine) NewGame() {}

func (e keyPointEngine) Search(
	_ context.Context, s game.State, _ game.Limits, _ func(game.Analysis),
) (game.Analysis, error) {
	best := game.Candidate{Move: e.point, Winrate: 0.99}
	if !slices.Contains(s.Legal(), e.point) {
		best = game.Candidate{Move: s.Legal()[0], Winrate: 0.01}
	}
	best.PV = []string{best.Move}
	return game.Analysis{Best: best.Move, Candidates: []game.Candidate{best}}, nil
}

func TestAMistakeIsNotSetIfOnlyAnEngineWouldFindTheAnswer(t *testing.T) {
	g := gogame.Game{}
	s := stateAfter(t, g, game.Setup{"size": "19"}, "Q16 D4")
	for answer, want := range map[string]error{"Q4": nil, "B10": ErrObscure} {
		m := Mistake{Verdict: review.Verdict{Move: "D16", Best: answer}, State: s}
		_, err := Make(t.Context(), g, keyPointEngine{answer}, m)
		if !errors.Is(err, want) {
			t.Errorf("with the answer %s: got %v, want %v", answer, err, want)
		}
	}
}

func TestRepeatedMistakesAreOne(t *testing.T) {
	s := stateAfter(t, gogame.Game{}, game.Setup{"size": "19"}, "")
	mistake := func(number int, best, reply string, points float64) Mistake {
		v := review.Verdict{Number: number, Best: best, Reply: []string{reply}, Points: &points}
		return Mistake{Verdict: v, State: s}
	}
	var numbers [][]int
	for _, group := range Distinct([]Mistake{
		mistake(11, "C3", "K10", 6),
		mistake(13, "C3", "K11", 9),  // the same big point
		mistake(15, "D5", "K12", 7),  // the same fight
		mistake(17, "R17", "R3", 20), // something else
		mistake(31, "K3", "R3", 5),   // the same punishment
		mistake(41, "D6", "A1", 8),   // close to an old one, but much later
		mistake(45, "K3", "A3", 4),   // like one that only repeats another
		mistake(99, "C3", "A2", 30),  // the same point, in another stage of the game
	}) {
		var these []int
		for _, m := range group {
			these = append(these, m.Number)
		}
		numbers = append(numbers, these)
	}
	if want := [][]int{{99}, {17, 31}, {13, 15, 11}, {41}, {45}}; !slices.EqualFunc(numbers, want, slices.Equal) {
		t.Errorf("got %v, want %v", numbers, want)
	}
}

func TestKeysAreTheSameUnderSymmetry(t *testing.T) {
	key := func(moves string) string {
		return Key(gogame.Game{}, stateAfter(t, gogame.Game{}, game.Setup{"size": "9"}, moves))
	}
	for _, image := range []string{"G4 E5", "C6 E5", "G6 E5", "D3 E5", "F3 E5", "D7 E5", "F7 E5"} {
		if key(image) != key("C4 E5") {
			t.Errorf("%s is not taken for C4 E5", image)
		}
	}
	for _, other := range [][2]string{
		{"C4 E5", "C5 E5"},
		{"C4 E5", "C4 E5 pass"},
		{"B1 C1 A2 D2 B3 C3 J9 B2 C2", "B1 C1 A2 D2 B3 C3 J9 pass C2"}, // only the first has a ko
	} {
		if key(other[0]) == key(other[1]) {
			t.Errorf("%s is taken for %s", other[0], other[1])
		}
	}
}
