package cli

import (
	"errors"
	"fmt"
	"net"
	"os"
	"runtime"
	"slices"

	"github.com/kishi/kishi/internal/app/gameroutes"
	"github.com/kishi/kishi/internal/app/launcher"
	"github.com/kishi/kishi/internal/app/server"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/install"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/player"
	"github.com/kishi/kishi/internal/system/version"
)

type serveCommand struct {
	Addr   string   `help:"Address to listen on. Any but a loopback address asks for an access token." default:"127.0.0.1:5555" placeholder:"HOST:PORT"`
	NoOpen bool     `help:"Do not open a browser."`
	Engine []string `help:"An outside engine, as in 'go:GNU Go=gnugo --mode gtp'. Repeat it for more." placeholder:"GAME:NAME=COMMAND" sep:"none"`
	engineFlags
	bookFlag
	Network string `help:"A Go network in KataGo's format, in place of the installed or the built-in one." placeholder:"FILE"`
	mirrorFlag
}

// spareThreads are beside the engines', so that a page's request never queues behind a search.
const spareThreads = 3

func (c *serveCommand) Run(env Env, data dataDir) error {
	// Beside one engine's memory there are the others', and a prover's.
	options, err := c.options(slices.Repeat([]int{c.Memory}, len(games))...)
	if err != nil {
		return err
	}
	games, err := c.games()
	if err != nil {
		return err
	}
	dir, err := data.path()
	if err != nil {
		return err
	}
	outside, err := player.LoadNamed(dir, c.Engine, games)
	if err != nil {
		return err
	}
	home, err := c.networkHome(env, dir, games)
	if err != nil {
		return err
	}
	defer home.Stop()

	return c.serve(env, server.Config{
		Games:   games,
		Engines: options.WithDefaults(0),
		Outside: outside,
		Routes:  gameroutes.All(games, libraryIndexes, home),
		Data:    dir,
		App:     env.App,
		Version: version.Current(),
	})
}

// serve listens, opens the browser, and answers requests until Ctrl-C.
func (c *serveCommand) serve(env Env, config server.Config) error {
	runtime.GOMAXPROCS(config.Engines.Threads + spareThreads)
	listener, err := net.Listen("tcp", c.Addr)
	if _, taken := errors.AsType[*os.SyscallError](err); taken {
		err = fmt.Errorf("%w (if Kishi is already running, it is at http://%s/)", err, c.Addr)
	}
	if err != nil {
		return fmt.Errorf("%w; name another address with --addr, such as 127.0.0.1:0 for any free port", err)
	}
	defer listener.Close()

	launch, err := launcher.New(listener.Addr().(*net.TCPAddr), config.Data)
	if err != nil {
		return err
	}
	defer launch.Close()
	config.Access = launch.Access
	srv, err := server.New(config)
	if err != nil {
		return err
	}

	ctx, stop := interruptible()
	defer stop()
	launch.PrintAddress(env.Out, env.Err)
	if !c.NoOpen {
		launch.OpenBrowser(func(err error) { fmt.Fprintf(env.Err, "Open it in a browser yourself: %v\n", err) })
	}
	return errors.Join(srv.Serve(ctx, listener), srv.Close())
}

// networkHome opens the app's Go network, and gives it to Go among the games.
func (c *serveCommand) networkHome(env Env, dataDir string, games []game.Game) (home *install.Home, err error) {
	var given *network.Network
	if c.Network != "" {
		given, err = network.Load(c.Network)
		if err != nil {
			return nil, err
		}
	}
	home = install.Open(dataDir, given, c.source())
	if home.Failure() != nil {
		warnOfDamaged(env, install.Search, home.Failure())
	}
	if n := home.Slot.Other(); n != nil && n != given {
		warnOfWeaker(env, n)
	}
	for i, g := range games {
		if custom, ok := g.(gogame.Custom); ok {
			custom.Network = &home.Slot
			games[i] = custom
		}
	}
	return home, nil
}
