package shogigame

import (
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/game"
)

func TestNamingALine(t *testing.T) {
	s, err := Game{}.Start(nil)
	if err != nil {
		t.Fatal(err)
	}
	// The fourth move is from an empty square.
	line := strings.Fields("1e1b 1a1b P*3c 3d3e 5e4d")
	for style, want := range map[game.MoveStyle]string{
		game.Japanese: "１二飛 同玉 ３三歩 3d3e 5e4d",
		game.Western:  "Rx1b Kx1b P*3c 3d3e 5e4d",
		game.Plain:    "1e1b 1a1b P*3c 3d3e 5e4d",
	} {
		got := strings.Join(game.NameLine(s, line, style), " ")
		if got != want || len(s.Moves()) > 0 {
			t.Errorf("%s: got %s, want %s, and the state has the moves %v", style, got, want, s.Moves())
		}
	}
}
