package gametest

import (
	"encoding/json"
	"testing"

	"github.com/kishi/kishi/internal/game"
)

// CheckAnalysis holds what came from an outside engine to what its users rely on.
func CheckAnalysis(t *testing.T, s game.State, a game.Analysis) {
	t.Helper()
	if !a.Resign && (len(a.Candidates) == 0 || s.Clone().Play(a.Best) != nil) {
		t.Fatalf("there is no legal best move in %+v", a)
	}
	for _, c := range a.Candidates {
		legal := s.Clone().Play(c.Move) == nil && game.PlayAll(s.Clone(), c.PV) == nil
		if !legal || !(c.Winrate >= 0 && c.Winrate <= 1) {
			t.Fatalf("the candidate %+v is illegal, or has no winrate", c)
		}
	}
	if _, err := json.Marshal(a); err != nil {
		t.Fatal(err)
	}
}
