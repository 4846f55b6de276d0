package cli

import (
	"fmt"
	"time"

	"github.com/alecthomas/kong"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/wudao/wudaogame"
)

type perftCommand struct {
	Depth int `arg:"" help:"Length of the sequences, in plies."`
	positionFlags
	JSON bool `help:"Print one JSON object."`
}

// maxPerftDepth is far past what could finish, except along a forced line.
const maxPerftDepth = 64

// perfts counts move sequences, for each game that has the command.
var perfts = map[string]func(s game.State, depth int) uint64{
	"minishogi": func(s game.State, depth int) uint64 { return shogigame.Rules(s).Position().Perft(depth) },
	"wudao":     func(s game.State, depth int) uint64 { return wudaogame.Rules(s).Perft(depth) },
}

func (c *perftCommand) Run(env Env, command *kong.Context) error {
	if c.Depth < 0 || c.Depth > maxPerftDepth {
		return fmt.Errorf("the depth must be from 0 to %d", maxPerftDepth)
	}
	g, err := parentGame(command)
	if err != nil {
		return err
	}
	state, err := c.state(g, nil)
	if err != nil {
		return err
	}
	began := time.Now()
	nodes := perfts[g.Info().Name](state, c.Depth)
	if c.JSON {
		return env.printJSON(map[string]any{"depth": c.Depth, "nodes": nodes, "seconds": time.Since(began).Seconds()})
	}
	_, err = fmt.Fprintln(env.Out, nodes)
	return err
}
