// Package launcher leads the owner of a server to it. It settles the access token, prints an
// address that works and opens the browser, and never puts the token on a command line,
// which other accounts can read.
package launcher

import (
	"crypto/rand"
	"errors"
	"fmt"
	"html"
	"io"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"github.com/pkg/browser"
	"golang.org/x/term"

	"github.com/kishi/kishi/internal/app/server"
	"github.com/kishi/kishi/internal/system/disk"
	"github.com/kishi/kishi/internal/system/socketowner"
	"github.com/kishi/kishi/internal/system/store"
)

// Launcher is who may use a server, and how its owner gets in.
type Launcher struct {
	server.Access
	bound *net.TCPAddr
	// knowsOwner says that the system tells the owner's connections from others.
	knowsOwner bool
	// redirectFile is a private page that leads to the server with the token.
	redirectFile  string
	wroteRedirect bool
}

// New returns the launcher of a server that listens on an address. It must be closed.
func New(bound *net.TCPAddr, dataDir string) (*Launcher, error) {
	redirectFile, err := filepath.Abs(filepath.Join(dataDir, "open-kishi.html"))
	if err != nil {
		return nil, err
	}
	l := &Launcher{bound: bound, knowsOwner: socketowner.Supported(), redirectFile: redirectFile}
	l.Shared = !bound.IP.IsLoopback()
	l.Ticket = rand.Text()
	l.Token, err = store.AccessToken(dataDir)
	if err != nil && !l.Shared {
		// The owner seldom needs it, and must still see their games on a full disk.
		l.Token = rand.Text()
		return l, nil
	}
	return l, err
}

// address returns the URL of the page, with a token or a ticket unless it is "".
func (l *Launcher) address(token string) string {
	page := url.URL{Scheme: "http", Host: l.bound.String(), Path: "/"}
	if l.bound.IP.IsUnspecified() {
		page.Host = net.JoinHostPort("127.0.0.1", strconv.Itoa(l.bound.Port))
	}
	if token != "" {
		page.RawQuery = "token=" + token
	}
	return page.String()
}

// PrintAddress prints an address that works for the owner to out, and advice to log.
func (l *Launcher) PrintAddress(out, log io.Writer) {
	needed := ""
	if l.Shared || !l.knowsOwner {
		needed = l.Token
	}
	fmt.Fprintln(out, l.address(needed))
	fmt.Fprintln(log, "Kishi is serving the address above. Press Ctrl-C to stop.")
	if l.bound.IP.IsUnspecified() {
		fmt.Fprintln(log, "On another machine, put this one's name or address in place of 127.0.0.1.")
	}

	// A log, unlike a terminal, may be open to other accounts.
	file, isFile := log.(*os.File)
	if isFile && needed == "" && term.IsTerminal(int(file.Fd())) {
		fmt.Fprintln(log, "A browser that runs under another account needs", l.address(l.Token))
	}
}

const redirectPage = `<!doctype html><meta http-equiv="refresh" content="0;url=%s"><title>Kishi</title>`

// browserTarget returns the address or the path to hand to a browser. It never holds the token.
func (l *Launcher) browserTarget() (string, error) {
	underWSL := os.Getenv("WSL_DISTRO_NAME") != "" // the browser then runs on Windows
	switch {
	case !l.knowsOwner || underWSL:
		page := fmt.Appendf(nil, redirectPage, html.EscapeString(l.address(l.Token)))
		l.wroteRedirect = true
		return l.redirectFile, disk.Replace(l.redirectFile, 0o600, disk.Bytes(page))
	case l.Shared:
		return l.address(l.Ticket), nil
	}
	return l.address(""), nil
}

func init() {
	// Standard output holds the address alone. With nil the browser writes to the null device;
	// io.Discard would give it a pipe, which breaks when Kishi ends.
	browser.Stdout = nil
	browser.Stderr = nil
}

// OpenBrowser shows the page in the owner's browser. It does not wait, since the system's opener
// may last as long as the browser. If that cannot be started it calls failed, perhaps later.
func (l *Launcher) OpenBrowser(failed func(error)) {
	target, err := l.browserTarget()
	if err != nil {
		failed(err)
		return
	}
	go func() {
		// Every opener takes a path too. browser.OpenFile would make a URL of it without escaping it.
		err := browser.OpenURL(target)
		_, started := errors.AsType[*exec.ExitError](err) // as when Ctrl-C ends it along with Kishi
		if err != nil && !started {
			failed(err)
		}
	}()
}

// Close removes the redirecting page, if one was written.
func (l *Launcher) Close() {
	if l.wroteRedirect {
		_ = os.Remove(l.redirectFile) // it is private, and the next start replaces it
	}
}
