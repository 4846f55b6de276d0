package cli

import (
	"cmp"
	"context"

	"github.com/alecthomas/kong"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/gtp"
)

type gtpCommand struct {
	limitFlags
	engineFlags
}

func (c *gtpCommand) Run(env Env, command *kong.Context) error { return c.serve(env, command, nil) }

type goGTPCommand struct {
	gtpCommand
	Playouts uint64 `help:"Playouts for a move; the same as --nodes." placeholder:"N"`
	Rules    string `help:"chinese (default), japanese, aga, new-zealand, tromp-taylor or ing." placeholder:"NAME"`
}

func (c *goGTPCommand) Run(env Env, command *kong.Context) error {
	c.Nodes = cmp.Or(c.Playouts, c.Nodes)
	return c.serve(env, command, game.Setup{"rules": c.Rules})
}

func (c *gtpCommand) serve(env Env, command *kong.Context, setup game.Setup) error {
	g, gameErr := parentGame(command)
	options, optionsErr := c.options()
	limits, limitsErr := c.limits()
	if err := cmp.Or(gameErr, optionsErr, limitsErr); err != nil {
		return err
	}
	config := gtp.Config{Game: g, Engine: g.NewEngine(options), Setup: setup, Limits: limits, Version: version(), Log: env.Err}
	return gtp.Serve(context.Background(), config, env.In, env.Out)
}
