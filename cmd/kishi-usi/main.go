// Kishi-usi is Kishi's minishogi engine alone, for GUIs that pass no arguments. It
// speaks USI or UCI, whichever it is greeted in.
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/kishi/kishi/internal/alphabeta"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/release"
	"github.com/kishi/kishi/internal/usi"
)

func main() {
	if len(os.Args) > 1 {
		fmt.Fprintf(os.Stderr, "kishi-usi %s takes no arguments: it reads USI or UCI commands, such as \"usi\", from standard input\n", release.Version())
		os.Exit(2)
	}
	options := game.EngineOptions{}.Filled(alphabeta.DefaultMemoryMB)
	config := usi.Config{Game: shogigame.Game{}, Options: options, Version: release.Version(), Alone: true}
	if err := usi.Serve(context.Background(), config, os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "kishi-usi:", err)
		os.Exit(1)
	}
}
