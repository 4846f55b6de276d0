// Package enginepool shares a fixed set of engines among any number of pages, so that
// threads and memory stay bounded.
//
// Start at [Pool.Use]. There is one built-in engine for each game and one process
// for each outside engine, and one of them searches at a time (scheduler.go). Beside
// it runs one quick search on one thread: a level's move, or a look for dead stones.
// Reviews take what the others leave (background.go).
package enginepool

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/level"
	"github.com/kishi/kishi/internal/play/player"
)

// Pool holds the engines. Each reserves its memory, or starts, on first use.
type Pool struct {
	players     map[engineKey]*player.Player
	outside     []player.Named
	main, quick scheduler
}

type engineKey struct{ game, engine string }

// New returns a pool for some games.
func New(games []game.Game, options game.EngineOptions, outside []player.Named) *Pool {
	p := &Pool{players: map[engineKey]*player.Player{}, outside: outside}
	for _, g := range games {
		name := g.Info().Name
		builtIn := player.New(g, player.Spec{Name: player.BuiltIn}, options)
		p.players[engineKey{name, ""}] = builtIn
		p.players[engineKey{name, level.Name(level.Top)}] = builtIn
		for _, engine := range outside {
			if engine.Game == name {
				p.players[engineKey{name, engine.Name}] = player.New(g, engine.Spec, options)
			}
		}
	}
	return p
}

// Outside lists the names of a game's outside engines.
func (p *Pool) Outside(g game.Game) []string {
	names := []string{}
	for _, n := range p.outside {
		if n.Game == g.Info().Name {
			names = append(names, n.Name)
		}
	}
	return names
}

// Check returns an error unless the name is "" for the built-in engine, a level's
// or an outside engine's.
func (p *Pool) Check(g game.Game, engine string) error {
	isLevel := player.HasLevel(g, engine)
	if !isLevel && engine != "" && !slices.Contains(p.Outside(g), engine) {
		return fmt.Errorf("there is no engine %.60q for %s", engine, g.Info().Title)
	}
	return nil
}

// Request asks for an engine.
type Request struct {
	Game   game.Game
	Engine string // as for [Pool.Check]
	Seed   uint64 // for a level
	Priority
}

// Use waits for an engine, unless ctx ends first, and runs work with it.
func (p *Pool) Use(ctx context.Context, r Request, work func(context.Context, *player.Player) error) error {
	if err := p.Check(r.Game, r.Engine); err != nil {
		return err
	}
	if shared, ok := p.players[engineKey{r.Game.Info().Name, r.Engine}]; ok {
		return p.main.run(ctx, r.Priority, func(ctx context.Context) error {
			return withStderr(work(ctx, shared), shared)
		})
	}

	// A lower level gets a player of its own, for this one search.
	spec, _ := player.ParseLevel(r.Engine)
	return p.quick.run(ctx, r.Priority, func(ctx context.Context) error {
		weak := player.New(r.Game, spec, game.EngineOptions{Seed: r.Seed})
		defer weak.Close()
		return work(ctx, weak)
	})
}

// withStderr puts an outside engine's standard error under its failure, line by line,
// in place of the short quotation that ends the message.
func withStderr(err error, e *player.Player) error {
	stderr := strings.TrimSpace(e.Stderr()) // drained in any case, so that it is never stale
	if err == nil || stderr == "" {
		return err
	}
	cause, _, quoted := strings.Cut(err.Error(), `; it wrote "`)
	if !quoted {
		return err
	}
	return rewordedError{cause: err, text: cause + "\n\n" + stderr}
}

type rewordedError struct {
	cause error
	text  string
}

func (r rewordedError) Error() string { return r.text }
func (r rewordedError) Unwrap() error { return r.cause }

// RunExclusive runs a search of another kind in place of the engines', unless ctx ends first.
func (p *Pool) RunExclusive(ctx context.Context, work func()) {
	_ = p.main.run(ctx, Priority{}, func(context.Context) error { // the error is ctx's own
		work()
		return nil
	})
}

// DeadStones says which stones of a [game.TerritoryScorer] the built-in engine takes for dead.
func (p *Pool) DeadStones(ctx context.Context, g game.Game, s game.State) (dead []string, err error) {
	// Every level judges as the engine does, and need not wait for a long search.
	err = p.Use(ctx, Request{Game: g, Engine: level.Name(1)}, func(ctx context.Context, e *player.Player) error {
		dead, err = e.DeadStones(ctx, s)
		return err
	})
	return dead, err
}

// Engine returns an engine that waits its turn for each search.
func (p *Pool) Engine(g game.Game, engine string) game.Engine {
	return pooledEngine{p, Request{Game: g, Engine: engine}}
}

type pooledEngine struct {
	pool    *Pool
	request Request
}

func (e pooledEngine) Search(
	ctx context.Context, s game.State, limits game.Limits, report func(game.Analysis),
) (a game.Analysis, err error) {
	err = e.pool.Use(ctx, e.request, func(ctx context.Context, p *player.Player) error {
		a, err = p.Search(ctx, s, limits, report)
		return err
	})
	return a, err
}

// NewGame leaves alone what the engine has learned for others.
func (pooledEngine) NewGame() {}

// Close ends the outside engines, once their searches have returned.
func (p *Pool) Close() {
	for _, e := range p.players {
		e.Close()
	}
}
