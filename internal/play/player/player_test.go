package player

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/clock"
	"github.com/kishi/kishi/internal/game/gametest"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/play/player/mock"
	"github.com/kishi/kishi/internal/protocol/transport"
	"github.com/kishi/kishi/internal/tools/testenv"
	"github.com/kishi/kishi/internal/wudao/wudaogame"
)

var (
	goGame, shogi, wudao = gogame.Game{}, shogigame.Game{}, wudaogame.Game{}
	games                = []game.Game{goGame, shogi, wudao}
	brief                = game.Limits{Nodes: 100}
)

func TestMain(m *testing.M) {
	mock.Main(games...)
	os.Exit(m.Run())
}

func open(t *testing.T, g game.Game, text string) *Player {
	t.Helper()
	spec, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	p := New(g, spec, game.EngineOptions{Threads: 1, MemoryMB: 4})
	t.Cleanup(p.Close)
	return p
}

func search(t *testing.T, p *Player, s game.State, limits game.Limits) game.Analysis {
	t.Helper()
	a, err := p.Search(t.Context(), s, limits, nil)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Contains(s.Legal(), a.Best) || a.Candidates[0].Move != a.Best {
		t.Fatalf("%s: got %+v", s.Position(), a)
	}
	return a
}

// Over a protocol the engine must see the position that the built-in one sees.
func TestAnOutsideEnginePlaysAsItDoesInside(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for -short")
	}
	for _, c := range []struct {
		game  game.Game
		setup game.Setup
		moves string
	}{
		{goGame, game.Setup{"size": "7", "rules": "japanese", "komi": "-3"}, "D4 pass C3"},
		{goGame, game.Setup{"size": "9", "handicap": "3"}, "E5"},
		{goGame, game.Setup{"size": "6x4"}, ""},
		{goGame, game.Setup{"position": ".x.../xo.../.o.x./...../..... o"}, ""},
		{wudao, game.Setup{"size": "4"}, "b2 c3"},
		{wudao, game.Setup{"position": gametest.Start(t, wudao, nil, "b2 d4 c3").Position()}, "b4"},
		{shogi, nil, "2e3d"},
		{shogi, game.Setup{"position": "4k/3sp/1r3/P4/KBS2 b BGrg 13"}, ""},
	} {
		s := gametest.Start(t, c.game, c.setup, c.moves)
		outside := search(t, open(t, c.game, mock.Command(c.game.Info().Name)), s, brief)
		inside := search(t, open(t, c.game, "kishi"), s, brief)
		samePV := slices.Equal(outside.Candidates[0].PV, inside.Candidates[0].PV)
		if outside.Best != inside.Best || !samePV || !outside.Candidates[0].HasValue() {
			t.Errorf("%v: outside %+v, inside %+v", c.setup, outside.Candidates[0], inside.Candidates[0])
		}
	}
}

// analyse searches with no bound until a report has some lines.
func analyse(t *testing.T, p *Player, s game.State, lines int) game.Analysis {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	a, err := p.Search(ctx, s, game.Limits{Lines: lines, Interval: time.Millisecond}, func(a game.Analysis) {
		if len(a.Candidates) == lines {
			stop()
		}
	})
	if err != nil || len(a.Candidates) < lines-1 || !a.Candidates[0].HasValue() {
		t.Fatalf("got %+v, %v", a, err)
	}
	return a
}

func TestAnalysisStreamsUntilStopped(t *testing.T) {
	for _, g := range games {
		p, s := open(t, g, mock.Command(g.Info().Name)), gametest.Start(t, g, nil, "")
		analyse(t, p, s, 3)
		only := s.Legal()[2:4]
		if a := search(t, p, s, game.Limits{Nodes: 50, Only: only}); !slices.Contains(only, a.Best) {
			t.Errorf("asked for one of %v, and got %s", only, a.Best)
		}
		stopped, stop := context.WithCancel(t.Context())
		stop()
		if a, err := p.Search(stopped, s, game.Limits{}, nil); err != nil || a.Best == "" {
			t.Errorf("%s, stopped before it began: %+v, %v", g.Info().Name, a, err)
		}
	}
}

// transcript returns a mock player, and a function that gives what it has received since the last call.
func transcript(t *testing.T, g game.Game, traits ...string) (*Player, func() string) {
	path := filepath.Join(t.TempDir(), "log")
	return open(t, g, mock.Command(g.Info().Name, append(traits, "log="+path)...)), func() string {
		data, _ := os.ReadFile(path)
		os.Remove(path)
		return strings.ReplaceAll(string(data), "\n", "; ")
	}
}

func TestOnlyTheDifferenceIsSent(t *testing.T) {
	p, received := transcript(t, goGame)
	for _, step := range [][2]string{
		{"C3 D4 E5", "kishi"}, {"C3 D4 E5 F6", "play w F6; "}, {"C3 D4 E5 B2", "undo; play w B2; "},
		{"A1", "boardsize 7; clear_board; kgs-rules chinese; komi 7.5; play b A1; "},
	} {
		if err := p.Ready(t.Context(), gametest.Start(t, goGame, game.Setup{"size": "7"}, step[0])); err != nil {
			t.Fatal(err)
		}
		if got := received(); got != step[1] && step[1] != "kishi" {
			t.Errorf("for %s it was sent %q", step[0], got)
		}
	}
}

func TestLimitsAreSentAsEachEngineCanTakeThem(t *testing.T) {
	const ms = time.Millisecond
	fischer := game.Limits{Clock: &clock.Clock{Main: 2500 * ms, Increment: 100 * ms}, Nodes: 10}
	canadian := clock.Clock{Period: 5000 * ms, Stones: 3, PeriodUsed: 1200 * ms, StonesPlayed: 1}
	overtime := game.Limits{Clock: &canadian, Nodes: 10}
	largeIncrement := game.Limits{Clock: &clock.Clock{Main: 1000 * ms, Increment: 3000 * ms}, Nodes: 10}
	for _, c := range []struct {
		game   game.Game
		trait  string
		limits game.Limits
		want   string
	}{
		{wudao, "", fischer, "kishi-limits 0 10 0; kata-time_settings fischer 2.5 0.1; time_left b 2.5 0; "},
		{wudao, "plain", fischer, "time_settings 3 0 0; time_left b 2 0; genmove b"},
		{wudao, "plain", overtime, "time_settings 0 5 3; time_left b 3 2; "},
		{wudao, "plain", game.Limits{Time: 300 * ms}, "time_settings 0 1 1; time_left b 1 1; "},
		{wudao, "", game.Limits{Time: 30 * ms}, "kishi-limits 0.03 0 0; lz-genmove_analyze b"},
		{shogi, "", fischer, "go btime 2400 wtime 2400 binc 100 winc 100 nodes 10; "},
		{shogi, "", largeIncrement, "go btime 1 wtime 1 binc 999 winc 999 "},
		{shogi, "", overtime, "go btime 0 wtime 0 byoyomi 1900 nodes 10; "},
		{shogi, "", game.Limits{Time: 30 * ms, Depth: 2}, "go movetime 30 depth 2; "},
	} {
		p, received := transcript(t, c.game, c.trait)
		search(t, p, gametest.Start(t, c.game, nil, ""), c.limits)
		if got := received(); !strings.Contains(got, c.want) {
			t.Errorf("want %q in %q", c.want, got)
		}
	}
}

func TestAPlainEngineStillGivesItsMove(t *testing.T) {
	p, s := open(t, wudao, mock.Command("wudao", "plain")), gametest.Start(t, wudao, nil, "c3")
	first := search(t, p, s, game.Limits{})
	if again := search(t, p, s, game.Limits{}); again.Best != first.Best || again.Candidates[0].HasValue() {
		t.Errorf("got %+v, then %+v", first, again)
	}
	if _, unsupported := p.Describe(brief); !slices.Equal(unsupported, []string{"a node limit"}) {
		t.Errorf("unheeded: %q", unsupported)
	}
}

func TestAFaultIsReportedAndTheEngineRestarts(t *testing.T) {
	for fault, want := range map[string]string{
		"crash": `ended (exit status 7); it wrote "assertion failed"`, "flood": transport.ErrFlood.Error(),
		"endless": transport.ErrTooLong.Error(), "illegal": `illegal move "Z99"`,
	} {
		for _, g := range []game.Game{shogi, wudao} {
			p, s := open(t, g, mock.Command(g.Info().Name, fault+"=2")), gametest.Start(t, g, nil, "")
			search(t, p, s, brief)
			if _, err := p.Search(t.Context(), s, brief, nil); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s in %s: %v", fault, g.Info().Name, err)
			}
			search(t, p, s, brief)
		}
	}
}

func TestAHungEngineIsGivenUp(t *testing.T) {
	p, s := open(t, wudao, mock.Command("wudao", "plain", "hang=2")), gametest.Start(t, wudao, nil, "")
	search(t, p, s, brief)
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	if _, err := p.Search(ctx, s, brief, nil); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	search(t, p, s, brief)
}

func TestASlowStartOutlastsTheSearchThatBeganIt(t *testing.T) {
	gate := filepath.Join(t.TempDir(), "gate")
	p, s := open(t, wudao, mock.Command("wudao", "gate="+gate)), gametest.Start(t, wudao, nil, "")
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := p.Search(stopped, s, brief, nil); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	first := p.process
	if err := os.WriteFile(gate, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	search(t, p, s, brief)
	if p.process != first {
		t.Error("the program was started again")
	}
}

func TestAFailedStartSaysWhy(t *testing.T) {
	for _, c := range []struct {
		game       game.Game
		text, want string
	}{
		{goGame, "no-such-engine --gtp", `cannot run "no-such-engine": executable file not found`},
		{goGame, "beginner", "the built-in engines are kishi and level1 to level10"},
		{goGame, mock.Command("go", "broken"), `(exit status 3); it wrote "no weights file"`},
		{goGame, mock.Command("minishogi"), "does not speak GTP"},
		{goGame, "timeout=50ms " + mock.Command("silent"), "no answer within 50ms"},
		{goGame, "option.level=3 " + mock.Command("go"), `"level 3": unknown command`},
		{goGame, "dir=no-such-folder " + mock.Command("go"), "there is no folder"},
		{shogi, mock.Command("go"), "does not speak USI"},
		{shogi, "option.Style=wild " + mock.Command("minishogi"), `no option "Style"; it has Threads, `},
		{shogi, "option.hash=none " + mock.Command("minishogi"), "USI_Hash takes a number"},
	} {
		err := open(t, c.game, c.text).Ready(t.Context(), gametest.Start(t, c.game, nil, ""))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v", c.text, err)
		}
	}
}

func TestFairyStockfish(t *testing.T) {
	testenv.Program(t, "fairy-stockfish")
	p := open(t, shogi, "option.Move_Overhead=0 fairy-stockfish")
	analyse(t, p, gametest.Start(t, shogi, nil, "2e3d"), 3)
	a := search(t, p, gametest.Start(t, shogi, game.Setup{"position": "4k/5/4P/5/K4 b G 1"}, ""), game.Limits{Depth: 3})
	if a.Best != "G*1b" || a.Candidates[0].Mate != 1 || a.Candidates[0].Winrate != 1 {
		t.Errorf("got %+v", a)
	}
}

func TestGNUGo(t *testing.T) {
	testenv.Program(t, "gnugo")
	p := open(t, goGame, "option.level=1 gnugo --mode gtp")
	handicap := gametest.Start(t, goGame, game.Setup{"size": "9", "handicap": "2"}, "")
	search(t, p, handicap, game.Limits{Clock: &clock.Clock{Main: time.Minute}})
	position := strings.Repeat("...xo../", 3) + "o..xo../" + strings.Repeat("...xo../", 2) + "...xo.. x"
	s := gametest.Start(t, goGame, game.Setup{"position": position}, "pass pass")
	if dead, err := p.DeadStones(t.Context(), s); err != nil || !slices.Equal(dead, []string{"A4"}) {
		t.Errorf("dead: %v, %v", dead, err)
	}
}
