package gtp

import (
	"context"
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/clock"
	"github.com/kishi/kishi/internal/protocol/transport"
	"github.com/kishi/kishi/internal/tools/testenv"
	"github.com/kishi/kishi/internal/wudao/wudaogame"
)

func config(g game.Game, limits game.Limits) Config {
	engine := g.NewEngine(game.EngineOptions{Threads: 2, MemoryMB: 2})
	return Config{Game: g, Engine: engine, Version: "1.2.3", Limits: limits, Log: io.Discard}
}

type controller struct {
	*testenv.Dialogue
	t *testing.T
}

func connect(t *testing.T, g game.Game, limits game.Limits) controller {
	return connectTo(t, config(g, limits))
}

func connectTo(t *testing.T, config Config) controller {
	return controller{testenv.Converse(t, func(in io.Reader, out io.Writer) error {
		return Serve(t.Context(), config, in, out)
	}), t}
}

// expect reads an answer, which must match the whole of a pattern.
func (c controller) expect(command, pattern string) {
	c.t.Helper()
	answer := strings.TrimSpace(strings.Join(c.Until(func(line string) bool { return line == "" }), "\n"))
	if !regexp.MustCompile(`^(?s:` + pattern + `)$`).MatchString(answer) {
		c.t.Fatalf("%.60q: got %q, want %s", command, answer, pattern)
	}
}

// run takes lines of "command -> pattern". Without a pattern, a bare success is wanted.
func (c controller) run(transcript string) {
	c.t.Helper()
	for line := range strings.Lines(strings.TrimSpace(transcript)) {
		command, pattern, ok := strings.Cut(strings.TrimSpace(line), " -> ")
		if !ok {
			pattern = "="
		}
		c.Send(command)
		c.expect(command, pattern)
	}
}

var brief = game.Limits{Nodes: 300}

func TestFraming(t *testing.T) {
	c := connect(t, gogame.Game{}, brief)
	c.Send("\ufeff\r\n# a comment\n \t")
	c.run("7 name # who? -> =7 Kishi\n8\tver\x01sion\r -> =8 0.17 \\(Kishi 1.2.3\\)\n9 -> \\?9 unknown command")
	c.run(strings.Repeat("x", transport.MaxLine+1) + ` -> \? the line is longer.*`)
	c.run(`
		protocol_version -> = 2
		known_command lz-analyze -> = true
		known_command dance -> = false
		list_commands -> = boardsize\nclear_board\n.*\nversion
		play b -> \? syntax error
		play red D4 -> \? syntax error
		name twice -> \? syntax error
		quit`)
}

func TestBoardCommands(t *testing.T) {
	connect(t, gogame.Game{}, brief).run(`
		boardsize 26 -> \? unacceptable size
		boardsize nine -> \? syntax error
		rectangular_boardsize 5 3
		undo -> \? cannot undo
		play b B3
		play BLACK a2
		play b B1
		play w C3
		play w B2
		play w D2
		play w C1
		play b C2
		play w B2 -> \? illegal move
		play b C2 -> \? illegal move
		play b F1 -> \? illegal move
		komi nan -> \? syntax error
		komi 1e9
		komi 0.5
		kgs-rules house -> \? unknown rules.*
		kgs-rules japanese
		showboard -> = \n   A B C D E\n 3 \. X O \. \.\n 2 X \. X O \.\n 1 \. X O \. \.\n.*captured 1.*komi 0.5\nWhite to move
		undo
		showboard -> .* 2 X O \. O \..*
		genmove w -> = ([A-E][1-3]|pass|resign)
		clear_board
		final_score -> = W\+0.5`)
}

func TestHandicap(t *testing.T) {
	connect(t, gogame.Game{}, brief).run(`
		fixed_handicap 10 -> \? invalid number of stones
		fixed_handicap 3 -> = D16 Q16 D4
		fixed_handicap 2 -> \? board not empty
		undo -> \? cannot undo
		komi 0
		final_score -> = B\+358
		boardsize 13
		set_free_handicap A1 -> \? bad vertex list
		set_free_handicap A1 A1 -> \? bad vertex list
		set_free_handicap A1 pass -> \? bad vertex list
		set_free_handicap A1 N13
		showboard -> .*White to move
		clear_board
		place_free_handicap 11 -> =( [A-N]\d+){11}
		boardsize 2
		place_free_handicap 3 -> =( [AB][12]){2,3}`)
}

func TestDeadStones(t *testing.T) {
	connect(t, gogame.Game{}, brief).run(`
		boardsize 5
		set_free_handicap C1 C2 C3 C4 C5 A3 B3 D3 E3
		play w A1
		final_status_list dead -> = A1
		final_status_list alive -> =( [A-E]\d){9}
		final_status_list undead -> \? syntax error
		final_score -> = B\+15.5
		play b pass
		play w pass
		final_score -> = B\+15.5`)
}

const info = `info move ([A-J]\d|pass) visits \d+ winrate \d+ prior \d+ lcb \d+ order \d+ pv( [A-J]\d| pass)+`

func TestAnalysisEndsAtAnyLine(t *testing.T) {
	for _, g := range []game.Game{gogame.Game{}, wudaogame.Game{}} {
		c := connect(t, g, brief)
		c.run("boardsize 5\nplay b D4")
		commands := []string{
			"4 lz-analyze 1",
			"4 lz-analyze w interval 1 minmoves 2",
			"4 lz-analyze W 1 avoid w A1,B1 1",
		}
		for _, command := range commands {
			c.Send(command)
			lines := c.Until(func(line string) bool { return strings.Count(line, "info") > 1 })
			severalInfos := regexp.MustCompile(`^` + info + `( ` + info + `)+$`)
			if lines[0] != "=4" || !severalInfos.MatchString(lines[len(lines)-1]) {
				t.Fatalf("%s: got %q", command, lines)
			}
			c.Send("name")
			c.expect(command, `(info .*)?`)
			c.expect("name", "= Kishi")
		}
		c.Send("lz-analyze w 1 allow w e1 1")
		c.Until(func(line string) bool { return strings.HasPrefix(line, "info move E1") })
		c.Send("")
		c.expect("an empty line", `(info move E1 .*)?`)
		c.run(`
			lz-analyze b 10 allow -> \? syntax error
			lz-analyze w 10 allow w D4 1 -> \? no legal move is allowed
			lz-genmove_analyze w 1 -> =\n(info [^\n]*\n)+play [A-E]\d
			genmove b -> = [A-E]\d`)
	}
}

func TestAnalysisOutOfTurnChangesNothing(t *testing.T) {
	c := connect(t, gogame.Game{}, brief)
	c.run("boardsize 9\nplay b D4")
	c.Send("lz-analyze b 50")
	c.Send("showboard")
	c.expect("lz-analyze", "=.*")
	c.expect("showboard", ".*White to move")
}

func TestInterrupt(t *testing.T) {
	c := connect(t, gogame.Game{}, game.Limits{Time: time.Hour})
	c.Send("genmove b\n# interrupt")
	c.expect("genmove", `= [A-T]\d+`)
	c.Send("genmove w\nstop")
	c.expect("genmove", `= [A-T]\d+`)
	c.expect("stop", "=")
}

func TestWudao(t *testing.T) {
	connect(t, wudaogame.Game{}, brief).run(`
		boardsize 6 -> \? unacceptable size
		boardsize 3
		komi 7.5
		known_command fixed_handicap -> = false
		play w Z9 -> \? illegal move
		showboard -> .*Black to move
		play w b2
		play w a1 -> \? illegal move
		genmove w -> \? it is the other side's turn
		play b pass -> \? illegal move
		final_score -> \? cannot score
		` + strings.Repeat("genmove b -> = ([A-C][1-3]|pass)\ngenmove w -> = ([A-C][1-3]|pass)\n", 20) + `play b pass
		lz-genmove_analyze w -> =\nplay pass
		final_score -> = ([BW]\+\d|0)`)
}

func TestClocks(t *testing.T) {
	const s = time.Second
	canadian := &clock.Clock{Period: 30 * s, Stones: 10, PeriodUsed: 18 * s, StonesPlayed: 6}
	for commands, want := range map[string]*clock.Clock{
		"time_settings 60 0 0":                              {Main: 60 * s},
		"time_settings 0 5 0":                               nil,
		"time_settings 0 0 0;time_left b 0 0":               nil,
		"time_left b 1.5 0":                                 {Main: 1500 * time.Millisecond},
		"time_left b 30 5":                                  {Period: 30 * s, Stones: 5},
		"time_settings 60 30 10;time_left b 12 4":           canadian,
		"time_settings 60 30 10;time_left w 12 4":           {Main: 60 * s, Period: 30 * s, Stones: 10},
		"time_settings 60 0 0;time_left b 1 0;clear_board":  {Main: 60 * s},
		"kgs-time_settings byoyomi 300 30 5":                {Main: 300 * s, Period: 30 * s, Stones: 1},
		"kgs-time_settings byoyomi 9 30 5;time_left b 30 4": {Period: 30 * s, Stones: 1},
		"kata-time_settings Fischer 60 2.5":                 {Main: 60 * s, Increment: 2500 * time.Millisecond},
		"kata-time_settings fischer-capped 60 5 90 -1":      {Main: 60 * s, Increment: 5 * s},
		"time_settings 60 0 0;kgs-time_settings none":       nil,
	} {
		session := &session{Config: config(wudaogame.Game{}, brief)}
		session.commands = session.commandTable()
		for command := range strings.SplitSeq(commands, ";") {
			if _, err := session.run(words(command)); err != nil {
				t.Fatalf("%s: %v", command, err)
			}
		}
		if got := session.clocks.sides[game.Black]; (got == nil) != (want == nil) || got != nil && *got != *want {
			t.Errorf("%s: got %+v, want %+v", commands, got, want)
		}
	}
}

func FuzzServe(f *testing.F) {
	f.Add("boardsize 3\nplay b b2\ngenmove w\nundo\nkomi 1e2\nfinal_score\nshowboard")
	f.Add("boardsize 7\nfixed_handicap 4\nkgs-rules nz\nlz-analyze w 0 avoid w a1 1\n1 final_status_list dead")
	f.Add("rectangular_boardsize 2 4\nplace_free_handicap 7\nset_free_handicap a1 b2\nlz-genmove_analyze b maxmoves 0")
	f.Add("boardsize 4\ntime_settings 1e300 -1 9\ntime_left b 0 1e9\nkgs-time_settings byoyomi 0 0 0\ngenmove b")
	f.Add("gogui-setup b a1 w b2\ngogui-setup_player w\ngogui-play_sequence w a2 b a1 w b1\ngg-undo 2\nkishi-candidates\nreg_genmove b")
	f.Add("play b a1\nplay b b2\nkata-set-rules {\"tax\":\"ALL\"}\nkata-set-rule hasButton true\ngenmove w\nset_position b a1 b c3\nfinal_score")
	f.Fuzz(func(t *testing.T, script string) {
		if strings.Contains(strings.Join(words(strings.ReplaceAll(script, "#", "")), ""), "sgf") {
			t.Skip("loadsgf and printsgf would touch files")
		}
		for _, g := range []game.Game{gogame.Game{}, wudaogame.Game{}} {
			var out strings.Builder
			c := config(g, game.Limits{Nodes: 20})
			c.Setup = game.Setup{"size": "4"}
			if err := Serve(t.Context(), c, strings.NewReader(script), &out); err != nil {
				t.Fatal(err)
			}
			for answer := range strings.SplitAfterSeq(out.String(), "\n\n") {
				if answer != "" && (!strings.ContainsAny(answer[:1], "=?") || !strings.HasSuffix(answer, "\n\n")) {
					t.Fatalf("badly framed: %q", answer)
				}
			}
		}
	})
}

// ponderer is an engine that tells when it begins and ends to ponder.
type ponderer struct {
	game.Engine
	events chan string
}

func (p ponderer) Ponder(ctx context.Context, s game.State) {
	p.events <- "began " + s.Moves()[0].Text
	<-ctx.Done()
	p.events <- "ended"
}

func TestPonderingLastsFromAMoveToItsAnswer(t *testing.T) {
	events, pondering := make(chan string, 9), config(gogame.Game{}, brief)
	pondering.Engine, pondering.Ponder = ponderer{pondering.Engine, events}, true
	c := connectTo(t, pondering)
	c.run("boardsize 7\nplay w A1\ngenmove b -> = \\w+\ntime_left b 10 0\nplay w pass\nname -> = Kishi")
	close(events)
	var got []string
	for event := range events {
		got = append(got, event)
	}
	if text := strings.Join(got, ", "); text != "began A1, ended, began A1, ended" {
		t.Errorf("got %s", text)
	}
}
