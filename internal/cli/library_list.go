package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/alecthomas/kong"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/library"
	"github.com/kishi/kishi/internal/system/store"
)

type libraryListCommand struct {
	All bool `help:"List all the games, whatever --limit says."`
	filterFlags
	pageFlags
}

func (c *libraryListCommand) Run(env Env, data dataDir, command *kong.Context) error {
	if min(c.Limit, c.Offset) < 0 {
		return errors.New("--limit and --offset cannot be below 0")
	}
	if c.All {
		c.Limit = -1
	}
	return withLibrary(data, command, func(l *library.Library, g game.Game) error {
		page, err := l.List(c.filter(g), c.Offset, c.Limit)
		if err != nil {
			return err
		}
		if c.JSON {
			return env.printJSON(page)
		}
		out := tabwriter.NewWriter(env.Out, 0, 0, 2, ' ', 0)
		for _, listing := range page.List {
			fmt.Fprintln(out, listingLine(listing, fmt.Sprint(listing.Moves, " moves")))
		}
		fmt.Fprintf(out, "%d of %d games\n", len(page.List), page.Games)
		return out.Flush()
	})
}

// listingLine has a tab between its columns.
func listingLine(g store.Listing, moves string) string {
	black := strings.TrimSpace(cmp.Or(g.Black, "?") + " " + g.BlackRank)
	white := strings.TrimSpace(cmp.Or(g.White, "?") + " " + g.WhiteRank)
	players := black + " - " + white
	columns := []string{fmt.Sprint(g.ID), g.Date, players, g.Result, g.Board, moves, cmp.Or(g.Event, g.Source)}
	for i, text := range columns {
		columns[i] = fmt.Sprintf("%.60s", printable(text))
	}
	return strings.Join(columns, "\t")
}
