package cli

import (
	"net"
	"os"
	"runtime"
	"strings"
	"testing"
)

func TestTheOwnerIsLedInWithoutTheTokenOnACommandLine(t *testing.T) {
	t.Setenv("WSL_DISTRO_NAME", "")
	for _, ip := range []net.IP{net.IPv4(127, 0, 0, 1), net.IPv4zero} {
		for _, knowsOwner := range []bool{true, false} {
			e, err := newEntrance(&net.TCPAddr{IP: ip, Port: 5555}, t.TempDir())
			if err != nil {
				t.Fatal(err)
			}
			e.knowsOwner = knowsOwner
			var out, log strings.Builder
			e.announce(Env{Out: &out, Err: &log})
			if printed := strings.Contains(out.String(), e.Token); printed != (e.Shared || !knowsOwner) || strings.Contains(log.String(), e.Token) {
				t.Errorf("%+v prints %q and %q", e, &out, &log)
			}
			target, err := e.browserTarget()
			if err != nil || strings.Contains(target, e.Token) || knowsOwner && strings.Contains(target, e.Ticket) != e.Shared {
				t.Errorf("%+v opens %s, %v", e, target, err)
			}
			if knowsOwner {
				continue
			}
			page, _ := os.ReadFile(target)
			info, err := os.Stat(target)
			if err != nil || !strings.Contains(string(page), e.address(e.Token)) || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
				t.Errorf("the launcher is %v, %v: %s", info, err, page)
			}
			e.close()
			if _, err := os.Stat(target); err == nil {
				t.Error("the launcher outlives the server")
			}
		}
	}
}
