package cli

import (
	"cmp"
	"context"

	"github.com/alecthomas/kong"

	"github.com/kishi/kishi/internal/compute/alphabeta"
	"github.com/kishi/kishi/internal/protocol/usi"
	"github.com/kishi/kishi/internal/system/version"
)

type shogiUSICommand struct {
	engineFlags
	ListParameters bool `help:"List the search's parameters among the options, for a match or a tuner to set."`
}

func (c *shogiUSICommand) Run(env Env, command *kong.Context) error {
	g, gameErr := parentGame(command)
	options, optionsErr := c.options()
	if err := cmp.Or(gameErr, optionsErr); err != nil {
		return err
	}
	config := usi.Config{
		Game:        g,
		Options:     options.WithDefaults(alphabeta.DefaultMemoryMB),
		Version:     version.Current(),
		OwnsProcess: true,

		ListParameters: c.ListParameters,
	}
	return usi.Serve(context.Background(), config, env.In, env.Out)
}
