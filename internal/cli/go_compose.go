package cli

import (
	"errors"

	"github.com/kishi/kishi/internal/baduk/study/tsumego"
	"github.com/kishi/kishi/internal/system/job"
)

type goComposeCommand struct {
	composeFlags
	Extend  bool   `help:"Begin with the built-in problems, so that practice on them still counts."`
	Journal string `help:"Folder in which to keep the work so far, so that repeating the command resumes it." placeholder:"DIR"`
}

const maxComposed = 50_000

func (c *goComposeCommand) Run(env Env) error {
	ctx, stop := interruptible()
	defer stop()
	return c.write(env, maxComposed, func() ([]byte, int, error) {
		set, err := tsumego.ComposeSet(ctx, tsumego.Order{
			Seed:     c.Seed,
			Count:    c.Count,
			Dir:      c.Journal,
			Extend:   c.Extend,
			Workers:  c.Threads,
			Progress: env.Err,
		})
		if errors.Is(err, job.ErrInterrupted) && c.Journal == "" {
			err = errors.New("interrupted; with --journal the work would have been kept")
		}
		return tsumego.FormatSet(set), len(set), err
	})
}
