package main

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/kishi/kishi/internal/tools/testenv"
)

func TestPythonExample(t *testing.T) {
	script := filepath.Join(testenv.Root(), "examples", "analysis.py")
	output, err := exec.Command(testenv.Program(t, "python3"), script).Output()
	want := regexp.MustCompile(`^(Go, turn \d: Black leads by [-+][\d.]+, and [A-J]\d is best\n){4}` +
		`Minishogi: \S+ \S+.*\n` +
		`Solved in go: dead by B1\nSolved in minishogi: mate by G\*1b\nSolved in wudao: win by .+\n$`)
	if err != nil || !want.Match(output) {
		t.Errorf("%v: %s", err, output)
	}
}
