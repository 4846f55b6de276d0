package train

import (
	"math/rand/v2"
	"testing"

	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/solver"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/tools/testenv"
)

func TestNoGeneratedProblemIsHeldOut(t *testing.T) {
	problems := Generated(rand.New(rand.NewPCG(1, 2)), 20)
	if len(problems) != 20 {
		t.Errorf("there are %d", len(problems))
	}
	for _, p := range problems {
		if solver.HeldOut(&p.Board) {
			t.Errorf("%v is held out", p.Board)
		}
	}
}

func TestGamesGiveFightsUnlessHeldOut(t *testing.T) {
	reader := record.Reader{Games: []game.Game{gogame.Game{}}}
	rng := rand.New(rand.NewPCG(1, 2))
	fights, heldOut := 0, 0
	for found, err := range reader.Walk(nil, testenv.Shared(t, "data/go/pro19.tar.gz")) {
		if err != nil {
			t.Fatal(err)
		}
		g, err := corpus.FromRecord(found)
		if err != nil || len(g.Moves) < minGameMoves {
			continue
		}
		p, ok := ProblemOf(found, rng)
		switch {
		case g.Fingerprint().HeldOut():
			heldOut++
			if ok {
				t.Errorf("%s is held out", found.Name())
			}
		case ok:
			fights++
			if len(p.Target) == 0 || len(p.Board.Chain(p.Target[0])) != len(p.Target) {
				t.Errorf("%s has the target %v", found.Name(), p.Target)
			}
		}
		if fights >= 3 && heldOut > 0 {
			return
		}
	}
	t.Errorf("%d fights, and %d games held out", fights, heldOut)
}
