package cli

import (
	"cmp"
	"context"

	"github.com/alecthomas/kong"

	"github.com/kishi/kishi/internal/protocol/gtp"
	"github.com/kishi/kishi/internal/system/version"
)

// gtpCommand is Wudao's whole command, and the part of Go's that any game would have.
type gtpCommand struct {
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
	if err := cmp.Or(optionsErr, limitsErr); err != nil {
		return err
	}

	config.Engine = config.Game.NewEngine(options)
	config.Limits = limits
	config.Version = version.Current()
	config.Log = env.Err
	config.Files = c.outputs(env)
	return gtp.Serve(context.Background(), config, env.In, env.Out)
}
