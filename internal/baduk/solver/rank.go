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

// likely is the prior of a move that is worth a long look.
const likely = 0.03

// sortMoves returns the first moves that are proved to get a grade, the best
// first, and those that fail in the mover's strict arena, the most tempting first.
func (s *study) sortMoves(g grade) (right []candidate, wrong []proof.Choice) {
	level, exists := levelFor(s.root.Turn, g)
	if !exists {
		return nil, nil
	}
	us := s.root.Turn
	from := s.root.At(level)
	known := s.prove(us, from, 0)
	choices := s.choices(from)
	// A short look at every move comes first, so that one hard move cannot use up the time.
	// Where the first move does not matter, it is the only one. The last is for likely moves.
	passBudgets := []uint64{s.sideNodes() / 16, s.sideNodes(), ambiguityFactor * s.sideNodes()}
	if s.settled {
		passBudgets = passBudgets[:1]
	}

	for look, nodes := range passBudgets {
		right, wrong = nil, nil
		for _, c := range choices {
			if c.Cell == fight.Pass {
				continue
			}
			nodes := nodes
			if look == 2 && c.Prior < likely {
				nodes = 0
			}
			if c.Cell == known.Move && known.Solved && known.Wins {
				right = append(right, candidate{Choice: c})
				continue
			}
			answer := s.prove(us, c.Next, nodes)
			if answer.Solved && !answer.Wins {
				right = append(right, candidate{Choice: c})
			} else if answer.Solved {
				wrong = append(wrong, c)
			}
		}
	}

	if len(right) > 1 && !s.settled {
		for i := range right {
			right[i].merit = math.Inf(-1)
			if i >= maxVariations {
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
	a := s.Arena
	us := s.root.Turn
	level, _ := levelFor(us, g)
	merit := priorWeight * math.Log(c.Prior)
	add := func(weight float64, applies bool) {
		if applies {
			merit += weight
		}
	}
	if us == fight.Defender && g == koToFind || us == fight.Attacker && g == koInHand {
		add(directWeight, s.winsAsIs(us, c.Next.WithOneThreat(us), s.sideNodes()))
	}
	add(insideWeight, a.Space(&s.root).Eyes.Has(c.Cell))
	var theirs fight.Position
	add(keyPointWeight, a.Play(new(afterPass(s.root)), c.Cell, &theirs) && s.fails(us, theirs.At(level), s.sideNodes()))
	add(atariWeight, a.InAtari(&c.Next, us, c.Cell.Set()))
	add(atariWeight, a.InAtari(&c.Next, us.Other(), a.Near(c.Cell)))

	threats := 0
	for _, reply := range s.choices(c.Next) {
		if reply.Cell != fight.Pass && !s.wins(us, afterPass(reply.Next), level, lineNodes/2) {
			threats++
		}
	}
	return merit + threatWeight*math.Log1p(float64(threats))
}
