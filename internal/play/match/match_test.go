package match

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/clock"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/play/match/elo"
	"github.com/kishi/kishi/internal/play/player"
	"github.com/kishi/kishi/internal/play/player/mock"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/job"
	"github.com/kishi/kishi/internal/tools/testenv"
	"github.com/kishi/kishi/internal/wudao/wudaogame"
)

var (
	goGame, shogi, wudao = gogame.Game{}, shogigame.Game{}, wudaogame.Game{}
	games                = []game.Game{goGame, shogi, wudao}
)

func TestMain(m *testing.M) {
	mock.Main(games...)
	beVictim()
	os.Exit(m.Run())
}

// slow leaves out of a -short run a test that plays one game at a time, and so
// has nothing to show the race detector.
func slow(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for -short")
	}
}

func spec(text string) player.Spec {
	s, err := player.Parse(text)
	if err != nil {
		panic(err)
	}
	return s
}

// quick returns a match of short games.
func quick(dir string, g game.Game, count int, engines ...string) Match {
	m := Match{
		Game: g, Games: count, Dir: dir, Openings: Openings{Plies: 4},
		Limits: game.Limits{Nodes: 60}, Resources: game.EngineOptions{MemoryMB: 1},
	}
	if g == game.Game(goGame) {
		m.Openings.Setup = game.Setup{"size": "5"}
	}
	for _, text := range engines {
		m.Engines = append(m.Engines, spec(text))
	}
	return m
}

func run(t *testing.T, m Match) *Summary {
	t.Helper()
	s, err := m.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// files returns those of a match's folder that must repeat to the byte.
func files(t *testing.T, dir string) map[string]string {
	t.Helper()
	names, _ := fs.Glob(os.DirFS(dir), "games/*")
	all := map[string]string{}
	for _, name := range append(names, "games.csv", "elo.svg") {
		data, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		all[name] = string(data)
	}
	return all
}

func records(t *testing.T, dir string) (all []*record.Record) {
	t.Helper()
	for found, err := range (record.Reader{Games: games}).Walk(nil, filepath.Join(dir, gamesDir)) {
		if err != nil {
			t.Fatal(err)
		}
		for fault := range found.Faults() {
			t.Errorf("%s: %v", found.Name(), fault)
		}
		all = append(all, found.Record)
	}
	return all
}

func opening(t *testing.T, r *record.Record) string {
	s, err := r.StateAfter(4)
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint(s.Moves())
}

func TestTheRecordsAgreeWithTheSummary(t *testing.T) {
	slow(t)
	for _, g := range games {
		m := quick(t.TempDir(), g, 5, "name=甲 kishi", "name==乙] "+mock.Command(g.Info().Name))
		s, saved := run(t, m), records(t, m.Dir)
		var scores [3]int
		for i, r := range saved {
			if want := [2]string{m.Engines[i%2].Name, m.Engines[1-i%2].Name}; r.Info().Players != want {
				t.Errorf("game %d is between %q", i+1, r.Info().Players)
			}
			if i > 0 && (opening(t, r) == opening(t, saved[i-1])) != (i%2 == 1) {
				t.Errorf("games %d and %d open with %s and %s", i, i+1, opening(t, saved[i-1]), opening(t, r))
			}
			scores[map[game.Side]int{game.Side(i % 2): 2, game.Nobody: 1}[r.Result().Winner]]++
		}
		pairs := s.Pairs[0] + s.Pairs[1] + s.Pairs[2] + s.Pairs[3] + s.Pairs[4]
		allCounted := s.Games == 5 && len(saved) == 5 && pairs == 2 && s.Complete
		if scores != [3]int{s.Losses, s.Draws, s.Wins} || !allCounted || s.Engines[1].Forfeits > 0 {
			t.Errorf("the records give %v, and the summary\n%v", scores, s)
		}
		if table := files(t, m.Dir)["games.csv"]; strings.Contains(table, ",=") {
			t.Errorf("a name became a formula:\n%s", table)
		}
	}
}

func TestFormats(t *testing.T) {
	slow(t)
	for format, want := range map[Format]string{
		RoundRobin: "a-b a-c a-d b-c b-d c-d ", Gauntlet: "a-b a-c a-d ", Ladder: "a-b b-c c-d ",
	} {
		m := quick(t.TempDir(), wudao, 4, "name=a nodes=5000 kishi", "name=b level1", "name=c level1", "name=d level1")
		m.Format = format
		s, got := run(t, m), ""
		for _, p := range s.Pairings {
			got += p.First + "-" + p.Second + " "
			if p.Wins+p.Losses+p.Draws != 4 || p.First == "a" && p.Wins < 4 {
				t.Errorf("%s: %+v", format, p)
			}
		}
		if got != want || s.Games != len(want) {
			t.Errorf("%s has %d games between %s", format, s.Games, got)
		}
	}
}

func TestShardsPlayTheSameGames(t *testing.T) {
	for _, g := range games {
		if testing.Short() && g != game.Game(wudao) {
			continue
		}
		root := t.TempDir()
		m := quick(filepath.Join(root, "whole"), g, 3, "kishi", "level3", mock.Command(g.Info().Name))
		m.Seed, m.Concurrency = 7, 2
		whole, want := run(t, m), files(t, m.Dir)

		// Two shards share a folder, and the others have their own.
		m.Concurrency = 1
		shared := filepath.Join(root, "a")
		dirs := []string{shared, shared, filepath.Join(root, "b"), filepath.Join(root, "c")}
		for i, dir := range dirs {
			m.Dir, m.Shard = dir, job.Shard{Index: i + 1, Count: len(dirs)}
			if s := run(t, m); s.Complete {
				t.Errorf("shard %v is complete", m.Shard)
			}
		}
		merged, err := Merge(filepath.Join(root, "merged"), false, dirs...)
		if err != nil {
			t.Fatal(err)
		}
		sameFiles := maps.Equal(files(t, filepath.Join(root, "merged")), want)
		if !sameFiles || !reflect.DeepEqual(merged.Pairings, whole.Pairings) || !merged.Complete {
			t.Errorf("one run gave\n%v\nand the shards\n%v", whole, merged)
		}
		m.Dir, m.Shard, m.Seed = filepath.Join(root, "other"), job.Shard{}, 8
		run(t, m)
		if files(t, m.Dir)["games.csv"] == want["games.csv"] {
			t.Error("another seed gave the same games")
		}
	}
}

// These two keep some state from game to game.
func TestPeersPlayTheSameGamesInShards(t *testing.T) {
	slow(t)
	for program, m := range map[string]Match{
		"fairy-stockfish": quick("", shogi, 4, "nodes=2000 kishi", "nodes=2000 fairy-stockfish"),
		"gnugo":           quick("", goGame, 4, "kishi", "gnugo --mode gtp --level 0"),
	} {
		t.Run(program, func(t *testing.T) {
			testenv.Program(t, program)
			m.Dir = t.TempDir()
			run(t, m)
			want := files(t, m.Dir)
			m.Dir = t.TempDir()
			for index := range 3 {
				m.Shard = job.Shard{Index: index + 1, Count: 3}
				run(t, m)
			}
			if !maps.Equal(files(t, m.Dir), want) {
				t.Error("the games differ")
			}
		})
	}
}

func TestATestEndsAtTheSameGameHoweverItIsRun(t *testing.T) {
	slow(t)
	m := quick(t.TempDir(), wudao, 60, "nodes=2000 kishi", "level1")
	m.SPRT = &elo.SPRT{Elo0: 0, Elo1: 100, Alpha: 0.05, Beta: 0.05}
	alone := run(t, m)
	accepted := alone.SPRT.Verdict == elo.H1 && alone.SPRT.LLR >= alone.SPRT.Upper
	if !accepted || alone.Games >= 60 || len(records(t, m.Dir)) != alone.Games {
		t.Fatalf("got\n%v", alone)
	}
	if again := run(t, m); len(records(t, m.Dir)) != alone.Games || again.SPRT.LLR != alone.SPRT.LLR {
		t.Errorf("a decided test went on:\n%v", again)
	}
	m.Dir, m.Concurrency = t.TempDir(), 3
	var sharded *Summary
	for _, index := range []int{1, 3, 2} {
		m.Shard = job.Shard{Index: index, Count: 3}
		sharded = run(t, m)
		if (sharded.SPRT.Verdict == elo.H1) != (index == 2) {
			t.Errorf("after shard %d:\n%v", index, sharded)
		}
	}
	if sharded.Games != alone.Games || sharded.SPRT.LLR != alone.SPRT.LLR {
		t.Errorf("one run gave\n%v\nand the shards\n%v", alone, sharded)
	}

	m.Dir, m.Shard, m.Engines[0], m.Engines[1] = t.TempDir(), job.Shard{}, m.Engines[1], m.Engines[0]
	if s := run(t, m); s.SPRT.Verdict != elo.H0 {
		t.Errorf("the weaker engine got\n%v", s)
	}
}

func TestAChangedSettingIsNamed(t *testing.T) {
	dir := t.TempDir()
	usual := func() Match { return quick(dir, wudao, 4, "kishi", "level1") }
	run(t, usual())
	for want, change := range map[string]func(*Match){
		"seed was 0, now 1":           func(m *Match) { m.Seed = 1 },
		`"nodes=60", now "nodes=61"`:  func(m *Match) { m.Limits.Nodes++ },
		`engine 2 command was "level`: func(m *Match) { m.Engines[1] = spec("level2") },
		"setup size":                  func(m *Match) { m.Openings.Setup = game.Setup{"size": "4"} },
		"openings was":                func(m *Match) { m.Openings.List = []Opening{{}} },
		"resign was unset":            func(m *Match) { m.Resign = &ResignRule{MoveCount: 1, Score: 1} },
		"games was 4, now 2":          func(m *Match) { m.Games = 2 },
	} {
		m := usual()
		change(&m)
		if _, err := m.Run(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
	longer, fresh := usual(), usual()
	longer.Games, longer.Concurrency, fresh.Games, fresh.Dir = 7, 2, 7, t.TempDir()
	run(t, fresh)
	run(t, longer)
	if !maps.Equal(files(t, dir), files(t, fresh.Dir)) {
		t.Error("a match made longer differs from one that was so from the start")
	}
}

func TestAFaultyEngineForfeitsAndRestarts(t *testing.T) {
	for _, c := range []struct {
		game          game.Game
		fault, reason string
	}{
		{shogi, "crash=2", crash}, {goGame, "crash=2", crash},
		{shogi, "illegal=2", illegalMove}, {wudao, "illegal=2", illegalMove},
		{shogi, "flood=2", flood}, {wudao, "endless=2", flood}, {wudao, "hang=1", hang}, {wudao, "hang=1", record.Time},
	} {
		t.Run(c.fault, func(t *testing.T) {
			t.Parallel()
			m := quick(t.TempDir(), c.game, 2, mock.Command(c.game.Info().Name, c.fault, "plain"), "kishi")
			result := record.Forfeit
			if c.reason == hang {
				m.Timeout, m.Engines[0].Timeout = 10*time.Millisecond, time.Minute
			} else if c.reason == record.Time {
				m.Engines[0].Limits, result = game.Limits{Clock: &clock.Clock{Main: 10 * time.Millisecond}}, record.Time
			}
			// The fault comes again in the second game only if the program is a new one.
			if s := run(t, m); s.Losses != 2 || s.Endings[c.reason] != 2 || s.Engines[0].Forfeits != 2 {
				t.Errorf("got\n%v", s)
			}
			if got := records(t, m.Dir)[1].Result(); got.Winner != game.Black || got.Reason != result {
				t.Errorf("the record says %+v", got)
			}
			logName := "000002-" + strings.ToLower(c.game.Info().Sides[1]) + ".log"
			log, _ := os.ReadFile(filepath.Join(m.Dir, logsDir, logName))
			if (string(log) == "assertion failed\n") != (c.reason == crash) {
				t.Errorf("the log is %q", log)
			}
		})
	}
}

func TestClocksRun(t *testing.T) {
	m := quick(t.TempDir(), wudao, 1, mock.Command("wudao", "slow=1"), "kishi")
	m.Limits.Clock = &clock.Clock{Main: time.Hour, Increment: 100 * time.Second}
	run(t, m)
	path := records(t, m.Dir)[0].MainPath()
	var first, second float64
	for node, left := range map[int]*float64{5: &first, 7: &second} {
		value, _ := path[node].Get("BL")
		fmt.Sscan(string(value), left)
	}
	if first < 3650 || first > 3699 || second < first+50 || second > first+100 {
		t.Errorf("Black had %v, then %v seconds", first, second)
	}
}

func TestAnInterruptedGameIsNotAForfeit(t *testing.T) {
	log := filepath.Join(t.TempDir(), "log")
	m := quick(t.TempDir(), wudao, 2, mock.Command("wudao", "plain", "hang=1", "log="+log), "kishi")
	ctx, stop := context.WithCancel(t.Context())
	go func() {
		defer stop()
		await(t, "the first move", func() bool {
			data, _ := os.ReadFile(log)
			return strings.Contains(string(data), "genmove")
		})
	}()
	if s, err := m.Run(ctx); !errors.Is(err, job.ErrInterrupted) || s.Games != 0 || s.Planned != 2 {
		t.Errorf("got %v, %v", s, err)
	}
}

func await(t *testing.T, what string, done func() bool) {
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Errorf("waited in vain for %s", what)
			return
		}
	}
}

func TestAdjudication(t *testing.T) {
	resign, draw := &ResignRule{MoveCount: 2, Score: 500}, &DrawRule{MoveNumber: 3, MoveCount: 1, Score: 10}
	for _, c := range []struct {
		judge  adjudicator
		scores []int // each for its mover, Black first; -1 is no value
		plies  int   // after which the game ends
		winner game.Side
	}{
		{adjudicator{resign: resign}, []int{0, -600, 600, -600, 600, -600}, 5, game.Black},
		{adjudicator{resign: resign}, []int{-600, 600, -600, 400, -600, 600, -600, 600}, 8, game.White},
		{adjudicator{resign: resign}, []int{600, 600, 600, 600, 600, 600}, 0, 0},
		{adjudicator{resign: resign}, []int{-600, -1, -600, -1, -600, -1}, 0, 0},
		{adjudicator{resign: &ResignRule{MoveCount: 1, Winrate: 0.05}}, []int{400, -400, 600, -600}, 4, game.Black},
		{adjudicator{draw: draw}, []int{0, 0, 0, 0, 20, 5, -5, 0}, 7, game.Nobody},
		{adjudicator{draw: draw}, []int{0, -1, 0, -1, 0, -1, 0, -1}, 0, 0},
	} {
		plies, winner := 0, game.Side(0)
		for i := 0; i < len(c.scores) && plies == 0; i++ {
			candidate := game.Candidate{Winrate: 0.5}
			if score := c.scores[i]; score != -1 {
				candidate = game.Candidate{Score: &score, Winrate: elo.ToScore(float64(score))}
			}
			if o := c.judge.after(game.Side(i%2), candidate, i+1); o != nil {
				plies, winner = i+1, o.Winner
			}
		}
		if plies != c.plies || winner != c.winner {
			t.Errorf("%v: side %d wins after %d plies", c.scores, winner, plies)
		}
	}
}

func TestEarlyEndingsReachTheRecord(t *testing.T) {
	slow(t)
	for _, g := range games {
		m := quick(t.TempDir(), g, 1, "kishi", "kishi")
		m.MaxMoves = 3
		s, r := run(t, m), records(t, m.Dir)[0]
		_, counted := r.End().(game.TerritoryScorer)
		if s.Endings[moveLimit] != 1 || r.Length() != 7 || (r.Result().Winner != game.Nobody) != counted {
			t.Errorf("%d moves, %+v\n%v", r.Length(), r.Result(), s)
		}
		m = quick(t.TempDir(), g, 1, mock.Command(g.Info().Name, "resign=1"), "kishi")
		run(t, m)
		if *records(t, m.Dir)[0].Result() != (game.Outcome{Winner: game.White, Reason: record.Resignation}) {
			t.Errorf("%s: a resignation is recorded as %+v", g.Info().Name, records(t, m.Dir)[0].Result())
		}
	}
	m := quick(t.TempDir(), shogi, 2, "nodes=3000 kishi", "kishi")
	m.Resign = &ResignRule{MoveCount: 1, Score: 200}
	if s := run(t, m); s.Endings[adjudication] == 0 || records(t, m.Dir)[0].Result() == nil {
		t.Errorf("got\n%v", s)
	}
}
