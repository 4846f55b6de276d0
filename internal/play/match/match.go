// Package match plays matches and tournaments between engines of any game.
//
// Start at [Match.Run], which hands numbered games to package job: that saves,
// resumes and shards them. A game's number decides who plays it (schedule.go),
// from which opening (openings.go) and with which seeds. game.go referees one
// game, with adjudicate.go and, for dead stones, settle.go; save.go writes its
// record. summary.go adds the results up, through package elo, and report.go
// writes them out. Before any game, folder.go checks the folder and start.go the
// engines; build.go notices one that has been rebuilt.
package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/kishi/kishi/internal/compute/hugepages"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/level"
	"github.com/kishi/kishi/internal/play/match/elo"
	"github.com/kishi/kishi/internal/play/player"
	"github.com/kishi/kishi/internal/system/job"
)

// Match is some engines, and how they are to meet.
type Match struct {
	Game    game.Game
	Engines []player.Spec
	Format  Format
	Games   int // for each pairing
	SPRT    *elo.SPRT

	Openings Openings
	Seed     uint64
	// Limits and Resources are those of each engine that has none of its own.
	Limits    game.Limits
	Resources game.EngineOptions
	// Margin is by how much a clock may be overstepped. Timeout, unless it is
	// zero, is how long an outside engine may otherwise keep us waiting.
	Margin, Timeout time.Duration

	Resign   *ResignRule
	Draw     *DrawRule
	MaxMoves int          // 0 for a number that suits the board
	Referee  *player.Spec // for disputes over dead stones

	// Network is the checksum of the Game's network, if that may change between runs. It
	// is the build of each built-in engine that names none of its own.
	Network string
	// MixedBuilds lets an engine play on after its program or network has changed.
	MixedBuilds bool
	// Force replaces reports that have been edited, and files that are not the match's.
	Force bool

	Dir         string
	Shard       job.Shard
	Concurrency int
	Log         io.Writer // for progress and warnings
}

// The most that a match may have.
const (
	MaxEngines     = 200
	MaxGames       = 10_000_000
	MaxConcurrency = 1024
)

const jobName = "match"

// settings is all that the games depend on. The JSON names are those of the
// flags, since a refusal to resume quotes them.
type settings struct {
	Game     string      `json:"game"`
	Engines  []entrant   `json:"engine"`
	Format   Format      `json:"format"`
	SPRT     *elo.SPRT   `json:"sprt,omitempty"`
	Setup    game.Setup  `json:"setup"`
	Openings string      `json:"openings"`
	Plies    int         `json:"opening-plies"`
	Shuffle  bool        `json:"shuffle"`
	Seed     uint64      `json:"seed"`
	Limits   string      `json:"limits"`
	Threads  int         `json:"threads"`
	Memory   int         `json:"memory"`
	Margin   string      `json:"margin"`
	Timeout  string      `json:"timeout"`
	Resign   *ResignRule `json:"resign,omitempty"`
	Draw     *DrawRule   `json:"draw,omitempty"`
	MaxMoves int         `json:"max-moves"`
	Referee  string      `json:"referee,omitempty"`
}

type entrant struct {
	Name string `json:"name"`
	Spec string `json:"command"`
}

func (m *Match) settings() settings {
	s := settings{
		Game: m.Game.Info().Name, Format: m.Format, SPRT: m.SPRT,
		Setup: m.Openings.Setup, Openings: m.Openings.describe(), Plies: m.Openings.Plies, Shuffle: m.Openings.Shuffle, Seed: m.Seed,
		Limits: player.DescribeLimits(m.Limits), Threads: m.Resources.Threads, Memory: m.Resources.MemoryMB,
		Margin: m.Margin.String(), Timeout: m.Timeout.String(), Resign: m.Resign, Draw: m.Draw, MaxMoves: m.MaxMoves,
	}
	for _, spec := range m.Engines {
		s.Engines = append(s.Engines, entrant{spec.Name, spec.String()})
	}
	if m.Referee != nil {
		s.Referee = m.Referee.String()
	}
	return s
}

// Run plays the games that the folder lacks, writes the reports there and returns
// the summary. If ctx ends first, the summary comes with [job.ErrInterrupted].
func (m Match) Run(ctx context.Context) (*Summary, error) {
	if err := m.prepare(); err != nil {
		return nil, err
	}
	settings := m.settings()
	r := newRunner(&m)
	defer r.close()
	if err := cmp.Or(r.checkMemory(), r.checkFolder()); err != nil {
		return nil, err
	}
	// Engines are tried first, so that a mistyped one does not become the folder's setting.
	if err := r.tryEngines(ctx); err != nil {
		return nil, err
	}
	live, looked := newStandings(settings), time.Now()
	err := job.Job[result]{
		Name: jobName, Dir: m.Dir, Settings: settings, Units: r.total(), Shard: m.Shard, Workers: m.Concurrency,
		Progress: m.Log, Noun: "games", Status: live.status, Work: r.play,
		Observe: func(number int, result result) bool {
			live.add(number, result)
			if m.Shard.Whole() || m.SPRT == nil || time.Since(looked) < lookInterval {
				return live.decided()
			}
			// Only the shards together can end a test, and only if they share the folder.
			all, err := read(m.Dir)
			looked = time.Now()
			return err == nil && all.decided()
		},
	}.Run(ctx)
	if err != nil && !errors.Is(err, job.ErrInterrupted) {
		return nil, err
	}
	summary, reportErr := report(m.Dir, m.Force, r.total())
	return summary, cmp.Or(reportErr, err)
}

// lookInterval is the time between a shard's looks at the others' results.
const lookInterval = 10 * time.Second

// prepare checks the match, fills in its defaults and gives each engine its own name.
func (m *Match) prepare() error {
	m.Format, m.Concurrency = cmp.Or(m.Format, RoundRobin), cmp.Or(m.Concurrency, 1)
	m.Resources.Threads = cmp.Or(m.Resources.Threads, 1)
	switch n := len(m.Engines); {
	case n < 2 || n > MaxEngines:
		return fmt.Errorf("a match takes from 2 to %d engines, not %d", MaxEngines, n)
	case m.Games < 1 || m.Games > MaxGames/len(m.Format.pairings(n)):
		return fmt.Errorf("a match takes from 1 to %d games in all", MaxGames)
	case m.Concurrency < 1 || m.Concurrency > MaxConcurrency:
		return fmt.Errorf("the concurrency must be from 1 to %d", MaxConcurrency)
	case m.SPRT != nil && n > 2:
		return errors.New("an SPRT is between two engines")
	case m.MaxMoves < 0 || m.MaxMoves > game.MaxMoves/2:
		return fmt.Errorf("the most moves for a game must be from 1 to %d", game.MaxMoves/2)
	case m.Margin < 0 || m.Timeout < 0:
		return errors.New("a margin or a timeout cannot be negative")
	}
	m.Engines = slices.Clone(m.Engines)
	for i, spec := range m.Engines {
		taken := func(earlier player.Spec) bool { return earlier.Name == m.Engines[i].Name }
		for n := 2; slices.ContainsFunc(m.Engines[:i], taken); n++ {
			m.Engines[i].Name = fmt.Sprint(spec.Name, "-", n)
		}
	}
	return m.Openings.prepare(m.Game, m.Seed)
}

// runner is a match in progress.
type runner struct {
	*Match
	pairings []pairing
	tables   []table  // one for each game that is played at a time
	health   []health // one for each engine

	swept    sync.Once
	logMu    sync.Mutex
	forfeits atomic.Int64
}

func newRunner(m *Match) *runner {
	return &runner{
		Match: m, pairings: m.Format.pairings(len(m.Engines)),
		tables: make([]table, m.Concurrency), health: make([]health, len(m.Engines)),
	}
}

// table holds the players of one worker, by their place among the engines.
type table map[int]*player.Player

const (
	// refereeSeat is the referee's key in a table.
	refereeSeat = -1
	// mostSeated bounds the programs that a worker keeps running between games.
	mostSeated = 5
)

func (r *runner) total() int { return r.Games * len(r.pairings) }

// checkMemory refuses a match whose built-in engines could not all have the memory that they are given.
func (r *runner) checkMemory() error {
	var sizes []int
	for _, spec := range r.Engines {
		if spec.Command == nil && cmp.Or(spec.Level, level.Top) == level.Top {
			sizes = append(sizes, cmp.Or(spec.MemoryMB, r.Resources.MemoryMB))
		}
	}
	slices.Sort(sizes)
	total := 0
	for _, size := range sizes[max(len(sizes)-mostSeated, 0):] {
		total += size * min(r.Concurrency, r.total())
	}
	if err := hugepages.Check(total); err != nil {
		return fmt.Errorf("for all the engines at once, %w", err)
	}
	return nil
}

// seat returns a worker's players for some engines.
func (r *runner) seat(worker int, engines ...int) (players []*player.Player) {
	if r.tables[worker] == nil {
		r.tables[worker] = table{}
	}
	t := r.tables[worker]
	for _, i := range engines {
		if t[i] == nil {
			spec := r.spec(i)
			spec.Patience = cmp.Or(spec.Patience, r.Timeout)
			t[i] = player.New(r.Game, spec, r.Resources)
		}
		players = append(players, t[i])
	}
	for i, p := range t {
		if len(t) > mostSeated && i != refereeSeat && !slices.Contains(engines, i) && !slices.Contains(engines, refereeSeat) {
			p.Close()
			delete(t, i)
		}
	}
	return players
}

func (r *runner) spec(engine int) player.Spec {
	if engine == refereeSeat {
		return *r.Referee
	}
	return r.Engines[engine]
}

// limits returns those that an engine plays under.
func (r *runner) limits(engine int) game.Limits {
	if own := r.Engines[engine].Limits; own.Bounded() {
		return own
	}
	return r.Limits
}

func (r *runner) close() {
	var group sync.WaitGroup
	for _, t := range r.tables {
		for _, p := range t {
			group.Go(p.Close)
		}
	}
	group.Wait()
}

func (r *runner) warn(format string, args ...any) {
	r.logMu.Lock()
	defer r.logMu.Unlock()
	if r.Log != nil {
		fmt.Fprintf(r.Log, "match: "+format+"\n", args...)
	}
}
