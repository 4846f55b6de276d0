package cli

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"sync"

	"github.com/alecthomas/kong"

	"github.com/kishi/kishi/internal/baduk/engine/puct"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/study/tsumego"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/protocol/analysis"
	"github.com/kishi/kishi/internal/protocol/kataconfig"
	"github.com/kishi/kishi/internal/system/version"
)

// analysisFlags are those of the JSON analysis engine in every game.
type analysisFlags struct {
	Threads            int    `help:"Threads for all searches together (default: all cores)." placeholder:"N"`
	AnalysisThreads    int    `help:"Positions to search at once (default: one for each thread)." placeholder:"N"`
	Memory             int    `help:"The most megabytes to take, beside those of a network from a file." default:"1024" placeholder:"MB"`
	Seed               uint64 `help:"Seed for an engine that uses chance." placeholder:"N"`
	QuitWithoutWaiting bool   `help:"At the end of the input, drop the queries that are unfinished."`
	configFlags
}

// goAnalysisCommand is both "go analysis" and, as front ends call it, "analysis".
type goAnalysisCommand struct {
	analysisFlags
	modelFlags
}

func (c *goAnalysisCommand) Run(env Env, data dataDir) error {
	config, err := c.configure(env)
	if err != nil {
		return err
	}
	custom, paths, err := c.goGame(env, data)
	if err != nil {
		return err
	}
	custom.Cache = newCache(&config)
	config.Game = analysis.Game{Game: custom, Prover: tsumego.Prover{}}
	config.FindGame = gameFinder(func() gogame.Custom { return custom })

	config.Models = func() (models []analysis.Model) {
		for _, n := range []*network.Network{custom.Network.Network(), custom.Network.Human()} {
			if n != nil {
				models = append(models, describeModel(n, paths[n]))
			}
		}
		return models
	}
	return serveAnalysis(env, config)
}

func describeModel(n *network.Network, path string) analysis.Model {
	info := n.Info()
	model := analysis.Model{
		Name:               info.Name,
		InternalName:       info.Name,
		MaxBatchSize:       network.BatchSize(2, 2),
		UsesHumanSLProfile: info.Human,
		Version:            info.Version,
		UsingFP16:          "false",
	}
	if path != "" {
		model.Name = filepath.Base(path)
	}
	return model
}

// analysisCommand is the same engine, for queries that are of another game unless they say otherwise.
type analysisCommand struct {
	analysisFlags
	networkFlag
}

func (c *analysisCommand) Run(env Env, data dataDir, command *kong.Context) error {
	g, gameErr := parentGame(command)
	config, configErr := c.configure(env)
	if err := cmp.Or(gameErr, configErr); err != nil {
		return err
	}
	config.Game.Prover, _ = g.(game.Prover)
	g, err := c.withNetwork(env, data, g)
	if err != nil {
		return err
	}
	config.Game.Game = g

	cache := newCache(&config)
	config.FindGame = gameFinder(sync.OnceValue(func() gogame.Custom {
		custom := gogame.Custom{Network: new(network.Slot), Cache: cache}
		addInstalled(env, data, custom.Network)
		return custom
	}))
	return serveAnalysis(env, config)
}

// gameFinder returns the way to find a game with its solver, given the way to get Go with its networks.
func gameFinder(goGame func() gogame.Custom) func(name string) (analysis.Game, error) {
	return func(name string) (analysis.Game, error) {
		g, err := findGame(name)
		if _, isGo := g.(gogame.Game); isGo {
			return analysis.Game{Game: goGame(), Prover: tsumego.Prover{}}, nil
		}
		prover, _ := g.(game.Prover)
		return analysis.Game{Game: g, Prover: prover}, err
	}
}

// The program and its built-in networks take programMB of --memory, and each thread or search has buffers
// of threadMB. Of the rest the queue may take half, and a tenth goes to each game's engines, to the
// solvers and to Go's cache of evaluations.
const (
	programMB         = 50
	threadMB          = 3
	queueShare        = 2
	tableShare        = 10
	minAnalysisMemory = 64
	// maxAnalysisThreads is the most positions at once. A configuration that asks for more gets so many.
	maxAnalysisThreads = 256
)

// configure returns all of a configuration but its games.
func (f analysisFlags) configure(env Env) (c analysis.Config, err error) {
	if f.Memory < minAnalysisMemory || f.Memory > game.MaxMemoryMB {
		return c, fmt.Errorf("--memory must be from %d to %d", minAnalysisMemory, game.MaxMemoryMB)
	}
	if f.AnalysisThreads < 0 {
		return c, fmt.Errorf("--analysis-threads must be from 1 to %d", maxAnalysisThreads)
	}
	restMB := f.Memory - programMB
	engine := engineFlags{Threads: f.Threads, Memory: restMB / tableShare}
	if _, err := engine.options(engine.Memory); err != nil { // one engine and the cache are all that most use
		return c, err
	}
	file, err := f.config()
	if err != nil {
		return c, err
	}
	settings, err := analysis.ReadSettings(file)
	var slots int
	values := file.Values()
	values.Int("numAnalysisThreads", &slots, 1, kataconfig.MaxThreads)
	slots = cmp.Or(f.AnalysisThreads, slots)
	threads := threadsFor(f.Threads, slots*settings.Threads)
	slots = min(cmp.Or(slots, threads), maxAnalysisThreads)

	// The buffers may take half of what the program leaves.
	affordable := restMB / 2 / threadMB
	if max(slots, threads) > affordable {
		fmt.Fprintf(env.Err, "kishi: --memory %d has room for only %d threads or searches\n", f.Memory, affordable)
		slots, threads = min(slots, affordable), min(threads, affordable)
	}
	restMB -= max(slots, threads) * threadMB

	return analysis.Config{
		Settings:           settings,
		Slots:              slots,
		Threads:            threads,
		EngineMB:           max(restMB/tableShare, 1),
		QueueBytes:         restMB << 20 / queueShare,
		Seed:               f.Seed,
		QuitWithoutWaiting: f.QuitWithoutWaiting,
		Version:            version.Current(),
	}, cmp.Or(err, values.Err())
}

// newCache returns Go's cache of evaluations, which the configuration's clear_cache then empties.
func newCache(config *analysis.Config) *puct.Cache {
	cache := puct.NewCache(config.EngineMB << 20)
	config.ClearCache = cache.Clear
	return cache
}

// analysisGCPercent is how much garbage the heap may hold. By default it would double a full queue.
const analysisGCPercent = 15

func serveAnalysis(env Env, config analysis.Config) error {
	// More positions may be searched at once than there are threads. They then take turns.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(config.Threads))
	defer debug.SetGCPercent(debug.SetGCPercent(analysisGCPercent))

	fmt.Fprintln(env.Err, "Kishi", config.Version)
	fmt.Fprintln(env.Err, "Started, ready to begin handling requests") // front ends wait for these words
	return analysis.Serve(context.Background(), config, env.In, env.Out)
}
