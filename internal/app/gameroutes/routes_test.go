package gameroutes

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/app/server"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/network/install"
	"github.com/kishi/kishi/internal/baduk/study/pattern"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/records/library"
	"github.com/kishi/kishi/internal/tools/testenv"
	"github.com/kishi/kishi/internal/wudao/wudaogame"
)

// newServer has every route, and a network that has nowhere to be downloaded from.
func newServer(t testing.TB) *server.Server {
	data := t.TempDir()
	games := []game.Game{gogame.Game{}, shogigame.Game{}, wudaogame.Game{}}
	indexes := map[string]library.Index{"go": pattern.Index{}}
	s, err := server.New(server.Config{
		Games:   games,
		Engines: game.EngineOptions{Threads: 1, MemoryMB: 1},
		Data:    data,
		App:     fstest.MapFS{},
		Routes:  All(games, indexes, install.Open(data, nil, install.Source{})),
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

// documentedRoutes reads the games whose first column is headed "Route under `PREFIX`".
func documentedRoutes(manual string) (routes []string) {
	quoted, prefix := regexp.MustCompile("`(?:(GET|POST) ?)?(/[^`?]*)?[^`]*`"), ""
	parameters := strings.NewReplacer("ID", "{id}", "LANGUAGE", "{language}")
	for line := range strings.Lines(manual) {
		cells, method := strings.Split(line, "|"), ""
		if len(cells) < 3 {
			prefix = ""
			continue
		}
		for _, m := range quoted.FindAllStringSubmatch(cells[1], -1) {
			method = cmp.Or(m[1], method)
			if strings.HasPrefix(cells[1], " Route under") {
				prefix = m[2]
			} else if prefix != "" {
				routes = append(routes, method+" "+parameters.Replace(prefix+m[2]))
			}
		}
	}
	return routes
}

func TestTheManualListsEveryRoute(t *testing.T) {
	manual, err := os.ReadFile(filepath.Join(testenv.Root(), "docs", "reference", "server.md"))
	if err != nil {
		t.Fatal(err)
	}
	served, listed := newServer(t).Patterns(), documentedRoutes(string(manual))
	for _, route := range served {
		if !slices.Contains(listed, route) {
			t.Errorf("docs/reference/server.md does not list %s", route)
		}
	}
	for _, route := range listed {
		if !slices.Contains(served, route) {
			t.Errorf("docs/reference/server.md lists %s, which is not served", route)
		}
	}
}

// fuzzedRecords are the server's games 1 to 3.
var fuzzedRecords = []string{
	"(;SZ[7]AB[ab][bb][cb][db][da]AW[ac][bc][cc][dc][ec][eb][ea]PL[W];W[ba];B[gg])",
	"(;GM[Minishogi];B[2e3d];W[4a3b])",
	"(;GM[Wudao]SZ[3];B[bb];W[aa];B[ab])",
}

// requestSeeds has bodies or queries that work, by the end of their routes. Any other route begins with "{}".
var requestSeeds = map[string][]string{
	"/position": {
		`{"game": "go", "setup": {"size": "5x7", "rules": "aga", "komi": "0.5", "stones": "B2 C3"}, "moves": ["A1", "pass"], "overlays": ["influence"]}`,
		`{"game": "go", "setup": {"position": ".x./xo./... o", "captured": "3 0"}}`,
		`{"game": "minishogi", "setup": {"position": "4k/2G2/4G/5/K4 b P 1"}, "moves": ["P*2b"]}`,
		`{"game": "wudao", "setup": {"size": "4"}, "moves": ["b2"]}`,
	},
	"POST /api/games": {`{"from": {"id": 1, "node": 1}, "players": ["", "level1"], "think": 5, "clock": {"main": 9, "increment": 1}}`},
	"GET /api/games":  {"game=go&text=a&offset=1&limit=2"},
	"/{id}":           {"node=1&toward=2&overlays=influence,x"},
	"/file":           {"node=1&format=.sgf&annotated"},
	"/records":        {"text=1"},
	"/import":         {fuzzedRecords[0] + fuzzedRecords[1]},
	"/analysis":       {`{"node": 1, "engine": "none", "watcher": "a"}`},
	"/judge":          {`{"node": 0, "move": "A7"}`},
	"/variation":      {`{"node": 1, "moves": ["C7", "pass"]}`},
	"/count":          {`{"node": 2, "dead": ["B7"], "cell": "G1"}`},
	"/compose":        {`{"node": 0, "side": 1, "view": {"style": "stones", "columns": ["A", "B"], "rows": ["2", "1"], "cells": [{"name": "A2", "side": 0}, {"side": -1}, {"side": -1}, {"side": -1}]}}`},
	"/why":            {`{"node": 1, "moves": ["C7", "pass"]}`},
	"/mistake":        {`{"node": 0, "move": "G1", "reply": ["B7"], "best": "B7", "line": ["B7", "G1"]}`},
	"/mistake-proof":  {`{"node": 0, "move": "G1", "reply": ["B7"], "best": "B7", "reason": "missed-mate"}`},
	"/human-choices":  {`{"node": 0, "moves": ["G1", "B7"], "ranks": ["5k", ""]}`},
	"/book":           {`{"node": 0}`},
	"/openings":       {`{"node": 0}`},
	"/knowledge":      {`{"node": 2, "shading": "potential"}`},
	"/explore": {
		`{"node": 2, "first_move": 1, "last_move": 9, "limit": 3, "filter": {"players": ["a"], "from": "1990-01"}}`,
		`{"node": 1, "area": "region", "corners": ["A7", "C5"], "wildcards": {"B7": "*"}, "anywhere": true, "no_swap": true, "next": 0, "source": "library"}`,
	},
	"/prove":        {`{"node": 0, "group": ["A6"], "region": ["A7", "B7", "C7"], "first": 1, "milliseconds": 9, "brief": true}`},
	"/try":          {`{"node": 0, "moves": ["B7"], "terms": {"to_move": "white", "defender": "black", "goal": "kill", "target": ["A6"], "region": ["A7", "B7", "C7", "D7", "A6", "B6", "C6", "D6"], "exits": [], "safe": ["A5"]}}`},
	"/line":         {`{"node": 0, "first": 0, "moves": ["B7"]}`},
	"/eyes/list":    {`{"size": 4, "place": "corner", "liberties": 1, "tuple": "", "status": "", "offset": 1}`},
	"/eyes/fight":   {`{"shape": "...", "place": "side", "liberties": 1, "first": 1, "threats": 0, "moves": ["pass"]}`},
	"/library/list": {`{"filter": {"ids": [1], "game": "go", "size": "7x7", "black": "é", "event": "%", "to": "2016年3月", "winner": "draw"}, "offset": 0, "limit": 5}`},
	"/library/open": {`{"id": 1}`},
	"/library/add": {
		"--b\r\nContent-Disposition: form-data; name=\"f\"; filename=\"a.sgf\"\r\n\r\n" +
			fuzzedRecords[0] + "\r\n--b--\r\n",
	},
	"/library/remove": {`{"filter": {"white": "a"}}`},
	"/trainer/add":    {"(;SZ[7]AB[ab][bb][cb][db][da]AW[ac][bc][cc][dc][ec][eb][ea](;B[ba]C[Correct])(;B[aa];W[ba]C[Wrong]))"},
	"/trainer/open":   {`{"set": "go-1", "number": 1}`},
	"/trainer/play":   {`{"set": "1", "number": 1, "moves": ["B7"], "again": true}`},
	"/trainer/answer": {`{"set": "1", "number": 1}`},
	"/trainer/draw":   {`{"game": 2, "record": 0}`},
}

// No request is the server's fault, and each is answered.
func FuzzRequests(f *testing.F) {
	s := newServer(f)
	ask := func(ctx context.Context, pattern string, id uint8, text string) *httptest.ResponseRecorder {
		parameters := strings.NewReplacer("{id}", fmt.Sprint(id), "{language}", "en")
		method, path, _ := strings.Cut(parameters.Replace(pattern), " ")
		r := httptest.NewRequestWithContext(ctx, method, "http://localhost"+path, strings.NewReader(text))
		r.Header.Set("Content-Type", "multipart/form-data; boundary=b")
		if method == "GET" {
			r.URL.RawQuery, r.Body = text, http.NoBody
		}
		w := httptest.NewRecorder()
		s.ServeHTTP(w, r)
		return w
	}
	for _, text := range fuzzedRecords {
		ask(f.Context(), "POST /api/import", 0, text)
	}
	ask(f.Context(), "POST /api/trainer/add", 0, requestSeeds["/trainer/add"][0])
	ask(f.Context(), "POST /api/library/add", 0, requestSeeds["/library/add"][0])

	// These would end the server, reach beyond it, keep it busy, or change the games that the others
	// work on. Package server fuzzes the commands.
	commands := strings.Join(opengame.Commands(), "|")
	leftOut := regexp.MustCompile(`/(quit|download|review|trainer/remove|\{id\}/(delete|` + commands + `))$`)
	patterns := slices.DeleteFunc(s.Patterns(), leftOut.MatchString)
	for i, pattern := range patterns {
		seeds := []string{"{}"}
		for end, bodies := range requestSeeds {
			if strings.HasSuffix(pattern, end) {
				seeds = bodies
			}
		}
		for _, seed := range seeds {
			f.Add(uint8(i), uint8(0), seed)
		}
	}
	f.Fuzz(func(t *testing.T, route, id uint8, text string) {
		// Searches end with their requests.
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		defer cancel()
		pattern := patterns[int(route)%len(patterns)]
		w := ask(ctx, pattern, 1+id%3, text)
		serverFault := w.Code >= 500 && ctx.Err() == nil
		mustBeJSON := w.Code >= 400 || w.Header().Get("Content-Type") == "application/json"
		if serverFault || mustBeJSON && !json.Valid(w.Body.Bytes()) {
			t.Errorf("%s gave %d %s", pattern, w.Code, w.Body)
		}
	})
}
