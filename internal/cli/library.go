package cli

import (
	"cmp"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"text/tabwriter"

	"github.com/alecthomas/kong"

	"github.com/kishi/kishi/internal/baduk/study/pattern"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/library"
	"github.com/kishi/kishi/internal/system/job"
	"github.com/kishi/kishi/internal/system/store"
)

// indexes has that of each game which is searched by more than whole positions.
var indexes = map[string]library.Index{"go": pattern.Index{}}

// libraryCommands are those of every game's library.
type libraryCommands struct {
	Add     libraryAddCommand     `cmd:"" help:"Add the games in records, folders and archives."`
	List    libraryListCommand    `cmd:"" help:"List games, the latest first."`
	Explore libraryExploreCommand `cmd:"" help:"See what was played in a position."`
	Export  libraryExportCommand  `cmd:"" help:"Write games out, with their variations and comments."`
	Remove  libraryRemoveCommand  `cmd:"" help:"Remove games from the library."`
	Rebuild libraryRebuildCommand `cmd:"" help:"Make the index again from the games."`
}

// withLibrary calls use with the library, and with the game under whose name the command was given.
func withLibrary(data dataDir, command *kong.Context, use func(*library.Library, game.Game) error) error {
	g, err := findGame(command.Selected().Parent.Parent.Name)
	dir, dirErr := data.path()
	if err := cmp.Or(err, dirErr); err != nil {
		return err
	}
	l, err := library.Open(dir, games, indexes)
	if err != nil {
		return err
	}
	err = use(l, g)
	return cmp.Or(err, l.Close())
}

// filterFlags pick games of the library.
type filterFlags struct {
	Player []string `help:"Part of either player's name. Give it twice for a pairing." placeholder:"NAME" sep:"none"`
	Black  string   `help:"Part of the name of Black, or sente." placeholder:"NAME"`
	White  string   `help:"Part of the name of White, or gote." placeholder:"NAME"`
	Event  string   `help:"Part of the event's name." placeholder:"NAME"`
	From   string   `help:"The first date, as in 2016, 2016-03 or 2016-03-09." placeholder:"DATE"`
	To     string   `help:"The last date." placeholder:"DATE"`
	Winner string   `help:"Who won: black, white, draw or unknown." placeholder:"WHO"`
	Size   string   `help:"The board, as in 19 or 16x8." placeholder:"N"`
}

func (f filterFlags) filter(g game.Game, ids ...int64) library.Filter {
	return library.Filter{
		IDs: ids, Game: g.Info().Name, Size: f.Size, Players: f.Player, Black: f.Black, White: f.White, Event: f.Event, From: f.From, To: f.To, Winner: f.Winner,
	}
}

const importGCPercent, importMemory = 400, 400 << 20

type libraryAddCommand struct {
	Paths []string `arg:"" name:"path" help:"Records, folders or archives, or - for standard input."`
	JSON  bool     `help:"Print one JSON object."`
	recordFlags
}

func (c *libraryAddCommand) Run(env Env, data dataDir, command *kong.Context) error {
	if err := checkInputs(c.Paths...); err != nil {
		return err
	}
	return withLibrary(data, command, func(l *library.Library, g game.Game) error {
		ctx, stop := interruptible()
		defer stop()
		// Little of what reading allocates stays, so collecting less often costs little memory.
		defer debug.SetGCPercent(debug.SetGCPercent(importGCPercent))
		defer debug.SetMemoryLimit(debug.SetMemoryLimit(importMemory))
		failures, progress, done := failures{env: env}, job.NewProgress(env.Err, "add", "games", 0, 0), 0
		how := library.Import{Encoding: string(c.Encoding), Game: g.Info().Name, Warn: failures.add, Progress: func(now library.Counts) {
			progress.Add(now.Added+now.Duplicates-done, fmt.Sprint(now.Added, " new"))
			done = now.Added + now.Duplicates
		}}
		counts, err := l.Add(ctx, c.reader().Walker(env.In).Files(c.Paths...), how)
		progress.Close()
		if ctx.Err() != nil {
			err = errors.New("interrupted")
		}
		if err != nil {
			failures.flush()
			return fmt.Errorf("%w; %d games were added, and the same command adds the rest", err, counts.Added)
		}
		if c.JSON {
			err = env.printJSON(struct {
				library.Counts
				Errors []string `json:"errors"`
			}{counts, failures.list()})
		} else if done > 0 {
			failures.flush()
			merged := ""
			if counts.Merged > 0 {
				merged = fmt.Sprintf(" (new notes kept from %d)", counts.Merged)
			}
			_, err = fmt.Fprintf(env.Out, "%d added, %d already there%s, %d failed\n", counts.Added, counts.Duplicates, merged, counts.Failed)
		}
		if done == 0 {
			return failures.verdict(0, c.Paths...)
		}
		failures.flush() // a large collection always has a few
		return err
	})
}

// pageFlags pick a part of a list of games.
type pageFlags struct {
	Limit  int  `help:"The most games to list." default:"20" placeholder:"N"`
	Offset int  `help:"Games to skip." placeholder:"N"`
	JSON   bool `help:"Print one JSON object."`
}

type libraryListCommand struct {
	All bool `help:"List all the games, whatever --limit says."`
	filterFlags
	pageFlags
}

func (c *libraryListCommand) Run(env Env, data dataDir, command *kong.Context) error {
	if min(c.Limit, c.Offset) < 0 {
		return errors.New("--limit and --offset cannot be below 0")
	} else if c.All {
		c.Limit = -1
	}
	return withLibrary(data, command, func(l *library.Library, g game.Game) error {
		page, err := l.List(c.filter(g), c.Offset, c.Limit)
		if err != nil {
			return err
		} else if c.JSON {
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
	players := strings.TrimSpace(cmp.Or(g.Black, "?")+" "+g.BlackRank) + " - " + strings.TrimSpace(cmp.Or(g.White, "?")+" "+g.WhiteRank)
	columns := []string{fmt.Sprint(g.ID), g.Date, players, g.Result, g.Board, moves, cmp.Or(g.Event, g.Source)}
	for i, text := range columns {
		columns[i] = fmt.Sprintf("%.60s", printable(text))
	}
	return strings.Join(columns, "\t")
}

// reportGames prints a number of games, as JSON under a name or as a line.
func (env Env) reportGames(asJSON bool, done string, games int) error {
	if asJSON {
		return env.printJSON(map[string]int{done: games})
	}
	_, err := fmt.Fprintln(env.Out, games, done)
	return err
}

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
			return l.Records(c.filter(g, c.IDs...), func(k library.Kept) error {
				_, err := fmt.Fprint(env.Out, k.SGF())
				return err
			})
		}
		done, err := l.Export(c.filter(g, c.IDs...), c.outputs(env), c.Output)
		if err != nil {
			return err
		}
		env.warn(c.Output, done.Warnings...)
		spared := failures{env: env}
		for _, err := range done.Spared {
			spared.add(err)
		}
		if err := env.reportGames(c.JSON, "exported", done.Games); err != nil {
			return err
		}
		return spared.verdict(done.Games)
	})
}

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

type libraryRebuildCommand struct {
	JSON bool `help:"Print one JSON object."`
}

func (c *libraryRebuildCommand) Run(env Env, data dataDir, command *kong.Context) error {
	return withLibrary(data, command, func(l *library.Library, g game.Game) error {
		ctx, stop := interruptible()
		defer stop()
		progress, games := job.NewProgress(env.Err, "rebuild", "games", 0, 0), 0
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
