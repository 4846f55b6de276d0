package player

import (
	"cmp"
	"context"
	"errors"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/level"
)

// builtIn drives the built-in engine, a level or a rank.
type builtIn struct {
	game.Engine
	game    game.Game
	spec    Spec
	options game.EngineOptions
}

// NewGame makes the engine anew if there is no other way to change its seed.
func (b *builtIn) NewGame(_ context.Context, seed uint64) (err error) {
	if reseeder, ok := b.Engine.(game.Reseeder); ok {
		reseeder.Reseed(seed)
		b.options.Seed = seed
	}
	if b.Engine != nil && seed == b.options.Seed {
		b.Engine.NewGame()
		return nil
	}
	b.options.Seed = seed
	b.Engine, err = b.spec.NewEngine(b.game, b.options)
	return err
}

// NewEngine returns the engine of a built-in player: a rank, a level or the game's own.
func (s Spec) NewEngine(g game.Game, options game.EngineOptions) (game.Engine, error) {
	if s.Rank > 0 {
		return level.NewRanked(g, s.Rank, options.Seed)
	}
	return level.New(g, cmp.Or(s.Level, level.Top), options)
}

// bounded returns limits under which a search ends. A level below the top has its own.
func (b *builtIn) bounded(limits game.Limits) game.Limits {
	if b.spec.SelfLimited() {
		return limits
	}
	return limits.OrDefault()
}

func (b *builtIn) Move(ctx context.Context, s game.State, limits game.Limits) (game.Analysis, error) {
	return b.Search(ctx, s, b.bounded(limits), nil)
}

func (b *builtIn) Cleanup(ctx context.Context, s game.State, limits game.Limits) (game.Analysis, error) {
	return game.Cleanup(ctx, b.Engine, s, b.bounded(limits))
}

func (b *builtIn) DeadStones(ctx context.Context, s game.State) ([]string, error) {
	if finder, ok := b.Engine.(game.DeadStoneFinder); ok {
		return finder.DeadStones(ctx, s)
	}
	return nil, errors.ErrUnsupported
}

func (b *builtIn) Sync(context.Context, game.State) error { return nil }
func (b *builtIn) UnsupportedLimits(game.Limits) []string { return nil }
func (b *builtIn) Name() string                           { return "" }
