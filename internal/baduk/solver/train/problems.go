package train

import (
	"math/rand/v2"

	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/baduk/solver"
	"github.com/kishi/kishi/internal/baduk/solver/stakes"
	"github.com/kishi/kishi/internal/records/record"
)

const (
	// A generated position has from minEmpty to maxEmpty empty points.
	minEmpty, maxEmpty = 10, 25
	// A record of minGameMoves is a game, whose fight is taken after that move.
	minGameMoves = 60
)

// Generated returns so many enclosed positions, none of them held out.
func Generated(rng *rand.Rand, count int) (problems []solver.Problem) {
	for len(problems) < count {
		p := solver.Enclosed(rng, minEmpty+rng.IntN(maxEmpty-minEmpty+1))
		if !solver.HeldOut(&p.Board) {
			problems = append(problems, p)
		}
	}
	return problems
}

// ProblemOf returns a record's problem, unless that is held out. A game's is the chain that is most
// at stake at a random move.
func ProblemOf(found record.Found, rng *rand.Rand) (p solver.Problem, ok bool) {
	g, err := corpus.FromRecord(found)
	if err != nil || len(g.Moves) < minGameMoves {
		p, err = solver.FromRecord(found.Record, nil)
		return p, err == nil && !solver.HeldOut(&p.Board)
	}
	if g.Fingerprint().HeldOut() {
		return p, false
	}

	p, err = solver.FromRecord(found.Record, new(minGameMoves+rng.IntN(len(g.Moves)-minGameMoves+1)))
	if err != nil {
		return p, false
	}
	opinion := stakes.Ask(p.Board)
	if opinion == nil {
		return p, false
	}
	chains := opinion.Chains()
	if len(chains) == 0 {
		return p, false
	}
	p.Target = chains[0]
	return p, true
}
