package cli

import (
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/kishi/kishi/internal/baduk/study/joseki"
	"github.com/kishi/kishi/internal/system/job"
)

type goStatisticsCommand struct {
	Paths    []string `arg:"" name:"path" help:"Records, folders or archives. The held-out twentieth of the games is left out."`
	Output   string   `short:"o" required:"" help:"The file to write." placeholder:"FILE"`
	MinGames int      `help:"Keep the positions that are in at least so many games." default:"3" placeholder:"N"`
	recordFlags
	forceFlag
}

func (c *goStatisticsCommand) Run(env Env) error {
	if c.MinGames < 1 {
		return errors.New("--min-games must be at least 1")
	}
	out := c.outputs(env)
	if err := out.Check(c.Output); err != nil {
		return err
	}

	defer debug.SetGCPercent(debug.SetGCPercent(countingGCPercent))
	var collector joseki.Collector
	failures := failures{env: env}
	progress := job.NewProgress(env.Err, "statistics", "games", 0, 0)
	for found, err := range c.records(env, c.Paths...) {
		if err == nil {
			err = collector.AddRecord(found)
		}
		progress.Add(1, "")
		if err != nil {
			failures.add(err)
		}
	}
	progress.Close()
	games := collector.Games()
	if games == 0 {
		return failures.verdict(0, c.Paths...)
	}
	failures.flush()

	statistics := collector.Statistics(c.MinGames)
	file := statistics.Encode()
	if err := out.WriteFile(c.Output, file); err != nil {
		return err
	}
	_, err := fmt.Fprintf(env.Out, "%d positions from %d games, in %d bytes\n",
		statistics.Positions(), games, len(file))
	return err
}
