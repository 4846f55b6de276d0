package cli

import (
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/baduk/study/joseki"
	"github.com/kishi/kishi/internal/baduk/study/pattern"
	"github.com/kishi/kishi/internal/records/library"
	"github.com/kishi/kishi/internal/system/job"
)

type statisticsCommand struct {
	Paths    []string `arg:"" name:"path" help:"Records, folders or archives. The held-out twentieth of the games is left out."`
	Output   string   `short:"o" required:"" help:"The file to write." placeholder:"FILE"`
	MinGames int      `help:"Keep the positions that are in at least so many games." default:"3" placeholder:"N"`
	recordFlags
	forceFlag
}

func (c *statisticsCommand) Run(env Env) error {
	if c.MinGames < 1 {
		return errors.New("--min-games must be at least 1")
	}
	out := c.outputs(env)
	if err := out.Check(c.Output); err != nil {
		return err
	}
	defer debug.SetGCPercent(debug.SetGCPercent(countingGCPercent))
	var counter joseki.Counter
	failures, progress := failures{env: env}, job.NewProgress(env.Err, "statistics", "games", 0, 0)
	seen, games := map[corpus.Fingerprint]bool{}, 0
	for found, err := range c.records(env, c.Paths...) {
		var g *corpus.Game
		var digest library.Digest
		if err == nil {
			g, err = corpus.FromRecord(found)
		}
		if err == nil {
			digest, err = pattern.Index{}.Digest(found.Record)
		}
		progress.Add(1, "")
		if err != nil {
			failures.add(err)
		} else if fingerprint := g.Fingerprint(); !seen[fingerprint] && !fingerprint.HeldOut() {
			seen[fingerprint], games = true, games+1
			counter.Add(digest, library.Day(found.Info().Date), library.Winner(found.Record))
		}
	}
	progress.Close()
	if games == 0 {
		return failures.verdict(0, c.Paths...)
	}
	failures.flush()
	statistics := counter.Statistics(c.MinGames)
	file := statistics.Encode()
	if err := out.WriteFile(c.Output, file); err != nil {
		return err
	}
	_, err := fmt.Fprintf(env.Out, "%d positions from %d games, in %d bytes\n", statistics.Positions(), games, len(file))
	return err
}
