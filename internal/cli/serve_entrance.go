package cli

import (
	"crypto/rand"
	"fmt"
	"html"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"

	"golang.org/x/term"

	"github.com/kishi/kishi/internal/app/server"
	"github.com/kishi/kishi/internal/system/account"
	"github.com/kishi/kishi/internal/system/disk"
	"github.com/kishi/kishi/internal/system/store"
)

// entrance is who may use a server, and how its owner is led to it.
type entrance struct {
	server.Access
	bound *net.TCPAddr
	// knowsOwner says that the system tells the owner's connections from others.
	knowsOwner bool
	// launcher is a private page that leads to the server with the token.
	launcher string
	launched bool
}

func newEntrance(bound *net.TCPAddr, dataDir string) (*entrance, error) {
	launcher, err := filepath.Abs(filepath.Join(dataDir, "open-kishi.html"))
	if err != nil {
		return nil, err
	}
	e := &entrance{bound: bound, knowsOwner: account.Discernible(), launcher: launcher}
	e.Shared = !bound.IP.IsLoopback()
	e.Ticket = rand.Text()
	e.Token, err = store.AccessToken(dataDir)
	if err != nil && !e.Shared {
		// The owner seldom needs it, and must still see their games on a full disk.
		e.Token, err = rand.Text(), nil
	}
	return e, err
}

// address returns that of the page, with a token or a ticket unless it is "".
func (e *entrance) address(token string) string {
	page := url.URL{Scheme: "http", Host: e.bound.String(), Path: "/"}
	if e.bound.IP.IsUnspecified() {
		page.Host = net.JoinHostPort("127.0.0.1", strconv.Itoa(e.bound.Port))
	}
	if token != "" {
		page.RawQuery = "token=" + token
	}
	return page.String()
}

// announce prints an address that works for the owner.
func (e *entrance) announce(env Env) {
	needed := ""
	if e.Shared || !e.knowsOwner {
		needed = e.Token
	}
	fmt.Fprintln(env.Out, e.address(needed))
	fmt.Fprintln(env.Err, "Kishi is serving the address above. Press Ctrl-C to stop.")
	if e.bound.IP.IsUnspecified() {
		fmt.Fprintln(env.Err, "On another machine, put this one's name or address in place of 127.0.0.1.")
	}
	// A log, unlike a terminal, may be open to other accounts.
	if file, ok := env.Err.(*os.File); ok && needed == "" && term.IsTerminal(int(file.Fd())) {
		fmt.Fprintln(env.Err, "A browser that runs under another account needs", e.address(e.Token))
	}
}

// browserTarget returns what to hand to a browser. It never holds the token, since any
// account can read a command line.
func (e *entrance) browserTarget() (string, error) {
	underWSL := os.Getenv("WSL_DISTRO_NAME") != "" // the browser is then that of Windows
	switch {
	case !e.knowsOwner || underWSL:
		page := fmt.Sprintf(`<!doctype html><meta http-equiv="refresh" content="0;url=%s"><title>Kishi</title>`, html.EscapeString(e.address(e.Token)))
		e.launched = true
		return e.launcher, disk.Replace(e.launcher, 0o600, disk.Bytes([]byte(page)))
	case e.Shared:
		return e.address(e.Ticket), nil
	}
	return e.address(""), nil
}

// open shows the page in the owner's browser.
func (e *entrance) open() error {
	target, err := e.browserTarget()
	if err != nil {
		return err
	}
	cmd := exec.Command("xdg-open", target)
	switch runtime.GOOS {
	case "darwin":
		cmd = exec.Command("open", target)
	case "windows":
		cmd = exec.Command("rundll32", "url.dll,FileProtocolHandler", target)
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	// The opener may last as long as the browser, and is reaped when it ends.
	go cmd.Wait()
	return nil
}

// close removes the launcher, if one was written.
func (e *entrance) close() {
	if e.launched {
		_ = os.Remove(e.launcher) // it is private, and the next start replaces it
	}
}
