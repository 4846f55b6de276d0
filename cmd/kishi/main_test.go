package main

import (
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/kishi/kishi/internal/protocol/transport"
	"github.com/kishi/kishi/internal/tools/testenv"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"kishi": main}) }

func TestCommands(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata/commands", Setup: ownHome})
}

// ownHome gives a script a data folder of its own, where commands keep their receipts.
func ownHome(env *testscript.Env) error {
	home := filepath.Join(env.WorkDir, ".home")
	env.Setenv("HOME", home)
	env.Setenv("AppData", home)
	return nil
}

func TestAnalyzeAProfessionalGame(t *testing.T) {
	archive := testenv.Shared(t, "data/go/pro19.tar.gz")
	testenv.Program(t, "tar")
	testscript.Run(t, testscript.Params{Dir: "testdata/shared", Setup: func(env *testscript.Env) error {
		env.Setenv("PRO19", archive)
		return ownHome(env)
	}})
}

func TestBenchSignature(t *testing.T) {
	if testing.Short() {
		t.Skip("the benchmarks are too slow for -short")
	}
	testscript.Run(t, testscript.Params{Dir: "testdata/slow"})
}

// serve starts the server and returns the address that it prints.
func serve(t *testing.T, flags ...string) string {
	command := append([]string{"kishi", "serve", "--no-open", "--data", t.TempDir()}, flags...)
	p, err := transport.Start(t.Context(), command...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Close)
	lines, err := p.Ask("", func(string) bool { return true })
	if err != nil {
		t.Fatal(err)
	}
	return lines[0]
}

func get(t *testing.T, url string) (int, string) {
	response, err := http.Get(url)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(body)
}

func TestServe(t *testing.T) {
	url := serve(t, "--addr", "127.0.0.1:0")
	if status, body := get(t, url); status != http.StatusOK || !strings.Contains(body, "<title>Kishi</title>") {
		t.Errorf("%s gave %d %s", url, status, body)
	}
}

func TestServeBeyondLoopbackNeedsTheToken(t *testing.T) {
	url := serve(t, "--addr", ":0")
	bare, token, _ := strings.Cut(url, "?token=")
	if status, _ := get(t, bare); status != http.StatusUnauthorized || token == "" {
		t.Errorf("%s gave %d without its token", url, status)
	}
}
