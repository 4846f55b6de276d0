package usi

import (
	"os"
	"strings"
	"testing"
)

// TestCutechessTranscript replays what cutechess-cli 1.5.1 sent in games with pondering, with
// openings from an EPD file and under each kind of limit.
func TestCutechessTranscript(t *testing.T) {
	transcript, err := os.ReadFile("testdata/cutechess.txt")
	if err != nil {
		t.Fatal(err)
	}
	g := connect(t)
	for line := range strings.Lines(string(transcript)) {
		line = strings.TrimSpace(line)
		searches := strings.HasPrefix(line, "go ") && !strings.HasPrefix(line, "go ponder")
		var answer string
		switch {
		case line == "uci":
			g.ask(line, "uciok", "var minishogi")
		case line == "isready":
			answer = g.ask(line, "readyok", "^readyok$")
		case searches || line == "ponderhit" || line == "stop":
			answer = g.ask(line, "bestmove", `bestmove ([a-e][1-5]|[PSGBR]@)[a-e][1-5]\+?( ponder \S+)?$`)
		default:
			g.Send(line)
		}
		if strings.Contains(answer, "info string") {
			t.Errorf("%s: got %q", line, answer)
		}
	}
}
