package server

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/wudao/wudaogame"
)

func newTestServer(t testing.TB, token string) *Server {
	s, err := New(Config{
		Games:   []game.Game{gogame.Game{}, shogigame.Game{}, wudaogame.Game{}},
		Engines: game.EngineOptions{Threads: 1, MemoryMB: 4},
		Data:    t.TempDir(),
		Version: "1.2.3",
		Access:  Access{Token: token, Shared: token != ""},
		App: fstest.MapFS{
			"index.html":         {Data: []byte("the page")},
			"css/a.css":          {Data: []byte("a{}")},
			"css/b.css":          {Data: []byte("b{}")},
			"messages/en/a.json": {Data: []byte(`{"a": "A"}`)},
			"messages/en/b.json": {Data: []byte(`{"b": "B"}`)},
		},
		Routes: []Route{
			Post("fussy", func(context.Context, empty) (any, error) { return nil, errors.New("no") }),
			PostNode("where", func(_ context.Context, _ game.Game, s game.State, _ empty) (string, error) {
				return s.Position(), nil
			}),
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

// call hands a request straight to a handler. Headers come as names and values.
func call(h http.Handler, method, target, body string, headers ...string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(method, target, strings.NewReader(body))
	r.Host = "127.0.0.1:5555"
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
		if headers[i] == "Host" {
			r.Host = headers[i+1]
		}
	}
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	return w
}

func TestGuards(t *testing.T) {
	const token = "the-access-token"
	handlers := map[string]*Server{"": newTestServer(t, ""), token: newTestServer(t, token)}
	for _, c := range []struct {
		token   string
		headers []string
		want    int
	}{
		{"", nil, 200},
		{"", []string{"Host", "LocalHost:80"}, 200},
		{"", []string{"Host", "[::1]:5555", "Origin", "http://[::1]:5555"}, 200},
		{"", []string{"Host", "other.example:5555"}, 403},
		{"", []string{"Host", "127.0.0.1.other.example"}, 403},
		{"", []string{"Host", ""}, 403},
		{"", []string{"Origin", "http://other.example"}, 403},
		{"", []string{"Origin", "http://127.0.0.1:5556"}, 403},
		{"", []string{"Origin", "null"}, 403},
		{token, nil, 401},
		{token, []string{"Authorization", "Bearer wrong"}, 401},
		{token, []string{"Host", "study.example", "Authorization", "Bearer " + token}, 200},
		{token, []string{"Cookie", tokenCookie + "=" + token}, 200},
		{token, []string{"Cookie", tokenCookie + "=" + token, "Origin", "http://other.example"}, 403},
	} {
		for method, target := range map[string]string{"GET": "/", "POST": "/api/position"} {
			w := call(handlers[c.token], method, target, `{"game": "wudao"}`, c.headers...)
			if w.Code != c.want || w.Header().Get("Content-Security-Policy") != contentPolicy {
				t.Errorf("%s with token %q and %q: got %d %v, want %d",
					target, c.token, c.headers, w.Code, w.Header(), c.want)
			}
		}
	}

	w := call(handlers[token], "GET", "/?token="+token, "")
	cookies := w.Result().Cookies()
	gotCookie := len(cookies) == 1 && cookies[0].Value == token && cookies[0].HttpOnly
	if w.Header().Get("Location") != "/" || !gotCookie {
		t.Errorf("the token gave %d %v", w.Code, w.Header())
	}
	if w := call(handlers[token], "GET", "/?token=wrong", ""); w.Code != 401 {
		t.Errorf("a wrong token gave %d", w.Code)
	}
}

// exchanges is one conversation, in order.
var exchanges = []struct {
	request, body string
	status        int
	want          string
}{
	{"GET /app.css", "", 200, "a{}b{}"},
	{"GET /css", "", 404, "no route"},
	{"GET /api/messages/en", "", 200, `{"a":"A","b":"B"}`},
	{"GET /api/messages/*", "", 400, "not a language"},
	{"GET /api/catalogue", "", 200, `"version":"1.2.3"`},
	{"POST /api/nowhere", "{}", 404, `{"error":"there is no route`},
	{"POST /api/fussy", "{}", 400, "no"},

	{"POST /api/position", `{"game": "wudao", "moves": ["C3"]}`,
		200, `"position":"...../...../..x../...../..... o","to_play":1,"last":"c3"`},
	{"POST /api/position", `{"game": "minishogi", "setup": {"position": "4k/2G2/4G/5/K4 b P 1"}, "moves": ["P*1b"]}`, 400, `"key":"illegal.pawnMate"`},
	{"POST /api/position", `{"game": "go", "moves": ["D4", "D4"]}`, 400, `"key":"illegal.occupied"`},
	{"POST /api/position", `{"game": "chess"}`, 400, "no game"},
	{"POST /api/position", `{"game": "go", "move": ["D4"]}`, 400, "unknown field"},
	{"POST /api/position", `{"game": "go"}, "moves": ["D4"]}`, 400, "goes on after"},
	{"POST /api/position", `[`, 400, "not the JSON expected"},
	{"POST /api/position", `{"game": "go", "moves": [` + strings.Repeat(`"pass",`, game.MaxMoves) + `"pass"]}`,
		400, "at most 20000 moves"},
	{"POST /api/position", strings.Repeat(" ", maxBody+1), 413, "at most 1 MB"},

	{"POST /api/games", `{"game": "go", "setup": {"engine": "sh"}}`, 400, "no setting"},
	{"POST /api/games", `{"game": "go", "players": ["", "gnugo --mode gtp"]}`, 400, "there is no engine"},
	{"POST /api/games", `{"game": "go", "players": ["", ""], "clock": {"main": 0}}`, 400, "no time"},
	{"POST /api/games", `{"game": "go", "players": ["", ""], "clock": {"main": 9, "periods": 1}}`,
		400, "needs a period"},
	{"POST /api/games", `{"game": "go", "first": 7}`, 400, "error.setup"},
	{"POST /api/games", `{"game": "wudao", "setup": {"position": "xox/oxo/xox o"}, "players": ["", ""]}`,
		400, "error.over"},
	{"POST /api/games", `{"game": "go", "setup": {"size": "3", "komi": "2"}, "first": 1, "players": ["", ""]}`, 200, `{"id":1}`},
	{"POST /api/games/1/move", `{"move": "b2", "revision": 0}`, 200, `"side":1,"move":"B2"`},
	{"POST /api/games/1/move", `{"move": "A1", "revision": 0}`, 409, "error.stale"},
	{"POST /api/games/1/move", `{"move": "A1", "node": 0}`, 400, "error.notNow"},
	{"POST /api/games/1/move", `{"move": "A1", "node": -3}`, 409, "error.stale"},
	{"POST /api/games/1/accept", `{}`, 400, "error.notNow"},
	{"POST /api/games/1/dance", `{}`, 404, "no such command"},
	{"POST /api/games/1/where", `{"node": 1}`, 200, `".../.o./... x"`},
	{"POST /api/games/1/where", `{}`, 200, `".../.o./... x"`},
	{"POST /api/games/1/variation", `{"moves": ["A1"]}`, 200, `[{"position":".../.o./x.. o"`},
	{"GET /api/games/1?node=last", "", 400, "node must be a whole number"},
	{"POST /api/games/1/where", `{"node": 9}`, 409, "error.stale"},
	{"POST /api/games/1/where", `{"node": 1, "nod": 1}`, 400, "unknown field"},
	{"POST /api/games/1/where", `{"node": "1"}`, 400, "not the JSON expected"},
	{"POST /api/games/1/variation", `{"node": 1, "moves": ["A1", "A1"]}`, 200, `[{"position":".../.o./x.. o"`},
	{"POST /api/games/1/count", `{"node": 1, "dead": []}`, 200, `"outcome":{"winner":1,"margin":11,`},
	{"POST /api/games/1/count", `{"node": 1, "dead": ["A1"]}`, 400, "no stone on A1"},
	{"POST /api/games/1/compose", `{"view": {"style": "stones"}}`, 400, "editor.invalid.stones"},
	{"POST /api/games/1/review", `{"milliseconds": 60001}`, 400, "up to a minute"},
	{"POST /api/games/1/name", `{"side": 1, "text": "'; DROP TABLE games; -- ]%"}`, 200, "DROP TABLE"},
	{"POST /api/games/1/resign", ``, 200, `"outcome":{"winner":1,"reason":"resignation"}`},
	{"GET /api/games/1/changes", "", 200, `"waited":false`},
	{"GET /api/games/1/file", "", 200, `PW['; DROP TABLE games; -- \]%]RE[W+R]`},
	{"GET /api/games/1/file?format=sgf&annotated=false", "", 200, "RE[W+R]"},
	{"GET /api/games/1/file?annotated=perhaps", "", 400, "annotated must be true or false"},
	{"GET /api/games/1/file?format=.kif", "", 400, "error.format"},
	{"GET /api/games?text=drop+table", "", 200, `"result":"W+R","moves":1`},
	{"GET /api/games?text=_", "", 200, `[]`},
	{"GET /api/games?text=w%2Br+ＴＡＢＬＥ+drop", "", 200, `"result":"W+R","moves":1`},
	{"GET /api/games?text=drop&offset=1", "", 200, `[]`},

	{"POST /api/import", "hello", 400, "not a game record"},
	{"POST /api/import", "(;SZ[9]PB[Ann];B[aa];W[aa])(;SZ[99])(;SZ[5]PB[Bob])", 200, `{"id":2}`},
	{"GET /api/games/2?node=2", "", 200, `"fault":"illegal move white A9: the point is occupied"`},
	{"GET /api/games/2?node=77", "", 200, `"warnings":["the text, game 2:`},
	{"GET /api/games/2/records?text=bob", "", 200, `[{"node":3,"index":1,"text":"Bob"}]`},
	{"POST /api/games/2/delete", "", 200, "{}"},
	{"GET /api/games/2", "", 404, "error.noGame"},
	{"GET /api/games/x", "", 404, "error.noGame"},

	{"POST /api/games", `{"game": "minishogi"}`, 200, `{"id":3}`},
	{"POST /api/games/3/count", `{}`, 400, "no dead stones"},
}

func TestAPI(t *testing.T) {
	h := newTestServer(t, "")
	for _, c := range exchanges {
		method, target, _ := strings.Cut(c.request, " ")
		if w := call(h, method, target, c.body); w.Code != c.status || !strings.Contains(w.Body.String(), c.want) {
			t.Errorf("%s %.100s: got %d %.900s, want %s", c.request, c.body, w.Code, w.Body, c.want)
		}
	}
	etag := call(h, "GET", "/", "").Header().Get("ETag")
	if w := call(h, "GET", "/", "", "If-None-Match", etag); w.Code != http.StatusNotModified {
		t.Errorf("an unchanged page gave %d", w.Code)
	}
}

func TestAnImportTakesTheLargestDownload(t *testing.T) {
	h := newTestServer(t, "")
	for size, want := range map[int64]int{opengame.MaxSGFSize: 200, opengame.MaxSGFSize + 1: 413} {
		r := httptest.NewRequest("POST", "http://127.0.0.1:5555/api/import", strings.NewReader("(;SZ[9])"))
		r.ContentLength = size
		w := httptest.NewRecorder()
		h.ServeHTTP(w, r)
		if w.Code != want {
			t.Errorf("%d bytes gave %d %s, want %d", size, w.Code, w.Body, want)
		}
	}
}

func TestFewRequestsWaitForChanges(t *testing.T) {
	h := newTestServer(t, "")
	call(h, "POST", "/api/games", `{"game": "wudao"}`)
	var state struct{ Stamp string }
	if err := json.Unmarshal(call(h, "GET", "/api/games/1/changes", "").Body.Bytes(), &state); err != nil {
		t.Fatal(err)
	}
	const tabs = 20
	answers := make(chan string)
	for range tabs {
		go func() { answers <- call(h, "GET", "/api/games/1/changes?seen="+state.Stamp, "").Body.String() }()
	}
	for i := range tabs {
		waiting := i >= tabs-maxLongPolls
		if i == tabs-maxLongPolls {
			call(h, "POST", "/api/games/1/move", `{"move": "a1"}`)
		}
		got := <-answers
		if strings.Contains(got, state.Stamp) == waiting || strings.Contains(got, `"waited":true`) != waiting {
			t.Errorf("answer %d is %s", i, got)
		}
	}
}

// After any commands, a game is saved as it is shown.
func FuzzCommands(f *testing.F) {
	f.Add(`{"game": "go", "setup": {"size": "3"}, "players": ["", ""], "clock": {"main": 900000, "period": 5000, "periods": 2}}`,
		"move {\"move\": \"B2\"}\nundo\npause\nresume\nmove {\"move\": \"pass\"}\nname {\"side\": 1, \"text\": \"]\\\\\"}\nresign\nremove {\"node\": 2}")
	f.Add(`{"game": "minishogi"}`,
		"move {\"move\": \"2e3d\"}\nmove {\"node\": 0, \"move\": \"5d5c\", \"revision\": 1}\npromote {\"node\": 2}\ncomment {\"node\": 1, \"text\": \"a\\r\\n\", \"was\": \"\"}")
	f.Add(`{"game": "wudao", "setup": {"position": "xox/oxo/xo. x"}, "first": 1, "players": ["", ""]}`, "move {\"move\": \"c1\", \"show\": 0}\naccept\ndead {\"cell\": \"a1\"}")
	h := newTestServer(f, "")
	f.Fuzz(func(t *testing.T, start, script string) {
		var made gameID
		json.Unmarshal(call(h, "POST", "/api/games", start).Body.Bytes(), &made)
		if made.ID == 0 {
			return
		}
		defer h.games.Delete(made.ID)
		path := fmt.Sprint("/api/games/", made.ID, "/")
		for line := range strings.Lines(script) {
			if name, body, _ := strings.Cut(strings.TrimSpace(line), " "); slices.Contains(opengame.Commands(), name) {
				if w := call(h, "POST", path+name, body); !json.Valid(w.Body.Bytes()) || w.Code >= 500 {
					t.Fatalf("%s gave %d %s", line, w.Code, w.Body)
				}
			}
		}
		// An engine or a clock may make a change between the two looks.
		before, _ := h.SGF(made.ID)
		saved, err := h.games.Record(made.ID)
		if shown, _ := h.SGF(made.ID); err != nil {
			t.Fatal(err)
		} else if data, _, _ := record.Encode(".sgf", saved); bytes.Equal(before, shown) && !bytes.Equal(data, shown) {
			t.Errorf("it shows %s, and has saved %s", shown, data)
		}
	})
}
