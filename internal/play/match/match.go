// Package match plays matches and tournaments between engines of any game.
//
// Start at [Match.Run], which hands numbered games to package job: that saves,
// resumes and shards them. A game's number decides who plays it, from which opening and
// with which seeds.
//
//	match.go         the settings, and Run
//	runner.go        the workers, and the engines that each keeps running
//	folder.go        checking the output folder
//	startup.go       starting engines, and how long to wait for one
//	builds.go        noticing an engine that has been rebuilt
//	schedule.go      round-robin, gauntlet and ladder; paired games; seeds
//	openings.go      choosing or generating an opening, with book.go to read them from files
//	gameloop.go      playing one game: clocks, the move limit and forfeits
//	adjudication.go  resign and draw adjudication
//	deadstones.go    scoring a game of Go, and disputes over dead stones
//	record.go        saving a game's record and its engines' logs
//	trace.go         the log of the protocol
//	standings.go     adding up results, through package elo for Elo and the SPRT
//	summary.go       summary.json
//	report.go        summary.txt and games.csv, with plot.go for elo.svg; merging shards
package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/kishi/kishi/internal/game"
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
	// Limits and Resources apply to each engine that has none of its own.
	Limits    game.Limits
	Resources game.EngineOptions
	// Margin is by how much a clock may be overstepped, as with cutechess's timemargin.
	Margin time.Duration
	// Timeout, unless it is zero, is how long an outside engine may otherwise keep us waiting.
	Timeout time.Duration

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
	// ProtocolLog, unless it is empty, is a file to which every line to or from an engine is added.
	ProtocolLog string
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
	Game     string          `json:"game"`
	Engines  []engineSetting `json:"engine"`
	Format   Format          `json:"format"`
	SPRT     *elo.SPRT       `json:"sprt,omitempty"`
	Setup    game.Setup      `json:"setup"`
	Openings string          `json:"openings"`
	Plies    int             `json:"opening-plies"`
	Shuffle  bool            `json:"shuffle"`
	Seed     uint64          `json:"seed"`
	Limits   string          `json:"limits"`
	Threads  int             `json:"threads"`
	Memory   int             `json:"memory"`
	Margin   string          `json:"margin"`
	Timeout  string          `json:"timeout"`
	Resign   *ResignRule     `json:"resign,omitempty"`
	Draw     *DrawRule       `json:"draw,omitempty"`
	MaxMoves int             `json:"max-moves"`
	Referee  string          `json:"referee,omitempty"`
}

type engineSetting struct {
	Name string `json:"name"`
	Spec string `json:"command"`
}

func (m *Match) settings() settings {
	s := settings{
		Game:     m.Game.Info().Name,
		Format:   m.Format,
		SPRT:     m.SPRT,
		Setup:    m.Openings.Setup,
		Openings: m.Openings.describe(),
		Plies:    m.Openings.Plies,
		Shuffle:  m.Openings.Shuffle,
		Seed:     m.Seed,
		Limits:   player.DescribeLimits(m.Limits),
		Threads:  m.Resources.Threads,
		Memory:   m.Resources.MemoryMB,
		Margin:   m.Margin.String(),
		Timeout:  m.Timeout.String(),
		Resign:   m.Resign,
		Draw:     m.Draw,
		MaxMoves: m.MaxMoves,
	}
	for _, spec := range m.Engines {
		s.Engines = append(s.Engines, engineSetting{Name: spec.Name, Spec: spec.String()})
	}
	if m.Referee != nil {
		s.Referee = m.Referee.String()
	}
	return s
}

// Run plays the games that the folder lacks, writes the reports there and returns
// the summary. If ctx ends first, the summary comes with [job.ErrInterrupted].
func (m Match) Run(ctx context.Context) (_ *Summary, err error) {
	if err := m.prepare(); err != nil {
		return nil, err
	}
	settings := m.settings()
	r := newRunner(&m)
	defer func() { err = cmp.Or(err, r.close()) }()
	if err := cmp.Or(r.checkMemory(), r.checkFolder()); err != nil {
		return nil, err
	}
	r.trace, err = openTrace(m.ProtocolLog)
	if err != nil {
		return nil, err
	}
	// Engines are tried first, so that a mistyped one does not become the folder's setting.
	if err := r.tryEngines(ctx); err != nil {
		return nil, err
	}

	live := newStandings(settings)
	polled := time.Now()
	err = job.Job[result]{
		Name:     jobName,
		Dir:      m.Dir,
		Settings: settings,
		Units:    r.total(),
		Shard:    m.Shard,
		Workers:  m.Concurrency,
		Progress: m.Log,
		Noun:     "games",
		Status:   live.status,
		Work:     r.play,
		Observe: func(number int, result result) bool {
			live.add(number, result)
			if m.Shard.Whole() || m.SPRT == nil || time.Since(polled) < pollInterval {
				return live.decided()
			}
			// Only the shards together can end a test, and only if they share the folder.
			all, err := readStandings(m.Dir)
			polled = time.Now()
			return err == nil && all.decided()
		},
	}.Run(ctx)
	if err != nil && !errors.Is(err, job.ErrInterrupted) {
		return nil, err
	}
	summary, reportErr := report(m.Dir, m.Force, r.total())
	return summary, cmp.Or(reportErr, err)
}

// pollInterval is the time between a shard's looks at the others' results.
const pollInterval = 10 * time.Second

// prepare checks the match, fills in its defaults and gives each engine its own name.
func (m *Match) prepare() error {
	m.Format = cmp.Or(m.Format, RoundRobin)
	m.Concurrency = cmp.Or(m.Concurrency, 1)
	m.Resources.Threads = cmp.Or(m.Resources.Threads, 1)

	n := len(m.Engines)
	switch {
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
