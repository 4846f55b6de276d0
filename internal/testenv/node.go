package testenv

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// Node runs a JavaScript module that may import the packages of peers/package.json,
// and returns what it prints.
func Node(t testing.TB, module string, stdin []byte) []byte {
	t.Helper()
	_, here, _, _ := runtime.Caller(0)
	cmd := exec.Command(Program(t, "node"), "--input-type=module", "--eval", module)
	cmd.Dir = filepath.Join(filepath.Dir(here), "peers")
	if _, err := os.Stat(filepath.Join(cmd.Dir, "node_modules")); err != nil {
		missing(t, "the packages of `npm --prefix internal/testenv/peers ci`")
	}
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stderr = bytes.NewReader(stdin), &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("node: %v\n%s", err, &stderr)
	}
	return out
}
