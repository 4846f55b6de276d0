package cli

import (
	"github.com/alecthomas/kong"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/library"
	"github.com/kishi/kishi/internal/system/job"
)

type libraryRebuildCommand struct {
	JSON bool `help:"Print one JSON object."`
}

func (c *libraryRebuildCommand) Run(env Env, data dataDir, command *kong.Context) error {
	return withLibrary(data, command, func(l *library.Library, g game.Game) error {
		ctx, stop := interruptible()
		defer stop()
		progress := job.NewProgress(env.Err, "rebuild", "games", 0, 0)
		games := 0
		err := l.Rebuild(ctx, g.Info().Name, func(done int) {
			games += done
			progress.Add(done, "")
		})
		progress.Close()
		if err != nil {
			return err
		}
		return env.reportGames(c.JSON, "indexed", games)
	})
}
