package solver

import (
	"math"

	"github.com/kishi/kishi/internal/baduk/solver/fight"
)

// grade is how many levels the defender wins.
type grade int

const (
	dead     grade = iota
	koToFind       // the attacker takes the ko first
	koInHand       // the defender does
	seki
	twoEyes
)

// unbounded is a number of nodes that is never reached.
const unbounded = math.MaxUint64

// gradeBounds is what is proved of a grade.
type gradeBounds struct{ low, high grade }

func (s gradeBounds) exact() bool { return s.low == s.high }

// grade narrows down the grade of the root, with at most so many nodes for each search.
func (s *study) grade(nodes uint64) {
	before := s.spent
	var end outcome
	s.known, end = s.narrow(s.root, gradeBounds{dead, twoEyes}, nodes)
	s.atRim = end == atRim
	s.effort = s.spent - before
	if s.LifeOnly && s.known.high < twoEyes {
		s.atRim = true
		s.known.high = twoEyes
	}
}

// The log odds at which the guide is heeded, for the side to move and against it.
const agreeOdds, upsetOdds = 1, 5

// levelOrder returns the side that is likely to win p, and the levels in the order of asking.
// A clean win takes one search, if its level comes first. The side to move is the
// favourite unless the guide is sure, and has no rim to be misled by.
func (s *study) levelOrder(p fight.Position) (fight.Side, [fight.Levels]fight.Level) {
	sure := func(side fight.Side, level fight.Level) bool {
		_, odds := s.provers[side].Choices(p.At(level))
		if side == p.Turn {
			return odds > agreeOdds
		}
		return odds < -upsetOdds && s.provers[0] == s.provers[1]
	}
	switch {
	case sure(fight.Defender, fight.TwoEyes):
		return fight.Defender, [...]fight.Level{fight.TwoEyes, fight.Survive, fight.WithThreats, fight.NoThreats}
	case p.Turn == fight.Attacker || sure(fight.Attacker, fight.WithThreats):
		return fight.Attacker, [...]fight.Level{fight.WithThreats, fight.Survive, fight.TwoEyes, fight.NoThreats}
	}
	return fight.Defender, [...]fight.Level{fight.Survive, fight.TwoEyes, fight.WithThreats, fight.NoThreats}
}

// narrow decides the levels that are still open, with at most so many nodes for each search.
func (s *study) narrow(p fight.Position, known gradeBounds, nodes uint64) (gradeBounds, outcome) {
	favourite, order := s.levelOrder(p)
	for _, level := range order {
		if grade(level) < known.low || grade(level) >= known.high {
			continue
		}
		switch winner, end := s.decide(p.At(level), favourite, nodes); {
		case end != proved:
			return known, end
		case winner == fight.Defender:
			known.low = grade(level) + 1
		default:
			known.high = grade(level)
		}
	}
	return known, proved
}

// levelFor returns the level that a side must win to get a grade. There is none for its worst.
func levelFor(side fight.Side, g grade) (level fight.Level, exists bool) {
	if side == fight.Defender {
		return fight.Level(g - 1), g > dead
	}
	return fight.Level(g), g < twoEyes
}

// secures reports whether a side is proved to get a grade in p, or better.
func (s *study) secures(side fight.Side, p fight.Position, g grade, nodes uint64) bool {
	level, exists := levelFor(side, g)
	return !exists || s.wins(side, p, level, nodes)
}

// cannotBeat reports whether the side to move is proved to get no better than a grade.
func (s *study) cannotBeat(p fight.Position, g grade, nodes uint64) bool {
	return s.secures(p.Turn.Other(), p, g, nodes)
}

// mustWait reports whether the attacker is to move and kills only by passing.
func (s *study) mustWait(p fight.Position) bool {
	if p.Turn != fight.Attacker {
		return false
	}
	for _, c := range s.choices(p.At(fight.WithThreats)) {
		answer := s.prove(fight.Attacker, c.Next, s.sideNodes())
		if !answer.Solved || answer.Wins == (c.Cell == fight.Pass) {
			return false
		}
	}
	return true
}

// afterPass returns p with the other side to move.
func afterPass(p fight.Position) fight.Position {
	p.Turn = p.Turn.Other()
	p.Ko = fight.Pass
	return p
}

func (s *study) verdict(known gradeBounds) Verdict {
	switch {
	case known.low == seki && known.high == twoEyes:
		return Verdict{Result: Alive, MaybeSeki: true}
	case known.low == koToFind && known.high == koInHand:
		return Verdict{Result: Ko}
	case !known.exact():
		return Verdict{Result: Unknown}
	}
	return [...]Verdict{
		dead:     {Result: Dead},
		koToFind: {Result: Ko, KoFirst: s.Colors[fight.Attacker]},
		koInHand: {Result: Ko, KoFirst: s.Colors[fight.Defender]},
		seki:     {Result: Seki},
		twoEyes:  {Result: Alive},
	}[known.low]
}

// assured returns the grade that the side to move at the root is sure of.
func (s *study) assured() grade {
	if s.root.Turn == fight.Defender {
		return s.known.low
	}
	return s.known.high
}

// sideNodes returns the nodes worth spending on a side question.
func (s *study) sideNodes() uint64 { return max(minSideNodes, 2*s.effort) }

const minSideNodes = 20_000
