package masters

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/kishi/kishi/baduk"
)

func TestSharedPoliciesAnswerAsFreshOnes(t *testing.T) {
	var games sync.WaitGroup
	for _, moves := range []string{"Q16 D4 Q4 D16", "Q16 D4 C16 R4", "D4 Q16 D16 Q3"} {
		games.Go(func() {
			board, _ := baduk.NewBoard(size, size)
			g, _ := baduk.NewGame(baduk.Setup{Board: board, First: baduk.Black})
			for text := range strings.FieldsSeq(moves) {
				point, _ := baduk.ParsePoint(text)
				err := g.Play(baduk.Move{Color: g.ToMove(), Point: point})
				fresh := New(sharedHead(), 1).Guesses(g, g.ToMove())
				if err != nil || !slices.Equal(Evaluate(g, g.ToMove()).Guesses, fresh) {
					t.Errorf("they differ after %v (%v)", g.Moves(), err)
				}
			}
		})
	}
	games.Wait()
}
