package cli

import (
	"errors"

	"github.com/kishi/kishi/internal/minishogi/tsume"
	"github.com/kishi/kishi/internal/system/job"
)

type shogiComposeCommand struct{ composeFlags }

// maxMates is far more than a set for a person has.
const maxMates = 5000

func (c *shogiComposeCommand) Run(env Env) error {
	ctx, stop := interruptible()
	defer stop()
	order := tsume.Order{Seed: c.Seed, Count: c.Count, Workers: c.Threads, Progress: env.Err}
	return c.write(env, maxMates, func() ([]byte, int, error) {
		set, err := tsume.ComposeSet(ctx, order)
		if errors.Is(err, job.ErrInterrupted) {
			err = errors.New("interrupted; nothing was written")
		}
		return tsume.FormatSet(set), len(set), err
	})
}
