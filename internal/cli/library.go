package cli

import (
	"cmp"
	"fmt"

	"github.com/alecthomas/kong"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/library"
)

// libraryCommands are the subcommands of every game's library.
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
	l, err := library.Open(dir, games, libraryIndexes)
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
		IDs:     ids,
		Game:    g.Info().Name,
		Size:    f.Size,
		Players: f.Player,
		Black:   f.Black,
		White:   f.White,
		Event:   f.Event,
		From:    f.From,
		To:      f.To,
		Winner:  f.Winner,
	}
}

// pageFlags pick a part of a list of games.
type pageFlags struct {
	Limit  int  `help:"The most games to list." default:"20" placeholder:"N"`
	Offset int  `help:"Games to skip." placeholder:"N"`
	JSON   bool `help:"Print one JSON object."`
}

// reportGames prints a number of games, as JSON under a name or as a line.
func (env Env) reportGames(asJSON bool, done string, games int) error {
	if asJSON {
		return env.printJSON(map[string]int{done: games})
	}
	_, err := fmt.Fprintln(env.Out, games, done)
	return err
}
