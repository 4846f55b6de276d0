package player

import (
	"context"
	"errors"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/level"
)

// builtIn drives the built-in engine or a level.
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
	if b.spec.Level == 0 {
		b.Engine = b.game.NewEngine(b.options)
		return nil
	}
	b.Engine, err = level.New(b.game, b.spec.Level, b.options)
	return err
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
