package testenv

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Node runs a JavaScript module that may import the packages of peers/package.json,
// and returns what it prints.
func Node(t testing.TB, module string, stdin []byte) []byte {
	t.Helper()
	cmd := exec.Command(Program(t, "node"), "--input-type=module", "--eval", module)
	cmd.Dir = filepath.Join(Root(), "internal", "tools", "testenv", "peers")
	var manifest struct{ DevDependencies map[string]string }
	data, err := os.ReadFile(filepath.Join(cmd.Dir, "package.json"))
	if err := errors.Join(err, json.Unmarshal(data, &manifest)); err != nil {
		t.Fatal(err)
	}
	for name := range manifest.DevDependencies {
		if _, err := os.Stat(filepath.Join(cmd.Dir, "node_modules", name)); err != nil {
			missing(t, name+", from `npm --prefix internal/tools/testenv/peers ci`")
		}
	}
	var stderr bytes.Buffer
	cmd.Stdin = bytes.NewReader(stdin)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("node: %v\n%s", err, &stderr)
	}
	return out
}
