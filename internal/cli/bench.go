package cli

import (
	"errors"
	"fmt"

	"github.com/kishi/kishi/internal/game"
)

type benchCommand struct {
	Game    string `arg:"" optional:"" help:"go, minishogi or wudao (default: all)."`
	Threads int    `help:"Threads to search with. The signature repeats only with one." default:"1" placeholder:"N"`
	networkFlag
	JSON bool `help:"Print one JSON object."`
}

func (c *benchCommand) Run(env Env, data dataDir) error {
	if err := checkThreads(c.Threads); err != nil {
		return err
	}
	if c.Network != "" && c.Game == "" {
		return errors.New("name the game whose network it is, as in: kishi bench go --network FILE")
	}
	chosen := games
	if c.Game != "" {
		g, err := findGame(c.Game)
		if err != nil {
			return err
		}
		chosen = []game.Game{g}
	}

	type row struct {
		Game string `json:"game"`
		game.Measurement
	}
	var rows []row
	var signature uint64
	for _, g := range chosen {
		g, err := c.withNetwork(env, data, g)
		if err != nil {
			return err
		}
		for _, benchmark := range g.Benchmarks() {
			m, err := benchmark.Measure(c.Threads)
			if err != nil {
				return err
			}
			rows = append(rows, row{g.Info().Name, m})
			signature += m.Signature
			if !c.JSON {
				fmt.Fprintf(env.Out, "%-10s %-14s %10d %-11s %6.2f s %11.0f %s/s\n",
					g.Info().Name, m.Name, m.Count, m.Unit, m.Seconds, m.Rate, m.Unit)
			}
		}
	}

	if c.JSON {
		return env.printJSON(map[string]any{"benchmarks": rows, "signature": signature})
	}
	_, err := fmt.Fprintln(env.Out, "signature", signature)
	return err
}
