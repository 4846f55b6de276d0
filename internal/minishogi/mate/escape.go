package mate

import (
	"slices"
	"unsafe"

	"github.com/kishi/kishi/minishogi"
)

// firstRound is the first scope that is not a limit.
const firstRound = maxDepth + 1

// solveUnlimited returns a value whose maxPlies is noMate only if there is no mate, or the budget
// has ended. If the defender is to move and escapes, it also returns how.
//
// The search takes a repetition for an escape, and stores what follows from that as if
// it held by any path. That is fast and never gives a false mate, but it can hide a true
// one. So an escape is checked, and if it fails, a new round begins with only what was
// proved without assumptions. Each round proves a mate that the last did not know. That is
// this solver's answer to the graph history interaction problem.
func (s *Solver) solveUnlimited(root minishogi.Position) (value, minishogi.Move) {
	for {
		s.round++
		if s.round == noMate-firstRound {
			s.round = 0
			s.table.clear()
		}
		v := s.solveNode(root, unlimited)
		if v.maxPlies != noMate || s.stopped {
			return v, minishogi.NoMove
		}
		if escape, holds := s.verifyEscape(root); holds || s.stopped {
			return v, escape
		}
	}
}

// verifyEscape reports whether the defender can stay for ever among positions that are not
// mate, and gives its first move if it is to move. It builds an escape set of them that every
// check stays inside, and in which every check has a reply that does too.
func (s *Solver) verifyEscape(root minishogi.Position) (first minishogi.Move, holds bool) {
	maxOpen := s.bytes / 32 / int(unsafe.Sizeof(root))
	var open []minishogi.Position
	// include adds a position with the attacker to move, unless it is known to be safe.
	include := func(p minishogi.Position) {
		if s.lookUp(&p, unlimited).minPlies == noMate {
			return
		}
		if already := s.table.addToEscapeSet(p.Key(), s.scope(unlimited)); !already {
			open = append(open, p)
		}
	}
	if root.ToMove() == s.attacker {
		include(root)
	} else {
		first = s.escapingMove(root)
		if first == minishogi.NoMove {
			return first, false
		}
		include(after(root, first))
	}

	var buffer [minishogi.MaxMoves]minishogi.Move
	for len(open) > 0 {
		p := open[len(open)-1]
		open = open[:len(open)-1]
		for _, check := range p.Checks(buffer[:0]) {
			checked := after(p, check)
			if s.lookUp(&checked, unlimited).minPlies == noMate {
				continue
			}
			m := s.escapingMove(checked)
			s.stopped = s.stopped || len(open) >= maxOpen
			if m == minishogi.NoMove || s.stopped {
				return minishogi.NoMove, false
			}
			include(after(checked, m))
		}
	}
	return first, true
}

// escapingMove returns an answer to a check that seems to escape, or NoMove if all are mated.
// It prefers one that adds nothing to the escape set.
func (s *Solver) escapingMove(p minishogi.Position) minishogi.Move {
	var buffer [minishogi.MaxMoves]minishogi.Move
	moves := p.LegalMoves(buffer[:0])
	s.nodes += uint64(len(moves))
	if s.nodes >= s.nextPoll {
		s.poll()
	}
	for !s.stopped {
		assumed := minishogi.NoMove // an escape that is not yet verified
		likeliest, leastDN := minishogi.NoMove, uint32(infinite)
		for _, m := range moves {
			next := after(p, m)
			v := s.lookUp(&next, unlimited)
			switch {
			case v.minPlies == noMate, v.dn == 0 && s.table.inEscapeSet(next.Key(), s.scope(unlimited)):
				return m
			case v.dn == 0:
				assumed = m
			case v.dn < leastDN:
				likeliest, leastDN = m, v.dn
			}
		}
		if assumed != minishogi.NoMove || likeliest == minishogi.NoMove {
			return assumed
		}
		// The search assumed this escape, or the table has lost it.
		if s.solveNode(after(p, likeliest), unlimited).dn == 0 {
			return likeliest
		}
		moves = slices.DeleteFunc(moves, func(m minishogi.Move) bool { return m == likeliest })
	}
	return minishogi.NoMove
}
