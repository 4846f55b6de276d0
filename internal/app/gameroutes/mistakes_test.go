package gameroutes

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/kishi/kishi/internal/app/server"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
)

// postText sends a body, which may be a form whose boundary is b, and returns the answer.
func postText(s http.Handler, route, body string) *httptest.ResponseRecorder {
	r := httptest.NewRequest("POST", "http://localhost/api/"+route, strings.NewReader(body))
	r.Header.Set("Content-Type", "multipart/form-data; boundary=b")
	w := httptest.NewRecorder()
	s.ServeHTTP(w, r)
	return w
}

func TestTheLibrarySpeaksBeforeTheBook(t *testing.T) {
	s := newServer(t)
	postText(s, "import", "(;GM[Minishogi];B[1e1b];W[2a1b])")
	precedent := func() game.Precedent {
		t.Helper()
		w := postText(s, "games/1/mistake", `{"node": 0, "move": "1e1b", "reply": ["2a1b"], "best": "2e3d"}`)
		var e game.Explanation
		err := json.Unmarshal(w.Body.Bytes(), &e)
		if err != nil || e.Masters == nil {
			t.Fatal(w.Body, err)
		}
		return *e.Masters
	}
	if precedent().Source != game.OpeningBook {
		t.Errorf("with an empty library: %+v", precedent())
	}

	const games = "(;GM[Minishogi];B[2e3d];W[4a3b])(;GM[Minishogi];B[2e3d];W[2a2b])(;GM[Minishogi];B[4e4d])"
	const header = "--b\r\nContent-Disposition: form-data; name=\"f\"; filename=\"a.sgf\"\r\n\r\n"
	postText(s, "library/add", header+games+"\r\n--b--\r\n")
	got := precedent()
	want := []game.MoveCount{{Move: "2e3d", Count: 2}, {Move: "1e1b", Count: 0}}
	if got.Source != game.LibraryGames || got.Total != 3 || !slices.Equal(got.Moves, want) {
		t.Errorf("with three games in the library: %+v", got)
	}
}

func TestAMistakeMustBePlayable(t *testing.T) {
	s := newServer(t)
	postText(s, "import", "(;SZ[9];B[ee])")
	for body, want := range map[string]int{
		`{"node": 1, "move": "E5", "best": "C3"}`:                                    http.StatusBadRequest,
		`{"node": 1, "move": "C3", "best": "Z99"}`:                                   http.StatusBadRequest,
		`{"node": 1, "move": "A1", "reply": ["A1"], "line": ["C3", "pass", "what"]}`: http.StatusOK,
	} {
		for _, route := range []string{"games/1/mistake", "games/1/mistake-proof"} {
			w := postText(s, route, body)
			if w.Code != want {
				t.Errorf("%s %s gave %d %s", route, body, w.Code, w.Body)
			}
		}
	}
}

// watchedProver proves nothing, and hands its context to a function.
type watchedProver struct {
	game.Explainer
	watch func(context.Context)
}

func (p watchedProver) ProveMistake(ctx context.Context, _ game.Mistake, _ game.EngineOptions) *game.MistakeProof {
	p.watch(ctx)
	return nil
}

func TestAProofEndsWithItsRequest(t *testing.T) {
	request, leave := context.WithCancel(t.Context())
	var ended error
	prover := watchedProver{watch: func(proof context.Context) {
		leave()
		<-proof.Done()
		ended = proof.Err()
	}}
	s, err := server.New(server.Config{
		Games:  []game.Game{gogame.Game{}},
		Data:   t.TempDir(),
		App:    fstest.MapFS{},
		Routes: server.Mistakes(map[string]game.Explainer{"go": prover}, nil),
	})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()

	postText(s, "import", "(;SZ[9];B[aa])")
	body := strings.NewReader(`{"node": 0, "move": "A9", "best": "E5"}`)
	r := httptest.NewRequestWithContext(request, "POST", "http://localhost/api/games/1/mistake-proof", body)
	s.ServeHTTP(httptest.NewRecorder(), r)
	if !errors.Is(ended, context.Canceled) {
		t.Errorf("the proof ended with %v", ended)
	}
}
