package train

import (
	"math/rand/v2"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/baduk/grid"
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

// varied returns a problem as it is or, more often, with the other side to move or a stone more or less,
// so that no round repeats another. It makes none that is held out.
func varied(p solver.Problem, rng *rand.Rand) solver.Problem {
	changed := p
	if rng.IntN(4) == 0 {
		changed = p.With(solver.Problem{ToMove: max(p.ToMove, baduk.Black).Other()})
	}
	stones := slices.DeleteFunc(slices.Collect(p.Board.Points()), func(point baduk.Point) bool {
		return p.Board.At(point) == baduk.Empty || slices.Contains(p.Target, point)
	})
	points := slices.Concat(stones, grid.Border(&p.Board, stones, grid.Orthogonal))
	for range min(1+rng.IntN(3), len(points)) {
		if point := points[rng.IntN(len(points))]; !slices.Contains(p.Target, point) {
			_ = changed.Board.Set(point, baduk.Color(rng.IntN(3))) // it is on the board
		}
	}
	_, err := baduk.NewGame(baduk.Setup{Board: changed.Board, First: baduk.Black})
	if err != nil || solver.HeldOut(&changed.Board) {
		return p
	}
	return changed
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
