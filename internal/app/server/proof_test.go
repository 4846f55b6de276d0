package server

import (
	"context"
	"encoding/json"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/study/tsumego"
	"github.com/kishi/kishi/internal/game"
)

const proofNode = "/api/games/1/"

// provingServer has one game, in which whoever plays B9 decides the corner.
func provingServer(t *testing.T, prover game.Prover) *Server {
	s, err := New(Config{
		Games:   []game.Game{gogame.Game{}},
		Engines: game.EngineOptions{Threads: 1, MemoryMB: 8},
		Data:    t.TempDir(),
		App:     fstest.MapFS{},
		Routes:  Proofs(map[string]game.Prover{"go": prover}),
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	call(s, "POST", "/api/import", "(;SZ[9]AB[da][ab][bb][cb][db]AW[ea][eb][ac][bc][cc][dc][ec]PL[B])")
	return s
}

func TestProvingAndTrying(t *testing.T) {
	s := provingServer(t, tsumego.Prover{})
	stored := call(s, "GET", "/api/games/1/file", "").Body.String()
	var answer struct {
		game.Proof
		Right     bool
		Positions []opengame.Position
	}
	ask := func(route, body, result, move string) {
		t.Helper()
		w := call(s, "POST", proofNode+route, `{"milliseconds": 120000, `+body+"}")
		err := json.Unmarshal(w.Body.Bytes(), &answer)
		if err != nil || answer.Result != result || len(answer.Moves) == 0 || answer.Moves[0] != move {
			t.Fatalf("%s %s: %.300s", route, body, w.Body)
		}
	}
	ask("prove", `"group": ["A8"], "first": 1`, "dead", "B9")
	ask("prove", `"region": ["A9", "B9", "C9", "D9", "A8", "B8", "C8", "D8"]`, "alive", "B9")
	terms := `"terms": ` + string(answer.Terms)
	ask("try", terms+`, "moves": ["H2"]`, "dead", "B9")
	if answer.Right || len(answer.Positions) != 2 || answer.Positions[1].Last != "B9" {
		t.Errorf("the refutation is %+v", answer)
	}
	for _, c := range [][3]string{
		{"prove", `"group": ["H2"]`, "proof.refused"},
		{"prove", `"region": ["Z25"]`, "proof.refused"},
		{"prove", `"first": 2`, "0 or 1"},
		{"prove", `"milliseconds": -1`, "milliseconds"},
		{"try", terms + `, "moves": ["A8"]`, "illegal.occupied"},
		{"try", `"terms": {"target": ["A8"]}, "moves": ["B9"]`, "region"},
		{"try", `"moves": ["B9"]`, "terms"},
	} {
		w := call(s, "POST", proofNode+c[0], "{"+c[1]+"}")
		if w.Code != 400 || !strings.Contains(w.Body.String(), c[2]) {
			t.Errorf("%s %s: %d %.200s", c[0], c[1], w.Code, w.Body)
		}
	}
	if now := call(s, "GET", "/api/games/1/file", "").Body.String(); now != stored {
		t.Errorf("the game became %s", now)
	}
}

// endless is a prover that searches until it is stopped.
type endless struct {
	game.Prover
	begun chan game.EngineOptions
}

func (e endless) Prove(ctx context.Context, _ game.State, _ game.Question, o game.EngineOptions) (*game.Proof, error) {
	e.begun <- o
	<-ctx.Done()
	return &game.Proof{Finding: game.Finding{Result: game.Unproved}}, nil
}

func TestAProofEndsWithItsPageOrItsTime(t *testing.T) {
	prover := endless{begun: make(chan game.EngineOptions, 1)}
	s := provingServer(t, prover)
	ctx, leave := context.WithCancel(t.Context())
	go func() {
		if o := <-prover.begun; o.Threads != 1 || o.MemoryMB != 8 {
			t.Errorf("the prover was given %+v", o)
		}
		leave()
	}()
	body := strings.NewReader(`{"milliseconds": 120000}`)
	r := httptest.NewRequestWithContext(ctx, "POST", "http://localhost"+proofNode+"prove", body)
	w := httptest.NewRecorder()
	s.ServeHTTP(w, r)
	if !strings.Contains(w.Body.String(), "canceled") {
		t.Errorf("a page that left got %.200s", w.Body)
	}
	w = call(s, "POST", proofNode+"prove", `{"milliseconds": 1}`)
	if !strings.Contains(w.Body.String(), `"result":"unknown"`) {
		t.Errorf("out of time: %.200s", w.Body)
	}
}
