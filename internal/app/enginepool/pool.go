// Package enginepool shares a fixed set of engines among any number of pages, so that
// threads and memory stay bounded.
//
// Start at [Pool.Use]. There is one built-in engine for each game and one process
// for each outside engine, and one of them searches at a time (lane.go). Beside
// it runs one brief search on one thread: a level's move, or a look for dead stones.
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
	players     map[name]*player.Player
	outside     []player.Named
	main, brief lane
}

type name struct{ game, engine string }

// New returns a pool for some games.
func New(games []game.Game, options game.EngineOptions, outside []player.Named) *Pool {
	p := &Pool{players: map[name]*player.Player{}, outside: outside}
	for _, g := range games {
		title := g.Info().Name
		own := player.New(g, player.Spec{Name: player.BuiltIn}, options)
		p.players[name{title, ""}], p.players[name{title, level.Name(level.Top)}] = own, own
		for _, n := range outside {
			if n.Game == title {
				p.players[name{title, n.Name}] = player.New(g, n.Spec, options)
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
	if _, isLevel := level.Parse(engine); !isLevel && engine != "" && !slices.Contains(p.Outside(g), engine) {
		return fmt.Errorf("there is no engine %.60q for %s", engine, g.Info().Title)
	}
	return nil
}

// Request asks for an engine.
type Request struct {
	Game   game.Game
	Engine string // as for [Pool.Check]
	Seed   uint64 // for a level
	Claim
}

// Use waits for an engine, unless ctx ends first, and runs work with it.
func (p *Pool) Use(ctx context.Context, r Request, work func(context.Context, *player.Player) error) error {
	if err := p.Check(r.Game, r.Engine); err != nil {
		return err
	}
	if shared, ok := p.players[name{r.Game.Info().Name, r.Engine}]; ok {
		return p.main.use(ctx, r.Claim, func(ctx context.Context) error { return withStderr(work(ctx, shared), shared) })
	}
	n, _ := level.Parse(r.Engine)
	return p.brief.use(ctx, r.Claim, func(ctx context.Context) error {
		weak := player.New(r.Game, player.Spec{Name: r.Engine, Level: n}, game.EngineOptions{Seed: r.Seed})
		defer weak.Close()
		return work(ctx, weak)
	})
}

// withStderr puts an outside engine's standard error under its failure, line by line,
// in place of the short quotation that ends the message.
func withStderr(err error, e *player.Player) error {
	written := strings.TrimSpace(e.Stderr()) // taken in any case, so that it is never old
	if err != nil && written != "" {
		if cause, _, quoted := strings.Cut(err.Error(), `; it wrote "`); quoted {
			return reworded{err, cause + "\n\n" + written}
		}
	}
	return err
}

type reworded struct {
	cause error
	text  string
}

func (r reworded) Error() string { return r.text }
func (r reworded) Unwrap() error { return r.cause }

// Hold runs a search of another kind in place of the engines', unless ctx ends first.
func (p *Pool) Hold(ctx context.Context, work func()) {
	_ = p.main.use(ctx, Claim{}, func(context.Context) error { // the error is ctx's own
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
	return borrower{p, Request{Game: g, Engine: engine}}
}

type borrower struct {
	pool    *Pool
	request Request
}

func (b borrower) Search(ctx context.Context, s game.State, limits game.Limits, report func(game.Analysis)) (a game.Analysis, err error) {
	err = b.pool.Use(ctx, b.request, func(ctx context.Context, e *player.Player) error {
		a, err = e.Search(ctx, s, limits, report)
		return err
	})
	return a, err
}

// NewGame leaves alone what the engine has learned for others.
func (borrower) NewGame() {}

// Close ends the outside engines, once their searches have returned.
func (p *Pool) Close() {
	for _, e := range p.players {
		e.Close()
	}
}
