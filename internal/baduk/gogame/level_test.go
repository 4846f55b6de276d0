package gogame

import (
	"slices"
	"testing"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/gametest"
)

func TestPlausibleMoves(t *testing.T) {
	s := gametest.Start(t, Game{}, game.Setup{"position": "" +
		".x...xo../" +
		"xxxxxxo../" +
		"oooooo.../" +
		"........./" +
		"........./" +
		"........./" +
		".......o./" +
		"..x...o.o/" +
		".xo...... x"}, "")
	considered, tempting := s.(game.MoveFilter).PlausibleMoves()
	for move, want := range map[string][2]bool{
		"E5":   {true, true},
		"D1":   {true, true},   // a capture on the edge
		"D9":   {true, false},  // the vital point of its own eye space
		"H2":   {true, false},  // into atari
		"pass": {true, false},  // always the engine's decision
		"A9":   {false, false}, // its own eye
		"J6":   {false, false}, // the first line
	} {
		if got := [2]bool{slices.Contains(considered, move), slices.Contains(tempting, move)}; got != want {
			t.Errorf("%s is considered and tempting: %v, want %v", move, got, want)
		}
	}
}
