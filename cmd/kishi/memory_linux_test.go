//go:build !race

package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// withMemoryLimit runs Kishi within 4 GB of addresses.
func withMemoryLimit(t *testing.T, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	shell := []string{"-c", `ulimit -v 4000000 && exec kishi "$@"`, "sh"}
	return exec.CommandContext(ctx, "sh", append(shell, args...)...)
}

func TestMemoryThatCannotBeHadIsRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, line := range []string{
		"analyze --game go --memory 4096",
		"analyze --game minishogi --memory 4096",
		"analyze --game wudao --memory 4096",
		"go gtp --memory 4096",
		"wudao gtp --memory 4096",
		"minishogi usi --memory 4096",
		"go solve none.sgf --memory 4096",
		"minishogi mate --memory 4096",
		"wudao solve --memory 4096",
		"wudao prove -o proof --memory 4096",
		"wudao book -o book --memory 4096",
		"review none.sgf -o out --memory 4096",
		"serve --no-open --addr 127.0.0.1:0 --memory 4096",
		"match --game minishogi --engine kishi --engine kishi -o out -j 2 --memory 1000",
	} {
		args := append(strings.Fields(line), "--data", "data")
		wantFailure(t, withMemoryLimit(t, args...), "more memory than Kishi can have")
	}
	// A GUI's size is refused too, and the engine plays on with the one that it had.
	usi := withMemoryLimit(t, "minishogi", "usi")
	usi.Stdin = strings.NewReader("usi\nsetoption name USI_Hash value 4096\nisready\nquit\n")
	wantOutput(t, usi, "USI_Hash: 4096 MB is more memory than Kishi can have here\nreadyok")
	fits := withMemoryLimit(t, "analyze", "--game", "minishogi", "--nodes", "100", "--memory", "1000", "--json")
	wantOutput(t, fits, `"best"`)
}

func TestALongCollectionTakesLittleMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("it converts two million nodes")
	}
	t.Chdir(t.TempDir())
	// As trees, these games would take 250 MB.
	game := "(;GM[1]SZ[2]" + strings.Repeat(";N[];N[]", 100) + ")\n"
	if err := os.WriteFile("in.sgf", []byte(strings.Repeat(game, 10_000)), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{"convert in.sgf out.sgf", "info out.sgf --json"} {
		cmd := exec.Command("kishi", append(strings.Fields(line), "--data", filepath.Join(t.TempDir(), "data"))...)
		if err := cmd.Run(); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		if peak := cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss >> 10; peak > 200 {
			t.Errorf("%s took %d MB", line, peak)
		}
	}
}
