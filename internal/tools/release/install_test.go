package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/kishi/kishi/internal/protocol/transport"
	"github.com/kishi/kishi/internal/tools/testenv"
)

var install = flag.Bool("install", false, "install the last commit as users do, and play with it")

func needInstall(t *testing.T) {
	if !*install {
		t.Skip("needs -install, since it compiles everything again")
	}
	t.Chdir(testenv.Root())
}

func TestAnUnpackedArchivePlays(t *testing.T) {
	needInstall(t)
	dir := t.TempDir()
	if err := run(dir, []string{runtime.GOOS + "/" + runtime.GOARCH}); err != nil {
		t.Fatal(err)
	}
	archive := must(filepath.Glob(filepath.Join(dir, "kishi-*")))[0]
	if out, err := exec.Command(testenv.Program(t, "tar"), "-xf", archive, "-C", dir, "--strip-components=1").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	play(t, dir)
}

func TestGoInstallFromGitPlays(t *testing.T) {
	needInstall(t)
	const module = "github.com/kishi/kishi"
	git, dir := testenv.Program(t, "git"), t.TempDir()
	commit := strings.TrimSpace(string(must(exec.Command(git, "rev-parse", "HEAD").Output())))
	t.Chdir(dir)
	must(goCommand([]string{
		"GOBIN=" + dir, "GOPRIVATE=" + module, "CGO_ENABLED=0", "GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://" + filepath.ToSlash(testenv.Root()) + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + module,
	}, "install", module+"/cmd/...@"+commit))
	play(t, dir)
}

// play has the programs in a folder play and analyse each game, away from the checkout.
func play(t *testing.T, dir string) {
	ctx, cancel := transport.Within(t.Context(), 2*time.Minute)
	defer cancel()
	start := func(program string, args ...string) *transport.Process {
		p := must(transport.StartIn(ctx, dir, append([]string{filepath.Join(dir, program)}, args...)...))
		t.Cleanup(p.Close)
		return p
	}
	must(start("kishi-usi").Ask("usi\nisready\nposition startpos\ngo byoyomi 100", func(line string) bool { return strings.HasPrefix(line, "bestmove ") }))

	if version := must(exec.Command(filepath.Join(dir, "kishi"), "--version").Output()); strings.Contains(string(version), "-dev") {
		t.Errorf("it does not know its version: %s", version)
	}
	server := start("kishi", "serve", "--no-open", "--addr", "127.0.0.1:0", "--data", "data")
	site := strings.TrimSuffix(must(server.Ask("", func(string) bool { return true }))[0], "/")
	ask := func(method, path, body string) []byte {
		response := must(http.DefaultClient.Do(must(http.NewRequestWithContext(ctx, method, site+path, strings.NewReader(body)))))
		defer response.Body.Close()
		answer := must(io.ReadAll(response.Body))
		if response.StatusCode != http.StatusOK {
			t.Fatalf("%s %s: %s: %s", method, path, response.Status, answer)
		}
		return answer
	}
	if page := ask("GET", "/", ""); !strings.Contains(string(page), "<title>Kishi</title>") || len(ask("GET", "/js/main.js", "")) == 0 {
		t.Errorf("the page is %s", page)
	}
	for game, move := range map[string]string{"go": "Q16", "minishogi": "2e3d", "wudao": "b2"} {
		var state struct {
			ID, Node   int
			Candidates []any
		}
		until := func(done func() bool, method, path, body string) {
			for ; ; time.Sleep(50 * time.Millisecond) {
				if err := json.Unmarshal(ask(method, path, body), &state); err != nil {
					t.Fatal(err)
				} else if done() {
					return
				}
			}
		}
		until(func() bool { return state.ID > 0 }, "POST", "/api/games", fmt.Sprintf(`{"game": %q, "players": ["", "level7"]}`, game))
		path := fmt.Sprint("/api/games/", state.ID)
		ask("POST", path+"/move", fmt.Sprintf(`{"move": %q}`, move))
		until(func() bool { return state.Node == 2 }, "GET", path, "")
		until(func() bool { return len(state.Candidates) > 0 }, "POST", path+"/analysis", `{"node": 2, "watcher": "test"}`)
	}
	if _, err := os.Stat(filepath.Join(dir, "data", "games.db")); err != nil {
		t.Error(err)
	}
}
