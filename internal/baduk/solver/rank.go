package solver

import (
	"cmp"
	"math"
	"slices"

	"github.com/kishi/kishi/internal/baduk/solver/dfpn"
	"github.com/kishi/kishi/internal/baduk/solver/localboard"
)

// candidate is a first move.
type candidate struct {
	dfpn.Choice
	merit float64
}

// likely is the prior of a move that is worth a long search.
const likely = 0.03

// sortMoves returns the first moves that are proved to get a status, the best
// first, and those that fail on the mover's worst-case board, the most tempting first.
func (s *regionSolver) sortMoves(st status) (right []candidate, wrong []dfpn.Choice) {
	objective, exists := objectiveFor(s.root.Turn, st)
	if !exists {
		return nil, nil
	}
	us := s.root.Turn
	from := s.root.At(objective)
	rootAnswer := s.prove(us, from, 0)
	choices := s.choices(from)
	// A short search of every move comes first, so that one hard move cannot use up the time.
	// Where the first move does not matter, it is the only one. The last is for likely moves.
	passBudgets := []uint64{s.followUpNodes() / 16, s.followUpNodes(), ambiguityFactor * s.followUpNodes()}
	if s.settled {
		passBudgets = passBudgets[:1]
	}

	for pass, nodes := range passBudgets {
		right, wrong = nil, nil
		for _, c := range choices {
			if c.Cell == localboard.Pass {
				continue
			}
			nodes := nodes
			if pass == 2 && c.Prior < likely {
				nodes = 0
			}
			if c.Cell == rootAnswer.Move && rootAnswer.Solved && rootAnswer.Wins {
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
			right[i].merit = s.merit(right[i].Choice, st)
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

// merit says how much a book would like a move that gets a status.
func (s *regionSolver) merit(c dfpn.Choice, st status) float64 {
	lb := s.Board
	us := s.root.Turn
	objective, _ := objectiveFor(us, st)
	merit := priorWeight * math.Log(c.Prior)
	add := func(weight float64, applies bool) {
		if applies {
			merit += weight
		}
	}
	if us == localboard.Defender && st == koAttackerFirst || us == localboard.Attacker && st == koDefenderFirst {
		add(directWeight, s.wins(us, c.Next.WithOneThreat(us), s.followUpNodes()))
	}
	add(insideWeight, lb.Space(&s.root).Eyes.Has(c.Cell))
	var theirs localboard.Position
	theyMayPlay := lb.Play(new(afterPass(s.root)), c.Cell, &theirs)
	add(keyPointWeight, theyMayPlay && s.loses(us, theirs.At(objective), s.followUpNodes()))
	add(atariWeight, lb.InAtari(&c.Next, us, c.Cell.Bit()))
	add(atariWeight, lb.InAtari(&c.Next, us.Other(), lb.Neighbours(c.Cell)))

	threats := 0
	for _, reply := range s.choices(c.Next) {
		if reply.Cell != localboard.Pass && !s.achieves(us, afterPass(reply.Next), objective, lineNodes/2) {
			threats++
		}
	}
	return merit + threatWeight*math.Log1p(float64(threats))
}
