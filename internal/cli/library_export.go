package cli

import (
	"errors"
	"fmt"

	"github.com/alecthomas/kong"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/library"
)

type libraryExportCommand struct {
	IDs    []int64 `arg:"" optional:"" name:"id" help:"The games' numbers, as listed (default: all that pass the filters)."`
	Output string  `short:"o" required:"" help:"A .zip, one file such as games.sgf, a folder, or - for SGF on standard output." placeholder:"PATH"`
	JSON   bool    `help:"Print one JSON object."`
	filterFlags
	forceFlag
}

func (c *libraryExportCommand) Run(env Env, data dataDir, command *kong.Context) error {
	return withLibrary(data, command, func(l *library.Library, g game.Game) error {
		if c.Output == "-" && c.JSON {
			return errors.New("--json and -o - both want standard output")
		}
		if c.Output == "-" {
			return l.Records(c.filter(g, c.IDs...), func(k library.Entry) error {
				_, err := fmt.Fprint(env.Out, k.SGF())
				return err
			})
		}

		done, err := l.Export(c.filter(g, c.IDs...), c.outputs(env), c.Output)
		if err != nil {
			return err
		}
		env.warn(c.Output, done.Warnings...)
		skipped := failures{env: env}
		for _, err := range done.Spared {
			skipped.add(err)
		}
		if err := env.reportGames(c.JSON, "exported", done.Games); err != nil {
			return err
		}
		return skipped.verdict(done.Games)
	})
}
