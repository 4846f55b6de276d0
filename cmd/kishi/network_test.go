package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/kishi/kishi/internal/baduk/network/networktest"
	"github.com/kishi/kishi/internal/tools/testenv"
)

func TestNetworkCommands(t *testing.T) {
	tiny := networktest.Compress(networktest.Generate(15, false))
	setup := func(env *testscript.Env) error {
		if err := os.WriteFile(filepath.Join(env.WorkDir, "cut.bin.gz"), tiny[:len(tiny)/2], 0o600); err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(env.WorkDir, "tiny.bin.gz"), tiny, 0o600)
	}
	testscript.Run(t, testscript.Params{Files: []string{"testdata/network/tiny.txtar"}, Setup: setup})
}

func TestNetworkDownload(t *testing.T) {
	folder := filepath.Dir(testenv.Shared(t, "data/go/networks/g170-b6c96.bin.gz"))
	mirror, gone := httptest.NewServer(http.FileServer(http.Dir(folder))), httptest.NewServer(nil)
	t.Cleanup(mirror.Close)
	gone.Close()
	setup := func(env *testscript.Env) error {
		env.Setenv("MIRROR", mirror.URL)
		env.Setenv("GONE", gone.URL)
		return ownHome(env)
	}
	testscript.Run(t, testscript.Params{Files: []string{"testdata/network/download.txtar"}, Setup: setup})
}
