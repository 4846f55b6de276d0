package match

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/clock"
	"github.com/kishi/kishi/internal/play/player/mock"
)

// ponderingMatch plays a short game between engines that ponder, and returns its log and its warnings.
func ponderingMatch(t *testing.T, g game.Game, engines ...string) (log, warnings string) {
	m := quick(t.TempDir(), g, 1, "name=a ponder=on "+engines[0], "name=b ponder=on "+engines[1])
	m.Limits = game.Limits{Clock: &clock.Clock{Main: time.Minute}, Time: 20 * time.Millisecond}
	m.MaxMoves = 12
	m.ProtocolLog = filepath.Join(m.Dir, "protocol.log")
	var stderr strings.Builder
	m.Log = &stderr
	run(t, m)

	data, err := os.ReadFile(m.ProtocolLog)
	if err != nil {
		t.Fatal(err)
	}
	stamp := regexp.MustCompile(`(?m)^\d\d:\d\d:\d\d\.\d{3} \[1\] `)
	return stamp.ReplaceAllString(string(data), ""), stderr.String()
}

// linesOf returns the first word of each line that passed to or from an engine, after its direction.
func linesOf(log, name string) string {
	var words []string
	for _, m := range regexp.MustCompile(`(?m)^`+name+` ([<>]) (go ponder|\S+)`).FindAllStringSubmatch(log, -1) {
		if m[2] != "info" {
			words = append(words, m[1]+m[2])
		}
	}
	return strings.Join(words, " ")
}

func TestPonderingUnderUSI(t *testing.T) {
	log, warnings := ponderingMatch(t, shogi, mock.Command("minishogi"), "kishi")
	const (
		move   = ` >position >go <bestmove`
		ponder = ` >position >go ponder >(ponderhit|stop) <bestmove`
	)
	words := linesOf(log, "a")
	_, searches, _ := strings.Cut(words, " >position")
	sound := regexp.MustCompile(`^(` + move + `|` + ponder + `)+ >quit$`).MatchString(" >position" + searches)
	if !sound || !strings.Contains(words, ">go ponder") {
		t.Errorf("the exchange was %s", words)
	}
	wanted := []string{"a > setoption name USI_Ponder value true", "game 1 begins", "b plays ", "game 1 ends"}
	for _, line := range wanted {
		if !strings.Contains(log, "\n"+line) {
			t.Errorf("the log lacks %q", line)
		}
	}
	if strings.Contains(warnings, "forfeit") {
		t.Error(warnings)
	}
}

func TestPonderingUnderGTP(t *testing.T) {
	log, warnings := ponderingMatch(t, goGame, mock.Command("go"), "kishi")
	if !strings.Contains(linesOf(log, "a"), ">kata-analyze <= >play") || strings.Contains(warnings, "forfeit") {
		t.Errorf("%s\n%s", linesOf(log, "a"), warnings)
	}

	log, warnings = ponderingMatch(t, wudao, mock.Command("wudao", "plain"), "kishi")
	if strings.Contains(log, "> lz-analyze") || !strings.Contains(warnings, "a cannot be told to ponder") {
		t.Errorf("%s\n%s", linesOf(log, "a"), warnings)
	}
}

func TestACrashWhilePonderingForfeits(t *testing.T) {
	log, _ := ponderingMatch(t, shogi, mock.Command("minishogi", "dies=go ponder"), "kishi")
	if !regexp.MustCompile(`game 1 ends: .* \(crash\)\. a: .*assertion failed`).MatchString(log) {
		t.Error(log)
	}
}
