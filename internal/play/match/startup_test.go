package match

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/player/mock"
	"github.com/kishi/kishi/internal/system/disk"
	"github.com/kishi/kishi/internal/system/job"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := disk.WriteFile(path, []byte(text)); err != nil {
		t.Fatal(err)
	}
}

func refused(t *testing.T, m Match, want string) {
	t.Helper()
	if _, err := m.Run(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("want %q, got %v", want, err)
	}
}

func TestAMatchThatCannotStartLeavesNoTrace(t *testing.T) {
	cases := map[string][]string{
		"no weights file":    {mock.Command("wudao", "broken"), mock.Command("wudao", "broken")},
		"cannot run":         {"kishi", "no-such-engine"},
		"does not speak GTP": {"kishi", mock.Command("minishogi")},
		"unknown command":    {"kishi", "option.style=wild " + mock.Command("wudao")},
	}
	if runtime.GOOS != "windows" {
		script := filepath.Join(t.TempDir(), "script")
		if err := os.WriteFile(script, []byte("#!/no/such/shell\n"), 0o700); err != nil {
			t.Fatal(err)
		}
		cases["could not be run"] = []string{"kishi", script}
	}
	for want, engines := range cases {
		m := quick(filepath.Join(t.TempDir(), "out"), wudao, 2, engines...)
		refused(t, m, want)
		if _, err := os.Stat(m.Dir); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s: the folder: %v", want, err)
		}
	}
}

func TestAnEngineThatFailsAsItStartsForfeits(t *testing.T) {
	for _, c := range []struct {
		game                game.Game
		engine, reason, log string
	}{
		{wudao, mock.Command("wudao", "broken"), crash, "no weights file\n"},
		{wudao, mock.Command("wudao", "dies=play"), crash, "assertion failed\n"},
		{shogi, mock.Command("minishogi", "dies=isready"), crash, "assertion failed\n"},
		{wudao, "timeout=10ms " + mock.Command("silent"), hang, ""},
	} {
		t.Run(c.reason, func(t *testing.T) {
			t.Parallel()
			m := quick(t.TempDir(), c.game, 2, c.engine, "kishi")
			if s := run(t, m); s.Losses != 2 || s.Endings[c.reason] != 2 || len(records(t, m.Dir)) != 2 {
				t.Errorf("got\n%v", s)
			}
			name := "000002-" + strings.ToLower(c.game.Info().Sides[1]) + ".log"
			if log, _ := os.ReadFile(filepath.Join(m.Dir, logsDir, name)); string(log) != c.log {
				t.Errorf("the log is %q", log)
			}
		})
	}
}

func TestAMatchGivesUpOnAnEngineThatNeverStarts(t *testing.T) {
	m := quick(t.TempDir(), wudao, 100, "kishi", mock.Command("wudao", "broken"))
	m.Concurrency, m.Openings.Plies = 4, 0
	refused(t, m, "giving up after 20 games in a row")
	if st, err := readStandings(m.Dir); err != nil || st.games > maxFailedStarts {
		t.Errorf("got %+v, %v", st, err)
	}
}

func TestResumingDoesNotForfeitAnEngineThatHasLostItsFiles(t *testing.T) {
	sign := filepath.Join(t.TempDir(), "sign")
	m := quick(t.TempDir(), wudao, 1, "kishi", mock.Command("wudao", "broken="+sign))
	run(t, m)
	write(t, sign, "")
	m.Games = 2
	refused(t, m, "no weights file")
}

func TestHowLongAMoveIsWaitedFor(t *testing.T) {
	for _, c := range []struct {
		game        game.Game
		limits      game.Limits
		moved, hung bool
		want        time.Duration
	}{
		{wudao, game.Limits{}, false, false, time.Minute},
		{shogi, game.Limits{}, false, false, 12 * time.Second},
		{shogi, game.Limits{Nodes: 1}, true, true, time.Minute},
		{shogi, game.Limits{Nodes: 1}, false, true, 10 * time.Second},
		{wudao, game.Limits{Time: time.Second}, true, false, 11 * time.Second},
	} {
		g := matchGame{runner: newRunner(&Match{Game: c.game})}
		s := side{spec: spec("program"), limits: c.limits, health: new(health)}
		s.health.moved.Store(c.moved)
		s.health.hung.Store(c.hung)
		if got := g.timeout(s); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestAGarbledAnswerIsIllegalAndSpoilsNoFile(t *testing.T) {
	for g, bytes := range map[game.Game]string{wudao: "611b5b324aff005d", shogi: "20"} {
		m := quick(t.TempDir(), g, 1, "name=甲 "+mock.Command(g.Info().Name, "says="+bytes), "kishi")
		if s := run(t, m); s.Endings[illegalMove] != 1 || records(t, m.Dir)[0].Info().Players[0] != "甲" {
			t.Errorf("got\n%v", s)
		}
		for name, text := range files(t, m.Dir) {
			if !utf8.ValidString(text) || strings.ContainsAny(text, "\x00\x1b") {
				t.Errorf("%s is %q", name, text)
			}
		}
	}
}

func TestAMatchReplacesNoFileButItsOwn(t *testing.T) {
	m := quick(t.TempDir(), wudao, 1, "level1", "level1")
	write(t, filepath.Join(m.Dir, gamesDir, "mine.sgf"), "mine")
	write(t, filepath.Join(m.Dir, summaryJSON), "")
	run(t, m)
	played := m.Dir
	for _, name := range []string{summaryText, filepath.Join(gamesDir, "000001.wudao")} {
		m.Dir = t.TempDir()
		write(t, filepath.Join(m.Dir, name), "mine")
		refused(t, m, "would replace its "+name)
		if _, err := Merge(m.Dir, false, played); err == nil {
			t.Errorf("a merge would replace %s", name)
		}
	}
}

func TestAnUnfinishedMatchKeepsItsLength(t *testing.T) {
	m := quick(t.TempDir(), wudao, 6, "level1", "level1")
	m.Shard = job.Shard{Index: 1, Count: 10}
	run(t, m)
	m.Games, m.Shard = 4, job.Shard{}
	refused(t, m, "games was 6, now 4")
	// This shard has no game by which the journal could know of the new length.
	m.Games, m.Shard = 8, job.Shard{Index: 10, Count: 10}
	if s := run(t, m); s.Planned != 8 || s.Complete {
		t.Errorf("got\n%v", s)
	}
}

func TestARebuiltEngineIsNoticed(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs a shell script")
	}
	program := filepath.Join(t.TempDir(), "engine")
	build := func(before string) {
		script := "#!/bin/sh\n" + before + "\nexec " + mock.Command("wudao") + "\n"
		if err := os.WriteFile(program, []byte(script), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	m := quick(t.TempDir(), wudao, 1, "level1", "restart=on "+program)
	build("# one")
	run(t, m)
	build("# another")
	refused(t, m, program+" has changed since engine played")
	build("# one")
	m.Games = 2
	run(t, m)

	build("# another")
	m.Games, m.MixedBuilds = 3, true
	s := run(t, m)
	warned := strings.Contains(s.String(), "2 different builds played as engine")
	if s.Games != 3 || s.Engines[0].Builds != nil || !warned {
		t.Errorf("got\n%v", s)
	}

	// This one changes each time that it starts, as if it were rebuilt during the match.
	build(`echo "# more" >> "$0"`)
	m.Dir, m.MixedBuilds = t.TempDir(), false
	refused(t, m, "has changed")
}
