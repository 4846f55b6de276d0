package gtp

import (
	"os"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
)

// TestTwoGTPTranscripts replays what gogui-twogtp 1.6.0 sent to a player and to a referee. The comment after
// a genmove has the answer of that game, which takes the place of the engine's.
func TestTwoGTPTranscripts(t *testing.T) {
	for _, name := range []string{"openings", "handicap", "referee"} {
		transcript, err := os.ReadFile("testdata/twogtp-" + name + ".txt")
		if err != nil {
			t.Fatal(err)
		}
		config := config(gogame.Game{}, game.Limits{Nodes: 2})
		config.NeverResign = true
		c := connectTo(t, config)
		for line := range strings.Lines(string(transcript)) {
			command, move, isGenmove := strings.Cut(strings.TrimSpace(line), " # ")
			switch {
			case isGenmove:
				c.run(command + " -> = ([A-G][1-7]|pass)\nundo")
				if move != "resign" {
					c.run(strings.Replace(command, "genmove", "play", 1) + " " + move)
				}
			case command == "final_score":
				c.run(command + ` -> = [BW]\+\d+\.5`)
			default:
				c.run(command + " -> =.*")
			}
		}
	}
}
