package cli

import (
	"fmt"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/wudao/wudaogame"
)

// games is the one place that names the games.
var games = []game.Game{gogame.Game{}, shogigame.Game{}, wudaogame.Game{}}

// gameCommands has the commands of each game, under its name.
type gameCommands struct {
	Go struct {
		GTP         goGTPCommand       `cmd:"" name:"gtp" help:"Run the Go engine for a GUI."`
		Mine        mineCommand        `cmd:"" help:"Mine a book of 5x5 patterns from game records."`
		Book        bookCommand        `cmd:"" help:"Describe a pattern book, or export it as CSV."`
		Influence   influenceCommand   `cmd:"" help:"Show the masters' replies, potential, gradient and regions of a position."`
		Eyes        eyesCommand        `cmd:"" help:"List eye shapes with their 4-tuples, life or death, and vital points."`
		Solve       solveCommand       `cmd:"" help:"Prove whether a group lives, dies, or comes to seki or ko."`
		TrainSolver trainSolverCommand `cmd:"" help:"Learn the solver's move order from problems that it solves."`
		Compose     composeCommand     `cmd:"" help:"Generate, prove and grade life-and-death problems for the trainer."`
		predictorCommands
		libraryCommands
		networkCommands
	} `cmd:"" help:"Go."`
	Minishogi struct {
		USI   usiCommand   `cmd:"" name:"usi" help:"Run the minishogi engine for a GUI."`
		Perft perftCommand `cmd:"" help:"Count minishogi move sequences."`
		mateCommands
		shogiTrainingCommands
		positionLibraryCommands
	} `cmd:"" help:"Minishogi (5x5 shogi)."`
	Wudao struct {
		GTP   gtpCommand   `cmd:"" name:"gtp" help:"Run the Wudao engine for a GUI."`
		Perft perftCommand `cmd:"" help:"Count Wudao move sequences."`
		wudaoCommands
		positionLibraryCommands
	} `cmd:"" help:"Wudao chess."`
}

func findGame(name string) (game.Game, error) {
	var names []string
	for _, g := range games {
		if strings.EqualFold(g.Info().Name, name) {
			return g, nil
		}
		names = append(names, g.Info().Name)
	}
	return nil, fmt.Errorf("there is no game %.40q: choose from %s", name, strings.Join(names, ", "))
}

// parentGame returns the game under whose name a command was given.
func parentGame(command *kong.Context) (game.Game, error) {
	return findGame(command.Selected().Parent.Name)
}
