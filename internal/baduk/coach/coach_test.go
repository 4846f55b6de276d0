package coach

import (
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/baduk/playout"
)

// After Black's D1, White must answer at E1 to live, and otherwise Black kills there.
func straightFour(t *testing.T, moves ...baduk.Move) corpus.Game {
	start, err := baduk.ParseBoard(".x.x.x.x/xxxxxxxx/xoooooox/xo....ox")
	if err != nil {
		t.Fatal(err)
	}
	return corpus.Game{Start: start, Moves: append([]baduk.Move{{Color: baduk.Black, Point: baduk.Pt(3, 0)}}, moves...)}
}

// alive is the lesson that White lives.
func alive(t *testing.T) []Lesson {
	l := Lesson{Game: straightFour(t)}
	for p := range l.Start.Points() {
		owner := int8(fullOwner)
		if x, y := p.XY(); x > 0 && x < 7 && y < 2 {
			owner = -fullOwner
		}
		l.Owners = append(l.Owners, owner)
	}
	return []Lesson{l}
}

func TestImitationLearnsToLive(t *testing.T) {
	var games []*corpus.Game
	for range 200 {
		games = append(games, new(straightFour(t, baduk.Move{Color: baduk.White, Point: baduk.Pt(4, 0)})))
	}
	before, after := Error(playout.NewPolicy(), alive(t)), Error(Imitate(t.Context(), games, 1, func() {}).Large, alive(t))
	if before < 0.1 || after > before/2 {
		t.Errorf("the error went from %.3f to %.3f", before, after)
	}
}

func TestBalancingLearnsToLive(t *testing.T) {
	policy := playout.NewPolicy()
	before := Error(policy, alive(t))
	Balance(t.Context(), policy, alive(t), 200, 1, func() {})
	if after := Error(policy, alive(t)); before < 0.1 || after > before/2 {
		t.Errorf("the error went from %.3f to %.3f", before, after)
	}
}
