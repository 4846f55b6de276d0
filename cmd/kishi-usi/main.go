// Kishi-usi is Kishi's minishogi engine alone, for GUIs that pass no arguments. It
// speaks USI or UCI, whichever it is greeted in.
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/kishi/kishi/internal/compute/alphabeta"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/protocol/usi"
	"github.com/kishi/kishi/internal/system/version"
)

func main() {
	if len(os.Args) > 1 {
		const usage = "kishi-usi %s takes no arguments: " +
			"it reads USI or UCI commands, such as \"usi\", from standard input\n"
		fmt.Fprintf(os.Stderr, usage, version.Current())
		os.Exit(2)
	}
	options := game.EngineOptions{}.WithDefaults(alphabeta.DefaultMemoryMB)
	config := usi.Config{Game: shogigame.Game{}, Options: options, Version: version.Current(), OwnsProcess: true}
	if err := usi.Serve(context.Background(), config, os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "kishi-usi:", err)
		os.Exit(1)
	}
}
