package player

import (
	"context"
	"errors"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/level"
)

// builtIn drives the built-in engine or a level.
type builtIn struct {
	game.Engine
	game    game.Game
	level   int
	options game.EngineOptions
}

// NewGame makes the engine anew if the seed differs, since only a new one takes a seed.
func (b *builtIn) NewGame(_ context.Context, seed uint64) (err error) {
	if b.Engine != nil && seed == b.options.Seed {
		b.Engine.NewGame()
		return nil
	}
	if b.options.Seed = seed; b.level == 0 {
		b.Engine = b.game.NewEngine(b.options)
		return nil
	}
	b.Engine, err = level.New(b.game, b.level, b.options)
	return err
}

// ownLimits reports whether the player is a level that bounds its searches itself.
func (b *builtIn) ownLimits() bool { return b.level > 0 && b.level < level.Top }

func (b *builtIn) Move(ctx context.Context, s game.State, limits game.Limits) (game.Analysis, error) {
	if !b.ownLimits() {
		limits = limits.OrDefault()
	}
	return b.Search(ctx, s, limits, nil)
}

func (b *builtIn) DeadStones(ctx context.Context, s game.State) ([]string, error) {
	if judge, ok := b.Engine.(game.Judge); ok {
		return judge.DeadStones(ctx, s)
	}
	return nil, errors.ErrUnsupported
}

func (b *builtIn) Show(context.Context, game.State) error { return nil }
func (b *builtIn) Unheeded(game.Limits) []string          { return nil }
func (b *builtIn) Name() string                           { return "" }
