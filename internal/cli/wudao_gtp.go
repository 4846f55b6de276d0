package cli

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/alecthomas/kong"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/player"
	"github.com/kishi/kishi/internal/protocol/gtp"
	"github.com/kishi/kishi/internal/system/version"
)

// gtpCommand is Wudao's whole command, and the part of Go's that any game would have.
type gtpCommand struct {
	Level string `aliases:"rank" help:"Play as a level, 1 to 10, or in Go as a rank such as 12k or 2d (default: full strength)." placeholder:"NAME"`
	limitFlags
	engineFlags
	forceFlag
}

func (c *gtpCommand) Run(env Env, command *kong.Context) error {
	g, err := parentGame(command)
	if err != nil {
		return err
	}
	return c.serve(env, gtp.Config{Game: g})
}

func (c *gtpCommand) serve(env Env, config gtp.Config) error {
	options, optionsErr := c.options()
	limits, limitsErr := c.limits()
	engine, engineErr := c.engine(config.Game, options)
	if err := cmp.Or(optionsErr, limitsErr, engineErr); err != nil {
		return err
	}

	config.Engine = engine
	config.Limits = limits
	config.Version = version.Current()
	config.Log = env.Err
	config.Files = c.outputs(env)
	return gtp.Serve(context.Background(), config, env.In, env.Out)
}

// engine returns the engine that --level asks for.
func (c *gtpCommand) engine(g game.Game, options game.EngineOptions) (game.Engine, error) {
	if c.Level == "" {
		return g.NewEngine(options), nil
	}
	spec, ok := player.ParseLevel(c.Level)
	if !ok {
		spec, ok = player.ParseLevel("level" + c.Level)
	}
	if !ok {
		return nil, fmt.Errorf("--level must be from 1 to %d, or in Go a rank from %v to %v",
			game.Levels, game.WeakestRank, game.StrongestRank)
	}
	if options.Seed == 0 {
		options.Seed = rand.Uint64() // or a GUI would meet the same game every time
	}
	return spec.NewEngine(g, options)
}
