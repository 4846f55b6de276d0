package mate

import (
	"slices"
	"unsafe"

	"github.com/kishi/kishi/minishogi"
)

// firstRound is the first scope that is not a limit.
const firstRound = maxPly + 1

// decide returns a value whose most is never only if there is no mate, or the budget
// has ended. If the defender is to move and escapes, it also returns how.
//
// The search takes a repetition for an escape, and stores what follows from that as if
// it held by any path. That is fast and never gives a false mate, but it can hide a true
// one. So an escape is checked, and if it fails, a new round begins with only what was
// proved without assumptions. Each round proves a mate that the last did not know.
func (s *Solver) decide(root minishogi.Position) (value, minishogi.Move) {
	for {
		s.round++
		if s.round == never-firstRound {
			s.round = 0
			s.table.clear()
		}
		v := s.settle(root, unlimited)
		if v.most != never || s.stopped {
			return v, minishogi.NoMove
		}
		if escape, holds := s.escapes(root); holds || s.stopped {
			return v, escape
		}
	}
}

// escapes reports whether the defender can stay for ever among positions that are not
// mate, and gives its first move if it is to move. It gathers a set of them that every
// check stays inside, and in which every check has a reply that does too.
func (s *Solver) escapes(root minishogi.Position) (first minishogi.Move, holds bool) {
	room := s.bytes / 32 / int(unsafe.Sizeof(root))
	var open []minishogi.Position
	// include adds a position with the attacker to move, unless it is known to be safe.
	include := func(p minishogi.Position) {
		if s.estimate(&p, unlimited).least != never && !s.table.gather(p.Key(), s.scope(unlimited)) {
			open = append(open, p)
		}
	}
	if root.ToMove() == s.attacker {
		include(root)
	} else if first = s.reply(root); first != minishogi.NoMove {
		include(after(root, first))
	} else {
		return first, false
	}

	var buffer [minishogi.MaxMoves]minishogi.Move
	for len(open) > 0 {
		p := open[len(open)-1]
		open = open[:len(open)-1]
		for _, check := range p.Checks(buffer[:0]) {
			checked := after(p, check)
			if s.estimate(&checked, unlimited).least == never {
				continue
			}
			m := s.reply(checked)
			s.stopped = s.stopped || len(open) >= room
			if m == minishogi.NoMove || s.stopped {
				return minishogi.NoMove, false
			}
			include(after(checked, m))
		}
	}
	return first, true
}

// reply returns an answer to a check that seems to escape, or NoMove if all are mated.
// It prefers one that adds nothing to the gathered set.
func (s *Solver) reply(p minishogi.Position) minishogi.Move {
	var buffer [minishogi.MaxMoves]minishogi.Move
	moves := p.LegalMoves(buffer[:0])
	s.nodes += uint64(len(moves))
	if s.nodes >= s.nextPoll {
		s.poll()
	}
	for !s.stopped {
		seeming, likeliest, effort := minishogi.NoMove, minishogi.NoMove, uint32(infinite)
		for _, m := range moves {
			next := after(p, m)
			switch v := s.estimate(&next, unlimited); {
			case v.least == never, v.disproof == 0 && s.table.gathered(next.Key(), s.scope(unlimited)):
				return m
			case v.disproof == 0:
				seeming = m
			case v.disproof < effort:
				likeliest, effort = m, v.disproof
			}
		}
		if seeming != minishogi.NoMove || likeliest == minishogi.NoMove {
			return seeming
		}
		// The search assumed this escape, or the table has lost it.
		if s.settle(after(p, likeliest), unlimited).disproof == 0 {
			return likeliest
		}
		moves = slices.DeleteFunc(moves, func(m minishogi.Move) bool { return m == likeliest })
	}
	return minishogi.NoMove
}
