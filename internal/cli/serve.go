package cli

import (
	"fmt"
	"net"
	"net/url"
	"os/exec"
	"runtime"
	"strconv"

	"github.com/kishi/kishi/internal/server"
	"github.com/kishi/kishi/internal/store"
)

type serveCommand struct {
	Addr   string `help:"Address to listen on. Any but a loopback address asks for an access token." default:"127.0.0.1:5555"`
	NoOpen bool   `help:"Do not open a browser."`
	engineFlags
}

func (c *serveCommand) Run(env Env, data dataDir) error {
	options, err := c.options()
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", c.Addr)
	if err != nil {
		return fmt.Errorf("%w; name another address with --addr, such as 127.0.0.1:0 for any free port", err)
	}
	defer listener.Close()

	config := server.Config{Games: games, Engines: options, App: env.App, Version: version()}
	bound := listener.Addr().(*net.TCPAddr)
	page := url.URL{Scheme: "http", Host: bound.String(), Path: "/"}
	if !bound.IP.IsLoopback() {
		if config.Token, err = accessToken(string(data)); err != nil {
			return err
		}
		page.RawQuery = "token=" + config.Token
	}
	if bound.IP.IsUnspecified() {
		page.Host = net.JoinHostPort("127.0.0.1", strconv.Itoa(bound.Port))
		fmt.Fprintln(env.Err, "On another machine, put this one's name or address in place of 127.0.0.1.")
	}

	ctx, stop := interruptible()
	defer stop()
	fmt.Fprintln(env.Out, page.String())
	fmt.Fprintln(env.Err, "Kishi is serving the address above. Press Ctrl-C to stop.")
	if !c.NoOpen {
		if err := openBrowser(page.String()); err != nil {
			fmt.Fprintf(env.Err, "Open it in a browser yourself: %v\n", err)
		}
	}
	return server.Serve(ctx, listener, server.New(config))
}

func accessToken(dir string) (token string, err error) {
	if dir == "" {
		if dir, err = store.DefaultDir(); err != nil {
			return "", err
		}
	}
	return store.AccessToken(dir)
}

func openBrowser(address string) error {
	cmd := exec.Command("xdg-open", address)
	switch runtime.GOOS {
	case "darwin":
		cmd = exec.Command("open", address)
	case "windows":
		cmd = exec.Command("rundll32", "url.dll,FileProtocolHandler", address)
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	// The opener may last as long as the browser, and is reaped when it ends.
	go cmd.Wait()
	return nil
}
