package analysis

import (
	"os"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/network/networktest"
)

// TestKaTrainTranscript replays one of each kind of line that KaTrain's engine client sent, as its AI players
// and its modes of analysis were used in turn. The last is the end of its endless analysis.
func TestKaTrainTranscript(t *testing.T) {
	transcript, err := os.ReadFile("testdata/katrain.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	c := config()
	c.Slots = 12
	c.Game.Game, err = gogame.Game{}.WithNetwork(networktest.Save(t, networktest.Human()))
	if err != nil {
		t.Fatal(err)
	}

	ended := map[string]bool{}
	for _, a := range askAll(t, c, string(transcript)) {
		switch {
		case a.Warning == "Unknown config params: antiMirror" || a.IsDuringSearch:
		case a.Error+a.Warning != "" || ended[a.ID]:
			t.Errorf("got %+v", a)
		default:
			ended[a.ID] = true
		}
	}
	if lines := strings.Count(string(transcript), "\n"); len(ended) != lines {
		t.Errorf("%d of %d lines were answered", len(ended), lines)
	}
}
