package mistake_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/study/mistake"
	"github.com/kishi/kishi/internal/game"
)

// stateOf plays some moves from a diagram, in which Black is to move.
func stateOf(t *testing.T, diagram, moves string) game.State {
	t.Helper()
	s, err := gogame.Game{}.Start(game.Setup{"position": strings.Join(strings.Fields(diagram), "/") + " x"})
	if err == nil {
		err = game.PlayAll(s, strings.Fields(moves))
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func mistakeOf(t *testing.T, s game.State, played, better string) game.Mistake {
	t.Helper()
	m := game.Mistake{Before: s, Played: strings.Fields(played), Better: strings.Fields(better)}
	for _, line := range [][]string{m.Played, m.Better} {
		if err := game.PlayAll(s.Clone(), line); err != nil {
			t.Fatal(err)
		}
	}
	return m
}

func empty(size int) string { return strings.Repeat(strings.Repeat(".", size)+" ", size) }

const (
	// Black's corner lives at B1.
	straightThree = `
		.........
		.....x...
		..o..x.x.
		.....x...
		.o..ox...
		....ox.x.
		oooooxx..
		xxxxoox..
		...xo.x..`
	// Black's three stones escape at E4.
	threeInAtari = `
		.........
		.........
		....o....
		...oxo...
		..oxxo...
		...o.....
		....x.x..
		..x......
		.........`
	settled = `
		...xo....
		.x.xo.oo.
		..xxo....
		.x.xoo.o.
		..xxxo...
		.x..xooo.
		..xxxxo..
		.x..xoo.o
		.........`
	// After this White's G7 has two liberties, and H7 starts a ladder to the lower left.
	ladderShape = "F7 G7 G8 K10 H6 K4"
	// Here a white stone at C3 breaks that ladder.
	brokenLadderShape = "F7 G7 G8 K10 H6 C3"
)

func TestKinds(t *testing.T) {
	for _, c := range []struct {
		name, diagram, moves, played, better string
		want                                 game.MistakeKind
	}{
		{"lets a group die", straightThree, "", "E8 B1", "B1 E8", mistake.LifeAndDeath},
		{"fails to kill", straightThree, "E8", "D8 B1", "B1 D8", mistake.LifeAndDeath},
		{"leaves stones in atari", threeInAtari, "", "G7 E4", "E4 G7", mistake.Atari},
		{"misses a capture", threeInAtari, "G7", "C7 E4", "E4 G5", mistake.Atari},
		{"runs in a ladder", empty(13), ladderShape + " H7", "G6 G5 F6 E6", "D4 G6", mistake.Ladder},
		{"runs with a breaker", empty(13), brokenLadderShape + " H7", "G6 G5", "J7 G6", mistake.LocalPlay},
		{"chases in a broken ladder", empty(13), brokenLadderShape + " H7 G6", "G5 F6", "F6 G5", mistake.Ladder},
		{"chases in a sound ladder", empty(13), ladderShape + " H7 G6", "G5 F6", "F6 G5", mistake.LocalPlay},
		{"answers on the edge", empty(19), "D4 D1", "D2 Q16", "Q16 Q4", mistake.SmallAnswer},
		{"answers in the wrong way", empty(19), "D4 F3", "F2 G2", "C6 Q16", game.OtherMistake},
		{"allows a cut", empty(19), "D4 D5 E5 Q16", "Q4 E4", "D16 C16", mistake.Cut},
		{"fails to connect", empty(19), "D4 D5 E5 Q16", "Q4 D16", "E4 Q4", mistake.Cut},
		{"fails to cut", empty(19), "D4 D5 E5", "Q4 D16", "E4 Q4", mistake.Cut},
		{"ignores an attachment", empty(19), "D4 D5", "Q16 C4", "E5 C4", mistake.Tenuki},
		{"takes the wrong side", empty(19), "D4 Q16", "K4 D16", "D16 Q4", mistake.WrongArea},
		{"is one line too low", empty(19), "D4 Q16", "B16 Q4", "C16 Q4", mistake.LocalPlay},
		{"plays a small point", settled, "", "A1 E1", "F1 G1", mistake.Endgame},
		{"passes", empty(9), "", "pass pass", "E5", game.OtherMistake},
	} {
		s := stateOf(t, c.diagram, c.moves)
		before := s.Position()
		got := gogame.Game{}.Classify(mistakeOf(t, s, c.played, c.better))
		if got != c.want || s.Position() != before {
			t.Errorf("a move that %s is %q, want %q, in %s", c.name, got, c.want, s.Position())
		}
	}
}

func TestThePointsGoWithTheGroup(t *testing.T) {
	comparison := gogame.CompareLines(mistakeOf(t, stateOf(t, straightThree, ""), "E8 B1", "B1 E8"))
	// Five stones and three points change sides.
	worst := comparison.Places()[0]
	if worst.Name != "lower-left" || worst.Points > -12 || worst.Points < -22 {
		t.Errorf("the worst loss is %.1f in the %s", worst.Points, worst.Name)
	}
	groups := comparison.Groups()
	if len(groups) != 1 || len(groups[0].Stones()) != 5 || !slices.Contains(groups[0].Stones(), baduk.Pt(0, 1)) {
		t.Errorf("the groups are %v", groups)
	}
}

func TestTheSameLineLosesNothing(t *testing.T) {
	comparison := gogame.CompareLines(mistakeOf(t, stateOf(t, straightThree, ""), "E8 B1", "E8 B1"))
	if len(comparison.Places())+len(comparison.Groups()) > 0 {
		t.Error(comparison.Places(), comparison.Groups())
	}
}

func TestThePhaseFollowsThePosition(t *testing.T) {
	const fourteenMoves = "C3 G7 C7 G3 E5 E3 D3 E7 D7 G5 E4 F4 E6 F6"
	for _, c := range []struct {
		diagram, moves string
		want           game.Phase
	}{
		{empty(9), "", game.Opening},
		{empty(9), fourteenMoves, game.MiddleGame},
		{empty(19), fourteenMoves, game.Opening},
		{straightThree, "", game.MiddleGame},
		{settled, "", game.Endgame},
		// There are stones enough, but half the board is untouched.
		{".xoo..... " + strings.Repeat("xxoo..... ", 8), "", game.MiddleGame},
	} {
		s := stateOf(t, c.diagram, c.moves)
		got := gogame.Game{}.Phase(s)
		if got != c.want {
			t.Errorf("%s is in the %s, want %s", s.Position(), got, c.want)
		}
	}
}

func BenchmarkClassify(b *testing.B) {
	s, _ := gogame.Game{}.Start(nil)
	m := game.Mistake{Before: s, Played: strings.Fields("A1 Q16 D4 Q4"), Better: strings.Fields("D4 Q16 D16 Q4")}
	for b.Loop() {
		gogame.Game{}.Classify(m)
	}
}
