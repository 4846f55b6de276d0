package solver

import (
	"cmp"
	"math"
	"slices"

	"github.com/kishi/kishi/internal/baduk/solver/fight"
	"github.com/kishi/kishi/internal/baduk/solver/proof"
)

// candidate is a first move.
type candidate struct {
	proof.Choice
	merit float64
}

// sortMoves returns the first moves that are proved to get a grade, the best
// first, and those that are proved not to, the most tempting first.
func (s *study) sortMoves(g grade) (right []candidate, wrong []proof.Choice) {
	level, exists := stake(s.root.Turn, g)
	if !exists {
		return nil, nil
	}
	known := s.prove(s.root, level, 0)
	choices, _ := s.prover.Choices(s.root.At(level))
	// A short look at every move comes first, so that one hard move cannot use up the time.
	// Where the first move does not matter, it is the only one.
	looks := []uint64{s.side() / 16, s.side()}
	if s.settled {
		looks = looks[:1]
	}
	for _, nodes := range looks {
		right, wrong = nil, nil
		for _, c := range choices {
			if c.Cell == fight.Pass {
				continue
			}
			switch answer := s.proveAsIs(c.Next, nodes); {
			case answer.Settled && !answer.Wins || c.Cell == known.Move && known.Settled:
				right = append(right, candidate{Choice: c})
			case answer.Settled:
				wrong = append(wrong, c)
			}
		}
	}
	if len(right) > 1 && !s.settled {
		for i := range right {
			if right[i].merit = math.Inf(-1); i >= maxVariations {
				continue
			}
			right[i].merit = s.merit(right[i].Choice, g)
		}
		slices.SortStableFunc(right, func(a, b candidate) int { return cmp.Compare(b.merit, a.merit) })
	}
	return right, wrong
}

// The weights by which moves with the same result are ordered. They were fitted to
// the choices of books, and rounded.
const (
	directWeight   = 4.0  // it makes a ko that one threat wins
	insideWeight   = 1.6  // it is in the eye space
	keyPointWeight = 0.6  // the opponent would win by playing there
	priorWeight    = 0.3  // times the log of the guide's prior
	threatWeight   = -1.2 // times the log of the ko threats that it leaves
	atariWeight    = -0.8 // for each side that it leaves in atari: it may only force
)

// merit says how much a book would like a move that gets a grade.
func (s *study) merit(c proof.Choice, g grade) float64 {
	a, us := s.arena, s.root.Turn
	level, _ := stake(us, g)
	merit := priorWeight * math.Log(c.Prior)
	add := func(weight float64, applies bool) {
		if applies {
			merit += weight
		}
	}
	if us == fight.Defender && g == koToFind || us == fight.Attacker && g == koInHand {
		answer := s.proveAsIs(c.Next.WithOneThreat(us), s.side())
		add(directWeight, answer.Settled && !answer.Wins)
	}
	add(insideWeight, a.Space(&s.root).Eyes.Has(c.Cell))
	var theirs fight.Position
	add(keyPointWeight, a.Play(new(passed(s.root)), c.Cell, &theirs) && s.wins(us.Other(), theirs, level, s.side()))
	add(atariWeight, a.InAtari(&c.Next, us, c.Cell.Set()))
	add(atariWeight, a.InAtari(&c.Next, us.Other(), a.Near(c.Cell)))

	threats := 0
	replies, _ := s.prover.Choices(c.Next)
	for _, reply := range replies {
		if reply.Cell != fight.Pass && !s.wins(us, passed(reply.Next), level, lineNodes/2) {
			threats++
		}
	}
	return merit + threatWeight*math.Log1p(float64(threats))
}
