package server

import (
	"bufio"
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/wudao/wudaogame"
)

func handler(token string) http.Handler {
	return New(Config{
		Games: []game.Game{gogame.Game{}, shogigame.Game{}, wudaogame.Game{}}, Engines: game.EngineOptions{Threads: 2, MemoryMB: 4},
		App: fstest.MapFS{"index.html": {Data: []byte("the page")}}, Version: "1.2.3", Token: token,
	})
}

// call hands a request straight to a handler. Headers come as names and values.
func call(h http.Handler, method, target, body string, headers ...string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(method, target, strings.NewReader(body))
	r.Host = "127.0.0.1:5555"
	for i := 0; i < len(headers); i += 2 {
		if r.Header.Set(headers[i], headers[i+1]); headers[i] == "Host" {
			r.Host = headers[i+1]
		}
	}
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	return w
}

func TestGuards(t *testing.T) {
	const token = "the-access-token"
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
			w := call(handler(c.token), method, target, `{"game": "wudao"}`, c.headers...)
			if w.Code != c.want || w.Header().Get("Content-Security-Policy") != contentPolicy {
				t.Errorf("%s with token %q and %q: got %d %v, want %d", target, c.token, c.headers, w.Code, w.Header(), c.want)
			}
		}
	}

	w := call(handler(token), "GET", "/?token="+token, "")
	if cookies := w.Result().Cookies(); w.Header().Get("Location") != "/" || len(cookies) != 1 || cookies[0].Value != token || !cookies[0].HttpOnly {
		t.Errorf("the token gave %d %v", w.Code, w.Header())
	}
	if w := call(handler(token), "GET", "/?token=wrong", ""); w.Code != 401 {
		t.Errorf("a wrong token gave %d", w.Code)
	}
}

var exchanges = []struct {
	route, body string
	status      int
	want        string
}{
	{"position", `{"game": "wudao", "moves": ["C3"]}`, 200, `"position":"...../...../..x../...../..... o","toMove":1,"moves":[{"side":0,"text":"c3"}]`},
	{"position", `{"game": "minishogi", "setup": {"position": "4k/5/4G/5/K4 b G 1"}, "moves": ["G*1b"]}`, 200, `"legal":[],"outcome":{"winner":0,"reason":"checkmate"}`},
	{"position", `{"game": "go", "setup": {"size": "3"}, "moves": ["B2", "A1", "pass", "pass"], "dead": ["A1"]}`, 200, `"outcome":{"winner":0,"margin":1.5,`},
	{"position", `{"game": "go", "setup": {"size": "3"}, "moves": ["pass", "pass"], "dead": ["A1"]}`, 400, "no stone on A1"},
	{"position", `{"game": "go", "moves": ["D4", "D4"]}`, 400, "move 2: illegal move white D4: the point is occupied"},
	{"position", `{"game": "chess"}`, 400, "no game"},
	{"position", `{"game": "go", "setup": {"engine": "sh"}}`, 400, "no setting"},
	{"position", `{"game": "go", "move": ["D4"]}`, 400, "unknown field"},
	{"position", `{"game": "go", "setup": {"size": "3", "position": "../.. x"}}`, 400, "not of size 3"},
	{"position", `{"game": "wudao", "setup": {"size": "4", "position": ".../.../... x"}}`, 400, "not of size 4"},
	{"nowhere", "{}", 404, `{"error":"there is no route`},
	{"position", `{"game": "go"}, "moves": ["D4"]}`, 400, "goes on after"},
	{"position", `[`, 400, "not the JSON expected"},
	{"position", `{"game": "go", "moves": [` + strings.Repeat(`"pass",`, game.MaxMoves) + `"pass"]}`, 400, "at most 20000 moves"},
	{"position", strings.Repeat(" ", maxBody+1), 413, "at most"},
	{"search", `{"game": "minishogi", "setup": {"position": "4k/5/4G/5/K4 b G 1"}, "milliseconds": 9000}`, 200, `"mate":1`},
	{"search", `{"game": "wudao", "milliseconds": 1}`, 200, `"done":true`},
	{"search", `{"game": "wudao", "milliseconds": 60001}`, 400, "milliseconds must be"},
	{"search", `{"game": "wudao", "setup": {"position": "xox/oxo/xox o"}, "milliseconds": 1}`, 400, "the game is over"},
	{"record", `{"game": "go", "moves": ["A19"], "resigned": 1}`, 200, "RE[B+R]AP[Kishi:1.2.3]\n;B[aa])"},
	{"record", `{"game": "go", "resigned": 2}`, 400, "0 or 1"},
	{"record", `{"game": "minishogi"}`, 400, "no SGF"},
}

func TestAPI(t *testing.T) {
	h := handler("")
	for _, c := range exchanges {
		if w := call(h, "POST", "/api/"+c.route, c.body); w.Code != c.status || !strings.Contains(w.Body.String(), c.want) {
			t.Errorf("%s %.100s: got %d %.400s, want %s", c.route, c.body, w.Code, w.Body, c.want)
		}
	}
	if w := call(h, "GET", "/api/games", ""); !strings.Contains(w.Body.String(), `"name":"minishogi"`) {
		t.Errorf("got %s", w.Body)
	}
}

func FuzzPosition(f *testing.F) {
	for _, c := range exchanges {
		if len(c.body) < 1000 {
			f.Add(c.body)
		}
	}
	h := handler("")
	f.Fuzz(func(t *testing.T, body string) {
		if w := call(h, "POST", "/api/position", body); !json.Valid(w.Body.Bytes()) {
			t.Fatalf("got %d %s", w.Code, w.Body)
		}
	})
}

// startSearch returns a function that reads the next line of a search.
func startSearch(ctx context.Context, t *testing.T, srv *httptest.Server, body string) func() searchLine {
	r, _ := http.NewRequestWithContext(ctx, "POST", srv.URL+"/api/search", strings.NewReader(body))
	response, err := srv.Client().Do(r)
	if err != nil {
		t.Error(err)
		return func() searchLine { return searchLine{Done: true} }
	}
	t.Cleanup(func() { response.Body.Close() })
	lines := bufio.NewScanner(response.Body)
	return func() (line searchLine) {
		if !lines.Scan() || json.Unmarshal(lines.Bytes(), &line) != nil || line.Best == "" {
			t.Errorf("got %q, %v", lines.Text(), lines.Err())
			line.Done = true
		}
		return line
	}
}

// Each of these searches would take a minute if it were left alone, and the test
// is given half of that.
func TestSearchesGiveWay(t *testing.T) {
	srv := httptest.NewServer(handler(""))
	defer srv.Close()
	ctx, cancel := context.WithTimeout(t.Context(), maxSearch/2)
	defer cancel()

	left, leave := context.WithCancel(ctx)
	startSearch(left, t, srv, `{"game": "go", "milliseconds": 60000}`)()
	leave()

	analysis := startSearch(ctx, t, srv, `{"game": "minishogi", "milliseconds": 60000, "analysis": true}`)
	if line := analysis(); line.Done || len(line.Candidates) != analysisLines {
		t.Fatalf("got %+v", line)
	}
	var clients sync.WaitGroup
	for _, name := range []string{"go", "go", "minishogi", "wudao", "wudao"} {
		clients.Go(func() {
			for next := startSearch(ctx, t, srv, `{"game": "`+name+`", "milliseconds": 20}`); !next().Done; {
			}
		})
	}
	for !analysis().Done {
	}
	clients.Wait()
}
