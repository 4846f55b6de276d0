package testenv

import (
	"os"
	"slices"
	"strings"
	"testing"
)

// CheckReleased checks what the product offers against a golden file that lists, a line each, what
// has been released. With update it adds the new lines; it never takes one out.
func CheckReleased(t testing.TB, path string, offered []string, update bool) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	promised := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	if update {
		promised = slices.Compact(slices.Sorted(slices.Values(slices.Concat(promised, offered))))
		if err := os.WriteFile(path, []byte(strings.Join(promised, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, line := range promised {
		if !slices.Contains(offered, line) {
			t.Errorf("%q was released, and must keep working", line)
		}
	}
	for _, line := range offered {
		if !slices.Contains(promised, line) {
			t.Errorf("%q is new: if it can be kept for ever, run this test with -update", line)
		}
	}
}
