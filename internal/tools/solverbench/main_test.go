package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/tools/testenv"
)

// book writes three problems: right, wrong, and right by its comment.
func book(t *testing.T) string {
	const three = "(;AB[ar:dr][ds]AW[aq:eq][er][es]"
	path := filepath.Join(t.TempDir(), "book.sgf")
	text := three + ";B[bs])" + three + "(;B[as]C[Correct])(;B[bs]))" + three + "(;W[as])(;W[bs];B[as]C[Also correct]))"
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func wantOutput(t *testing.T, want string, args ...string) {
	t.Helper()
	var out strings.Builder
	if err := run(args, &out); err != nil || !strings.Contains(out.String(), want) {
		t.Errorf("want %q, got %v and\n%s", want, err, &out)
	}
}

func TestScore(t *testing.T) {
	wantOutput(t, "2 of 3 count, 66.7% (95% interval 21 to 94); 0 book's move proved but not first; 1 proved otherwise", "-half", "both", book(t))
	wantOutput(t, " 1 * . . X'o", "-half", "both", book(t))
	wantOutput(t, "after A1: dead", "-half", "both", book(t))
	wantOutput(t, "counts: black to live: alive: B1", "-half", "both", "-v", book(t))
	wantOutput(t, "3 certificates hold, and 0 were not finished", "-half", "both", "-check", "1m", book(t))
	wantOutput(t, "of 2 count", "-generate", "2", "-nodes", "100")
}

func TestGNUGo(t *testing.T) {
	wantOutput(t, "GNU Go: 2 of 3", "-half", "both", "-gnugo", testenv.Program(t, "gnugo")+" --mode gtp", book(t))
}
