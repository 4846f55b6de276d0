package transport

import (
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

func TestCloseKillsEvenADaemon(t *testing.T) {
	// Zero is what a process has anyway, so this only asks whether the call exists.
	if err := unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 0, 0, 0, 0); err != nil {
		t.Skip("no process can adopt orphans here, as under qemu-user:", err)
	}
	p := script(t, `(setsid sh -c 'echo $$; exec sleep 600' &); trap "" TERM; sleep 600`)
	pid, err := p.Receive(t.Context())
	if _, statErr := os.Stat("/proc/" + pid); err != nil || statErr != nil {
		t.Fatal(err, statErr)
	}
	p.Close()
	if _, err := os.Stat("/proc/" + pid); err == nil {
		t.Errorf("process %s lives on", pid)
	}
}
