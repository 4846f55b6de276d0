package usi

import (
	"context"
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/clock"
	"github.com/kishi/kishi/internal/game/gametest"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/tools/testenv"
)

var config = Config{Game: shogigame.Game{}, Options: game.EngineOptions{Threads: 2, MemoryMB: 1}, Version: "1.2.3"}

type gui struct {
	*testenv.Dialogue
	t *testing.T
}

func connect(t *testing.T) gui { return connectTo(t, config) }

func connectTo(t *testing.T, config Config) gui {
	serve := func(in io.Reader, out io.Writer) error { return Serve(t.Context(), config, in, out) }
	return gui{testenv.Converse(t, serve), t}
}

// ask sends lines, reads to one that starts with last, and wants the pattern in what came.
func (g gui) ask(lines, last, pattern string) string {
	g.t.Helper()
	g.Send(lines)
	answer := strings.Join(g.Until(func(line string) bool { return strings.HasPrefix(line, last) }), "\n")
	if !regexp.MustCompile("(?s)" + pattern).MatchString(answer) {
		g.t.Fatalf("%q: got %q, want %s", lines, answer, pattern)
	}
	return answer
}

func TestHandshakeAndOptions(t *testing.T) {
	g := connect(t)
	g.ask("usi", "usiok", "^id name Kishi 1.2.3\nid author .*option name Threads type spin default 2 .*option name USI_Hash ")
	g.ask(`setoption name UCI_Variant value minishogi
		setoption name USI_Hash value 2
		setoption name threads value 1
		setoption name USI_Ponder value true
		setoption name MultiPV value 3
		usinewgame
		gameover win
		isready`, "readyok", "^readyok$")
	g.ask("go depth 3", "bestmove", `info depth 3 multipv 3 score cp -?\d+ nodes \d+ nps \d+ time \d+ pv \w+ \w+.*\nbestmove \w{4} ponder \w{4}$`)
	for _, bad := range []string{
		"setoption name Threads value 0",
		"setoption name USI_Hash value 999999999",
		"setoption name USI_Variant value shogi",
		"setoption name USI_OwnBook value maybe",
		"setoption name Colour",
		"setoption",
		"dance",
		"position",
		"position startpos 2e3d",
	} {
		g.ask(bad+"\nisready", "readyok", "^info string error: [^\n]+\nreadyok$")
	}
}

func TestAnOddGoStillGetsAMove(t *testing.T) {
	g := connect(t)
	g.ask("go btime 300.0 wtime 300 rtime 100", "bestmove", `error: go ignores "rtime".*bestmove \d`)
	g.ask("go depth x nodes 500", "bestmove", `error: go ignores "depth x".*bestmove \d`)
	g.ask("go nodes 500 depth", "bestmove", `error: go ignores "depth".*bestmove \d`)
	g.ask("go searchmoves 1a1b 2e3d depth 2", "bestmove", "bestmove 2e3d")
	g.ask("position sfen 4k/R4/4G/5/K4 b Gp 1\ngo infinite\nstop", "bestmove", "score mate 1")
}

func TestABadPositionIsReportedAndChangesNothing(t *testing.T) {
	g := connect(t)
	const mateInOne = "4k/5/4G/5/K4 b G 1"
	g.ask("position sfen "+mateInOne+" moves \ngo depth 5", "bestmove", `score mate 1 .*bestmove G\*[12]b$`)
	g.ask("position startpos moves 5d5c 1b1d 5c5b", "info", "error: move 2: illegal move 1b1d")
	g.ask("position sfen 5/5 b - 1", "info", "error: bad SFEN")
	g.ask("go depth 5", "bestmove", "refused, so this search is of "+mateInOne+`.*bestmove G\*[12]b$`)
}

func TestFinishedGames(t *testing.T) {
	g := connect(t)
	g.ask("position sfen 4k/2G2/4G/5/K4 w - 1\ngo byoyomi 500", "bestmove", "Sente wins by stalemate\nbestmove resign$")
	fourfold := "position startpos moves" + strings.Repeat(" 1e1d 5a5b 1d1e 5b5a", 3)
	g.ask(fourfold+"\ngo depth 1", "bestmove", "Gote wins by repetition\nbestmove resign$")
}

func TestEndlessSearchesWaitForTheGUI(t *testing.T) {
	g := connect(t)
	g.ask("go infinite", "info depth 3", "")
	g.ask("stop", "bestmove", `bestmove \d`)

	// The engine is done at once, yet the move must wait.
	g.Send("position sfen 4k/5/4G/5/K4 b G 1")
	for command, release := range map[string]string{
		"go infinite":           "stop",
		"go ponder byoyomi 100": "ponderhit",
		"go ponder depth 1":     "gameover lose",
	} {
		g.ask(command, "info depth 1", "mate 1")
		time.Sleep(20 * time.Millisecond)
		if answer := g.ask("isready", "readyok", ""); strings.Contains(answer, "bestmove") {
			t.Fatalf("%s: got %q", command, answer)
		}
		g.ask(release, "bestmove", `bestmove G\*`)
	}
	g.ask("stop\nponderhit\nisready", "readyok", "^readyok$")
}

func TestAScriptGetsItsMove(t *testing.T) {
	for script, want := range map[string]string{
		"go mate infinite":             "checkmate nomate",
		"go depth 5":                   "info depth 5",
		"go infinite":                  "bestmove",
		"go depth 99\nquit":            "bestmove",
		"go searchmoves 5d5c nodes 99": "bestmove 5d5c",
	} {
		var out strings.Builder
		err := Serve(t.Context(), config, strings.NewReader(script), &out)
		if err != nil || !strings.Contains(out.String(), want) {
			t.Errorf("%q: got %q, %v", script, out.String(), err)
		}
	}
}

func TestEachSideReadsItsOwnClock(t *testing.T) {
	const ms = time.Millisecond
	for _, c := range []struct {
		moves, args string
		want        clock.Clock
	}{
		{"", "btime 200 wtime 60000 binc 1 winc 2", clock.Clock{Main: 200 * ms, Increment: ms}},
		{"2e3d", "btime 200 wtime 60000 binc 1 winc 2", clock.Clock{Main: 60000 * ms, Increment: 2 * ms}},
		{"", "btime 0 wtime 0 byoyomi 500", clock.Clock{Period: 500 * ms}},
		{"", "btime -5 wtime 0", clock.Clock{}},
		{"", "btime 900 wtime 5 movestogo 3", clock.Clock{Period: 900 * ms, Stones: 3}},
		{"", "btime 900 wtime 5 movestogo 40", clock.Clock{Main: 900 * ms}},
	} {
		r, skipped := parseGo(strings.Fields(c.args), gametest.Start(t, config.Game, nil, c.moves).ToMove(), dialect{})
		if skipped != nil || r.infinite || *r.limits.Clock != c.want {
			t.Errorf("%s: got %+v, skipping %q", c.args, r, skipped)
		}
	}
}

func FuzzServe(f *testing.F) {
	f.Add("usi\nposition startpos moves 2e3d\ngo btime 1 wtime 9223372036854775807 byoyomi -1\nstop")
	f.Add("setoption name MultiPV value 200\nposition sfen 4k/5/5/5/K4 b RBGSPrbgsp 1\ngo ponder nodes 50\nponderhit\nd")
	f.Add("setoption name value value\ngo searchmoves 5d5c 5d5c depth 0\nusinewgame\ngo mate infinite")
	f.Add("uci\nposition fen 4k/5/4P/5/5[G] w - 1 moves G@e4 i9a1+\neval\ngo mate 1 movestogo 2 wtime 9 searchmoves a1a2")
	f.Fuzz(func(t *testing.T, script string) {
		if lower := strings.ToLower(script); strings.Contains(lower, "hash") || strings.Contains(lower, "evalfile") {
			t.Skip("it could take gigabytes, or read any file")
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		var out strings.Builder
		if err := Serve(ctx, config, strings.NewReader(script+"\nstop"), &out); err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(out.String()) {
			if !answers.MatchString(line) {
				t.Fatalf("%q is not USI", line)
			}
		}
	})
}

var answers = regexp.MustCompile(`^(id|option|usiok|uciok|readyok|info|bestmove|checkmate)\b`)
