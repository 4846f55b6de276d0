package cli

import (
	"fmt"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/study/pattern"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/records/library"
	"github.com/kishi/kishi/internal/wudao/wudaogame"
)

// games is the one place that names the games.
var games = []game.Game{gogame.Game{}, shogigame.Game{}, wudaogame.Game{}}

// libraryIndexes has the index of each game whose library is searched by more than whole positions.
var libraryIndexes = map[string]library.Index{"go": pattern.Index{}}

// gameCommands has the commands of each game, under its name.
type gameCommands struct {
	Go struct {
		GTP       goGTPCommand       `cmd:"" name:"gtp" help:"Run the engine for a GUI."`
		Analysis  goAnalysisCommand  `cmd:"" help:"Answer JSON queries as KataGo's analysis engine does, for KaTrain and scripts."`
		Solve     goSolveCommand     `cmd:"" help:"Prove whether a group lives, dies, or comes to seki or ko."`
		Check     goCheckCommand     `cmd:"" help:"Verify a certificate of life or death."`
		Eyes      goEyesCommand      `cmd:"" help:"List eye shapes, their life or death, and their vital points."`
		Influence goInfluenceCommand `cmd:"" help:"Show a position's masters' replies, potential and regions."`
		Library   struct {
			libraryCommands
			Search goLibrarySearchCommand `cmd:"" help:"Find a shape in the games, and see what was played next."`
		} `cmd:"" help:"Keep a library of games, and search it for shapes."`
		Mine     goMineCommand     `cmd:"" help:"Mine a book of 5x5 patterns from game records."`
		Patterns goPatternsCommand `cmd:"" help:"Describe a pattern book, or export it as CSV."`
		Predict  predictCommand    `cmd:"" help:"Measure how often the network guesses the moves of records."`
		Network  struct {
			Info     networkInfoCommand     `cmd:"" help:"Check and describe a network, or the one in use."`
			Install  networkInstallCommand  `cmd:"" help:"Have every command use a network in place of the built-in one."`
			Remove   networkRemoveCommand   `cmd:"" help:"Delete the installed network, and go back to the built-in one."`
			Download networkDownloadCommand `cmd:"" help:"Download KataGo's small g170-b6c96 (3.8 MB), a weaker network to compare with."`
		} `cmd:"" help:"Describe the network, or put one of KataGo's in its place."`

		Positions   positionsCommand     `cmd:"" group:"data" help:"Stream the positions that the network learns from, for the trainers in training/."`
		TrainSolver goTrainSolverCommand `cmd:"" group:"data" help:"Train the solver's move order on problems that it solves."`
		Statistics  goStatisticsCommand  `cmd:"" group:"data" help:"Count the openings and corners of game records."`
		Compose     goComposeCommand     `cmd:"" group:"data" help:"Compose the app's life-and-death problems."`
	} `cmd:"" help:"GTP engine, life and death, eye shapes, library, patterns."`

	Minishogi struct {
		USI      shogiUSICommand  `cmd:"" name:"usi" help:"Run the engine for a GUI."`
		Analysis analysisCommand  `cmd:"" help:"Answer JSON queries to the engine and the solver, for scripts."`
		Mate     shogiMateCommand `cmd:"" help:"Find the shortest mate by checks, or prove that there is none."`
		Library  libraryCommands  `cmd:"" help:"Keep a library of games, and search it for positions."`
		Perft    perftCommand     `cmd:"" help:"Count move sequences."`

		Selfplay shogiSelfplayCommand `cmd:"" group:"data" help:"Have the engine play itself, to make games to train on."`
		Train    shogiTrainCommand    `cmd:"" group:"data" help:"Train the engine's network on self-play games."`
		Book     shogiBookCommand     `cmd:"" group:"data" help:"Search out an opening book for the engine."`
		Compose  shogiComposeCommand  `cmd:"" group:"data" help:"Compose the app's mating problems."`
	} `cmd:"" help:"USI engine, mate solver, library, training."`

	Wudao struct {
		GTP      gtpCommand        `cmd:"" name:"gtp" help:"Run the engine for a GUI."`
		Analysis analysisCommand   `cmd:"" help:"Answer JSON queries to the engine and the solver, for scripts."`
		Solve    wudaoSolveCommand `cmd:"" help:"Prove who wins a position, and find every winning move."`
		Prove    wudaoProveCommand `cmd:"" help:"Prove that a first move wins the game, and write a certificate."`
		Check    wudaoCheckCommand `cmd:"" help:"Verify a certificate."`
		Library  libraryCommands   `cmd:"" help:"Keep a library of games, and search it for positions."`
		Perft    perftCommand      `cmd:"" help:"Count move sequences."`

		Train   wudaoTrainCommand   `cmd:"" group:"data" help:"Train the engine's network by self-play."`
		Book    wudaoBookCommand    `cmd:"" group:"data" help:"Make an opening book from searches and a certificate."`
		Compose wudaoComposeCommand `cmd:"" group:"data" help:"Compose the app's endgame problems."`
	} `cmd:"" help:"GTP engine, solver, the proof of the game, library, training."`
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
