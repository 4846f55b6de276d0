// Kishi plays and analyses Go, minishogi and Wudao chess. Run "kishi serve" for
// the board, or "kishi --help" for the rest.
package main

import (
	"os"

	"github.com/kishi/kishi/internal/cli"
	"github.com/kishi/kishi/web"
)

func main() {
	os.Exit(cli.Run(os.Args[1:], cli.Env{In: os.Stdin, Out: os.Stdout, Err: os.Stderr, App: web.App()}))
}
