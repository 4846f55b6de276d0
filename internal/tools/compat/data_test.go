package compat

import (
	"bufio"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/cli"
	"github.com/kishi/kishi/internal/play/player"
	"github.com/kishi/kishi/internal/system/store"
	"github.com/kishi/kishi/internal/tools/librarytest"
	"github.com/kishi/kishi/web"
)

// serve starts the app on the sample data folder, and returns a function that makes a request.
func serve(t *testing.T) func(request, body string) string {
	printed, out := io.Pipe()
	status := make(chan int, 1)
	go func() {
		defer out.Close()
		args := strings.Fields("serve --no-open --addr 127.0.0.1:0 --threads 1 --data data")
		status <- cli.Run(args, cli.Env{Out: out, Err: t.Output(), App: web.App()})
	}()
	address, err := bufio.NewReader(printed).ReadString('\n')
	if err != nil {
		t.Fatal("the server did not start")
	}
	ask := func(request, body string) string {
		method, path, _ := strings.Cut(request, " ")
		url := strings.TrimSpace(address) + "api" + path
		response := must(http.DefaultClient.Do(must(http.NewRequest(method, url, strings.NewReader(body)))))
		defer response.Body.Close()
		return string(must(io.ReadAll(response.Body)))
	}
	t.Cleanup(func() {
		ask("POST /quit", "")
		if <-status != 0 {
			t.Error("the server failed")
		}
	})
	return ask
}

func TestTheAppsDatabase(t *testing.T) {
	enter(t, "data")
	ask := serve(t)
	want(t, ask("GET /games", ""), `"id":3,"revision":5`, `"title":"First"`, `"black":"黒"`,
		`"result":"B+24.5","moves":4`)
	want(t, ask("GET /games/1", ""), `"phase":"over"`, `"main":59987,"increment":0,"period":30000,"periods":3`,
		`"dead":["A1"]`, `"winner":0,"margin":24.5`, `"judged":4`,
		`"move":"pass","grade":"mistake","loss":0.1484`, `"best":"B2","line":["B2","D2"`)
	want(t, ask("GET /games/2", ""), `"players":["","level1"],"think":100,"seed":792070836,"head":2`,
		`"paused":true`, `"increment":5000`, `"spent":1820`)
	want(t, ask("POST /games/2/resume", "")+ask("POST /games/2/move", `{"move": "5d5c"}`), `"move":"5d5c"`)

	// This collection has had every kind of edit.
	want(t, ask("GET /games/3/file", ""), ";B[aa]\n(;W[ee]C[a \\] 注])\n(;W[bb]))", ";B[c3])")
	want(t, ask("GET /games/3?node=5", ""), `"node":5`, "two.sgf, game 2")

	want(t, ask("POST /trainer/record", `{"set": "1", "number": 1}`), "AB[nc][mc]")
	var trainer struct {
		Sets []struct {
			ID, Name string
			Counts   struct{ New int }
			Size     int
		}
	}
	must(0, json.Unmarshal([]byte(ask("POST /trainer/sets", "")), &trainer))
	want(t, trainer, "{ID:1 Name:mine Counts:{New:0} Size:1}")
	want(t, ask("POST /library/list", `{"limit": 9}`), `"games":8`) // its own game is not taken in twice
}

func TestTheAppsDatabaseOfVersion3(t *testing.T) {
	enter(t, "version3")
	must(0, os.Rename("version3", "data"))
	ask := serve(t)
	want(t, ask("GET /names", ""), `["Ann"]`)
	want(t, ask("GET /games/1", ""), `"judged":10`, `"me":0`, `"move":"A9","grade":"blunder"`, `"points_lost":13.8152`)
	want(t, ask("POST /progress/report", "{}"), `"games":1`, `"opening":6.1161`, `"kind":"wrong-area"`)
	want(t, ask("POST /trainer/open", `{"set": "go-mine", "key": "d1"}`), `"new":0`, `"played":"A9"`)

	// The square had been undone, and the last move copied.
	want(t, ask("GET /games/1/file", ""), ";B[aa]TR[aa]BM[2]\n")
	ask("POST /games/1/redo-edit", `{"node": 5}`)
	ask("POST /games/1/paste", `{"node": 1}`)
	want(t, ask("GET /games/1/file", ""), "SQ[ee]", "(;W[fh])")
}

func TestLibrary(t *testing.T) {
	enter(t, "data/library", "records")
	index := files("data/library/index")
	for range 2 { // with the stored index, and with one that is made from the stored records
		run(t, "go library list --json --white LEVEL2",
			`"games":2`, `"result":"W+9.5","moves":28,"source":"000001.sgf"`)
		run(t, "go library search --pattern XO/OX --json",
			`"games":3,"hits":6,"searched":5,"black_wins":3`, `"move":14,"node":14,"corners":["D3","E2"]`)
		run(t, "minishogi library explore --moves 2e3d --json", `"games":1`, `"move":"4a3b"`)
		run(t, "wudao library explore --json", `"games":2`)
		if index != nil && !maps.Equal(files("data/library/index"), index) {
			t.Error("the index was made again, although its version is the same")
		}
		index = nil
		must(0, os.RemoveAll("data/library/index"))
	}
	run(t, "go library add records/go.sgf --json", `"added":0,"duplicates":1`)
	run(t, "minishogi library add records/minishogi.csa --json", `"added":0,"duplicates":1`)
}

func TestSettings(t *testing.T) {
	enter(t, "data/engines", "data/access")
	engines := must(player.LoadNamed("data", nil, librarytest.Games))
	want(t, engines[0].Spec, "option.level=3 gnugo --mode gtp", "engines")
	want(t, must(store.AccessToken("data")), "THISISONLYASAMPLE234567234")
}

func TestRecords(t *testing.T) {
	enter(t, "records")
	ends := map[string]string{
		"go":        "x.oo.../.xo.o../xxxo.o./.xoo.../..xooo./.xxoxxo/...x.x. x",
		"minishogi": "4k/2bsg/r2B1/5/KGS2 b Prp 9",
		"wudao":     "xxoxo/xxooo/xxooo/xxooo/xxooo x",
	}
	for name := range files("records") {
		kind, extension, _ := strings.Cut(name, ".")
		run(t, "info --json records/"+name, `"game":"`+kind, `"position":"`+ends[kind], `"illegal":[]`, `"warnings":[]`)
		if extension != "usi" && extension != "sfen" {
			run(t, "info --json records/"+name, `"black":"level1"`, `"event":"Kishi match"`)
		}
	}
}
