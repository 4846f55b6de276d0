// Package cli is the kishi command. A command reads its flags, calls the package that does the
// work, and prints: results to standard output, and everything else to standard error.
//
// This file lists the commands, and games.go the games with the commands of each. A command is in
// the file of its name: "kishi go solve" is in go_solve.go. Those that several games share have no
// game in their names: perft.go and library_*.go. Flags that several commands share are in
// flags_*.go, and help.go sets up the parser.
//
// docs/reference/commands.md is generated from the commands' help. After changing a command, run
//
//	go test ./internal/cli -update
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/kishi/kishi/internal/system/store"
)

// Env is what the commands have of the world.
type Env struct {
	In       io.Reader
	Out, Err io.Writer
	App      fs.FS // the browser app

	// What the command line says of itself, as in "go mine".
	command string
	data    dataDir
}

type commands struct {
	Serve      serveCommand      `cmd:"" help:"Play and study in the browser."`
	Analyze    analyzeCommand    `cmd:"" help:"Find the best move in a record or a position."`
	Review     reviewCommand     `cmd:"" help:"Find the mistakes in records, and write annotated copies."`
	Info       infoCommand       `cmd:"" help:"Describe and check records."`
	Convert    convertCommand    `cmd:"" help:"Save records in another format, or as an SVG diagram."`
	Match      matchCommand      `cmd:"" help:"Play engines against each other, and measure the difference."`
	Bench      benchCommand      `cmd:"" help:"Measure the speed of the rules and the engines."`
	Experiment experimentCommand `cmd:"" help:"List the papers' experiments, or rerun one."`
	gameCommands

	Analysis goAnalysisCommand `cmd:"" group:"katago" help:"Run \"go analysis\", for a front end such as KaTrain."`
	GTP      kataGoGTPCommand  `cmd:"" name:"gtp" group:"katago" help:"Run Go's GTP engine with KataGo's flags and configuration."`

	Version kong.VersionFlag `help:"Print the version."`
	Data    string           `help:"Folder for Kishi's own files (default: the per-user one)." type:"path" placeholder:"DIR"`
}

// dataDir is the folder named by --data, or "".
type dataDir string

// path returns the data folder.
func (d dataDir) path() (string, error) {
	if d != "" {
		return string(d), nil
	}
	return store.DefaultDir()
}

// The exit statuses.
const (
	succeeded = iota
	failed
	misused
)

// Run runs the command that args name, and returns its exit status.
func Run(args []string, env Env) int {
	var root commands
	answered := false // by --help or --version
	command, err := newParser(&root, env, func(int) { answered = true }).Parse(withKataGoFlags(asFlags(args)))
	if answered {
		return succeeded
	}
	if err != nil {
		fmt.Fprintln(env.Err, printable("kishi: "+misuse(err)))
		return misused
	}

	env.command = command.Selected().Path()
	env.data = dataDir(root.Data)
	if err := command.Run(env, env.data, command); err != nil {
		if err == context.Canceled {
			err = errors.New("interrupted")
		}
		fmt.Fprintln(env.Err, printable("kishi: "+err.Error()))
		return failed
	}
	return succeeded
}

// interruptible returns a context that Ctrl-C ends, for a command that has
// something to finish. The others are simply killed.
func interruptible() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
}
