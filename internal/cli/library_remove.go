package cli

import (
	"errors"
	"fmt"

	"github.com/alecthomas/kong"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/library"
)

type libraryRemoveCommand struct {
	IDs  []int64 `arg:"" optional:"" name:"id" help:"The games' numbers, as listed (default: all that pass the filters)."`
	All  bool    `help:"Remove every game, if there is no number or filter."`
	JSON bool    `help:"Print one JSON object."`
	filterFlags
}

func (c *libraryRemoveCommand) Run(env Env, data dataDir, command *kong.Context) error {
	return withLibrary(data, command, func(l *library.Library, g game.Game) error {
		filter := c.filter(g, c.IDs...)
		if !filter.Narrow() && !c.All {
			return errors.New("name the games to remove by their numbers or by a filter, or say --all")
		}
		games, err := l.Remove(filter)
		if err == nil && games == 0 && c.IDs != nil {
			err = fmt.Errorf("the library has no such game of %s", g.Info().Title)
		}
		if err != nil {
			return err
		}
		return env.reportGames(c.JSON, "removed", games)
	})
}
