package mate

import "github.com/kishi/kishi/minishogi"

// principalVariation plays out a mate that is known to take at most so many plies, or returns nil
// if the budget ends. If it takes exactly that many, the defence can be the longest.
func (s *Solver) principalVariation(p minishogi.Position, plies uint16, exact bool) []minishogi.Move {
	line := []minishogi.Move{}
	for ; plies > 0; plies-- {
		var m minishogi.Move
		if p.ToMove() == s.attacker {
			m = s.matingCheck(p, plies)
		} else {
			m = s.longestDefence(p, plies, exact)
			if m == minishogi.NoMove && !s.stopped {
				break // it is mate
			}
		}
		if m == minishogi.NoMove {
			return nil
		}
		line = append(line, m)
		p.MakeLegal(m)
	}
	return line
}

// matingCheck returns a check that mates within so many plies.
func (s *Solver) matingCheck(p minishogi.Position, plies uint16) minishogi.Move {
	checks := p.Checks(nil)
	best, shortest := minishogi.NoMove, plies
	for _, m := range checks {
		next := after(p, m)
		if length := s.lookUp(&next, unlimited).maxPlies; length < shortest {
			best, shortest = m, length
		}
	}
	if best != minishogi.NoMove {
		return best
	}

	// The table has lost the proof.
	for _, m := range checks {
		if s.matesWithin(after(p, m), plies-1) {
			return m
		}
	}
	return minishogi.NoMove
}

// longestDefence returns the evasion that lasts longest, as far as is known unless it must be exact.
func (s *Solver) longestDefence(p minishogi.Position, plies uint16, exact bool) minishogi.Move {
	best, longest := minishogi.NoMove, uint16(0)
	for _, m := range p.LegalMoves(nil) {
		next := after(p, m)
		if exact && (plies == 2 || !s.matesWithin(next, plies-3)) {
			return m
		}
		if length := s.lookUp(&next, unlimited).maxPlies; length > longest {
			best, longest = m, length
		}
	}
	return best
}
