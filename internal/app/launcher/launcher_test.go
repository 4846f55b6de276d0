package launcher

import (
	"errors"
	"net"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
)

func TestTheOwnerIsLedInWithoutTheTokenOnACommandLine(t *testing.T) {
	t.Setenv("WSL_DISTRO_NAME", "")
	for _, ip := range []net.IP{net.IPv4(127, 0, 0, 1), net.IPv4zero} {
		for _, knowsOwner := range []bool{true, false} {
			l := newLauncher(t, ip)
			l.knowsOwner = knowsOwner
			var out, log strings.Builder
			l.PrintAddress(&out, &log)
			needsToken := l.Shared || !knowsOwner
			if strings.Contains(out.String(), l.Token) != needsToken || strings.Contains(log.String(), l.Token) {
				t.Errorf("%+v prints %q and %q", l, &out, &log)
			}

			target, err := l.browserTarget()
			wrongTicket := knowsOwner && strings.Contains(target, l.Ticket) != l.Shared
			if err != nil || strings.Contains(target, l.Token) || wrongTicket {
				t.Errorf("%+v opens %s, %v", l, target, err)
			}
			if knowsOwner {
				continue
			}

			page, _ := os.ReadFile(target)
			info, err := os.Stat(target)
			if err != nil {
				t.Fatal(err)
			}
			private := runtime.GOOS == "windows" || info.Mode().Perm() == 0o600
			if !private || !strings.Contains(string(page), l.address(l.Token)) {
				t.Errorf("the redirecting page is %v: %s", info, page)
			}
			l.Close()
			if _, err := os.Stat(target); err == nil {
				t.Error("the redirecting page outlives the server")
			}
		}
	}
}

func newLauncher(t *testing.T, ip net.IP) *Launcher {
	l, err := New(&net.TCPAddr{IP: ip, Port: 5555}, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestAMissingOpenerIsReported(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows needs no program to open a page")
	}
	t.Setenv("PATH", t.TempDir())
	failures := make(chan error)
	newLauncher(t, net.IPv4(127, 0, 0, 1)).OpenBrowser(func(err error) { failures <- err })
	if err := <-failures; !errors.Is(err, exec.ErrNotFound) {
		t.Errorf("got %v", err)
	}
}
