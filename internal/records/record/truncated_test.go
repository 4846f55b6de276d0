package record_test

import (
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
)

func TestAFileCutAnywhereGivesItsWholeMoves(t *testing.T) {
	const head, text = "A mail\n(;SZ[9];B[ee]", "\n;W[cc]C[a \\] and a [ \\\\]LB[aa:1][bb:2]\n(;B[gg];W[gc])(;B[cg]))"
	reader := record.Reader{Games: []game.Game{gogame.Game{}}}
	for end := range len(text) {
		want := 1
		for _, move := range []string{"W[cc]", "B[gg]", "W[gc]"} {
			want += strings.Count(text[:end], move)
		}
		r, err := reader.First([]byte(head + text[:end]))
		if err != nil || r.Length() != want || len(r.Warnings) == 0 {
			t.Fatalf("%q: want %d moves and a warning, got %+v, %v", text[:end], want, r, err)
		}
	}
	r, _ := reader.First([]byte(head + "\n;W[c"))
	const want = "line 3: the file ends in the middle of a value, which was left out"
	if got := r.Warnings[len(r.Warnings)-1]; got != want {
		t.Error(got)
	}
	if _, err := reader.First([]byte("(;SZ[9];B[e")); err == nil {
		t.Error("a file with nothing but its header was offered")
	}
}
