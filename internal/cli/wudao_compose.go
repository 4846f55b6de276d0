package cli

import (
	"context"
	"fmt"

	"github.com/kishi/kishi/internal/wudao/wudaogame"
)

type wudaoComposeCommand struct {
	Output string `short:"o" required:"" help:"File for the positions." placeholder:"FILE"`
	Each   int    `default:"8" help:"Problems for each number of empty points, from 3 to 10." placeholder:"N"`
	Seed   uint64 `default:"1" help:"Seed for the games that they come from." placeholder:"N"`
	forceFlag
}

// maxEndgames is far more than a set for a person has.
const maxEndgames = 1000

func (c *wudaoComposeCommand) Run(env Env) error {
	if c.Each < 1 || c.Each > maxEndgames {
		return fmt.Errorf("--each must be from 1 to %d", maxEndgames)
	}
	out := c.outputs(env)
	if err := out.Check(c.Output); err != nil {
		return err
	}
	file, err := wudaogame.ComposeEndgames(context.Background(), c.Each, c.Seed)
	if err != nil {
		return err
	}
	return out.WriteFile(c.Output, file)
}
