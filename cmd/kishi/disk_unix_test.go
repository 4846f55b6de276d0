//go:build unix

package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// withFileLimit runs Kishi with a limit on the size of files, in blocks of 512 bytes, which stands in for a full disk.
func withFileLimit(blocks int, args ...string) *exec.Cmd {
	shell := []string{"-c", `ulimit -f "$0" && exec kishi "$@"`, fmt.Sprint(blocks)}
	return exec.Command("sh", append(shell, args...)...)
}

func wantFailure(t *testing.T, cmd *exec.Cmd, words string) {
	t.Helper()
	out, err := cmd.CombinedOutput()
	if err == nil || !strings.Contains(string(out), words) || strings.Count(string(out), "\n") != 1 {
		t.Errorf("want one line with %q, got %v: %s", words, err, out)
	}
}

func wantOutput(t *testing.T, cmd *exec.Cmd, words string) {
	t.Helper()
	if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), words) {
		t.Errorf("want %q, got %v: %s", words, err, out)
	}
}

func TestTheAppOnAFullDisk(t *testing.T) {
	data := t.TempDir()
	a := launch(t, withFileLimit(400, serveArgs(data)...))
	game, saved := a.create(), 0
	for ; ; saved++ {
		if _, err := a.try("POST "+game+"/move", move(saved, saved)); err != nil {
			text := err.Error()
			if !strings.Contains(text, `500 {"error":"`+data) || !strings.Contains(text, "disk is full") || saved == 0 {
				t.Fatal(err)
			}
			break
		}
	}
	if shown := a.moves(game); shown != saved {
		t.Errorf("%d moves were saved, and %d are shown", saved, shown)
	}
	a.kill()

	a = launch(t, withFileLimit(1, serveArgs(data)...))
	_, err := a.try("POST "+game+"/delete", "")
	if a.moves(game) != saved || !strings.Contains(fmt.Sprint(err), "error.save") {
		t.Errorf("with no room at all, %d of %d moves are shown, and a change gives %v", a.moves(game), saved, err)
	}
	a.kill()

	a = launch(t, exec.Command("kishi", serveArgs(data)...))
	a.ask("POST "+game+"/move", move(saved, saved))
	if a.moves(game) != saved+1 {
		t.Errorf("with room again, the game has %d moves after %d", a.moves(game), saved)
	}
}

func TestAMatchOnAFullDisk(t *testing.T) {
	dir := t.TempDir()
	match := append(strings.Fields("match --game wudao --size 3 --engine level1 --engine level1 --games 16 -j 2 --opening-plies 0 --json -o"), dir, "--data", dir)
	wantFailure(t, withFileLimit(4, match...), "file too large")
	wantOutput(t, exec.Command("kishi", match...), "resuming with")
	wantOutput(t, exec.Command("kishi", match...), `"games":16,"planned":16,"complete":true`)
}

// readOnly makes a folder so, and returns a way to run Kishi as someone whom that binds.
func readOnly(t *testing.T, dir string) func(args ...string) *exec.Cmd {
	program, err := exec.LookPath("kishi")
	var user *syscall.SysProcAttr
	if os.Getuid() == 0 && err == nil {
		const nobody = 65534
		var binary []byte
		binary, err = os.ReadFile(program)
		program = filepath.Join(dir, "kishi")
		user = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		err = cmp.Or(err, os.WriteFile(program, binary, 0o755), os.Chmod(filepath.Dir(dir), 0o755))
	}
	permit := func(mode fs.FileMode) error {
		return filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
			return cmp.Or(err, os.Chmod(path, mode))
		})
	}
	t.Cleanup(func() { _ = permit(0o700) }) // TempDir reports what cannot be removed
	err = cmp.Or(err, permit(0o555))
	if err != nil {
		t.Fatal(err)
	}
	command := func(args ...string) *exec.Cmd {
		cmd := exec.Command(program, args...)
		cmd.Dir, cmd.SysProcAttr = dir, user
		return cmd
	}
	if err := command("--version").Run(); err != nil {
		t.Skip("cannot run as an ordinary user here:", err)
	}
	return command
}

func TestAReadOnlyDataFolder(t *testing.T) {
	data := t.TempDir()
	a := launch(t, exec.Command("kishi", serveArgs(data)...))
	a.ask("POST /library/add", "--b\r\nContent-Disposition: form-data; name=f\r\n\r\n(;B[dd])\r\n--b--\r\n")
	a.ask("POST /quit", "")
	if a.cmd.Wait() != nil {
		t.Fatal(&a.stderr)
	}
	kishi := readOnly(t, data)
	for _, dir := range []string{data, filepath.Join(data, "new")} {
		wantFailure(t, kishi(serveArgs(dir)...), "name another folder with --data")
	}
	wantOutput(t, kishi("go", "library", "search", "--pattern", "X", "--json", "--data", data), `"games":1`)
	add := kishi("go", "library", "add", "-", "--data", data)
	add.Stdin = strings.NewReader("(;B[jj])")
	wantFailure(t, add, "games cannot be saved in")
}
