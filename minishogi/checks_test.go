package minishogi

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestChecksAreTheLegalMovesThatCheck(t *testing.T) {
	random, p := rand.New(rand.NewPCG(3, 3)), Start()
	for range 20_000 {
		moves := p.LegalMoves(nil)
		if len(moves) == 0 {
			p = Start()
			continue
		}
		next := moves[random.IntN(len(moves))]
		want := slices.DeleteFunc(moves, func(m Move) bool {
			after := p
			after.MakeLegal(m)
			return !after.InCheck()
		})
		got := p.Checks([]Move{NoMove})[1:]
		slices.Sort(got)
		slices.Sort(want)
		if !slices.Equal(got, want) {
			t.Fatalf("%v: got %v, want %v", p, got, want)
		}
		p.MakeLegal(next)
	}
}
