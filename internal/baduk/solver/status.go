package solver

import (
	"math"

	"github.com/kishi/kishi/internal/baduk/solver/localboard"
)

// status is the life-and-death status of the target, from the defender's worst to its best. Its
// number is how many of the objectives of package localboard the defender achieves.
type status int

const (
	dead status = iota
	koAttackerFirst
	koDefenderFirst
	seki
	doubleKo
	twoEyes
)

// unbounded is a number of nodes that is never reached.
const unbounded = math.MaxUint64

// statusBounds is what is proved of a status.
type statusBounds struct{ low, high status }

func (s statusBounds) exact() bool { return s.low == s.high }

// findStatus narrows down the status of the root, with at most so many nodes for each search.
func (s *regionSolver) findStatus(nodes uint64) {
	before := s.spent
	var end outcome
	s.known, end = s.narrow(s.root, statusBounds{dead, twoEyes}, nodes)
	s.boundaryDecides = end == boundaryDecides
	s.rootNodes += s.spent - before
	if s.KillUnprovable && s.known.high < twoEyes {
		s.boundaryDecides = true
		s.known.high = twoEyes
	}
}

// The guide's log odds of a win must pass these to make a side the favourite.
const (
	moverMinLogOdds    = 1
	opponentMinLogOdds = 5
)

// firstQuestion returns the side that is likely to win p, and the objective to search first.
// A clean win takes one search, if its objective comes first. The side to move is the
// favourite unless the guide is sure, and the region has no boundary that could mislead it.
func (s *regionSolver) firstQuestion(p localboard.Position) question {
	sure := func(side localboard.Side, objective localboard.Objective) bool {
		_, odds := s.provers[side].Choices(p.At(objective))
		if side == p.Turn {
			return odds > moverMinLogOdds
		}
		return odds < -opponentMinLogOdds && s.provers[0] == s.provers[1]
	}
	switch {
	case sure(localboard.Defender, localboard.TwoEyes):
		return question{localboard.Defender, localboard.TwoEyes}
	case p.Turn == localboard.Attacker || sure(localboard.Attacker, localboard.WithThreats):
		return question{localboard.Attacker, localboard.WithThreats}
	}
	return question{localboard.Defender, localboard.Survive}
}

// question is whether a side wins an objective on its worst-case board.
type question struct {
	side      localboard.Side
	objective localboard.Objective
}

// laterQuestions follow the first, as far as they are still open. A side's failure on its worst-case board
// proves nothing, so those that are likely to succeed come first: where a clean win fails, it is mostly ko.
var laterQuestions = []question{
	{localboard.Attacker, localboard.Survive},
	{localboard.Defender, localboard.Survive},
	{localboard.Defender, localboard.WithThreats},
	{localboard.Attacker, localboard.WithThreats},
	{localboard.Defender, localboard.NoThreats},
	{localboard.Attacker, localboard.NoThreats},
	{localboard.Defender, localboard.TwoEyes},
	{localboard.Attacker, localboard.DoubleKo},
	{localboard.Defender, localboard.DoubleKo},
	{localboard.Attacker, localboard.TwoEyes},
}

// narrow decides the objectives that are still open, with at most so many nodes for each search.
func (s *regionSolver) narrow(p localboard.Position, known statusBounds, nodes uint64) (statusBounds, outcome) {
	var failed [localboard.Objectives][2]bool // by objective and side
	for _, q := range append([]question{s.firstQuestion(p)}, laterQuestions...) {
		at := status(q.objective)
		if at < known.low || at >= known.high || failed[at][q.side] {
			continue
		}
		answer := s.prove(q.side, p.At(q.objective), nodes)
		winner := p.Turn
		if !answer.Wins {
			winner = winner.Other()
		}
		if winner != q.side && q.side == localboard.Attacker {
			s.wayOut = answer.Zone
		}
		switch {
		case !answer.Solved:
			return known, unfinished
		case winner != q.side && failed[at][winner]:
			return known, boundaryDecides
		case winner != q.side && s.provers[0] != s.provers[1]:
			failed[at][q.side] = true
		case winner == localboard.Defender:
			known.low = at + 1
		default:
			known.high = at
		}
	}
	return known, proved
}

// objectiveFor returns the objective that a side must win to get a status. There is none for its worst.
func objectiveFor(side localboard.Side, st status) (objective localboard.Objective, exists bool) {
	if side == localboard.Defender {
		return localboard.Objective(st - 1), st > dead
	}
	return localboard.Objective(st), st < twoEyes
}

// secures reports whether a side is proved to get a status in p, or better.
func (s *regionSolver) secures(side localboard.Side, p localboard.Position, st status, nodes uint64) bool {
	objective, exists := objectiveFor(side, st)
	return !exists || s.achieves(side, p, objective, nodes)
}

// cannotBeat reports whether the side to move is proved to get no better than a status.
func (s *regionSolver) cannotBeat(p localboard.Position, st status, nodes uint64) bool {
	return s.secures(p.Turn.Other(), p, st, nodes)
}

// mustWait reports whether the attacker is to move and kills only by passing.
func (s *regionSolver) mustWait(p localboard.Position) bool {
	if p.Turn != localboard.Attacker {
		return false
	}
	for _, c := range s.choices(p.At(localboard.WithThreats)) {
		answer := s.prove(localboard.Attacker, c.Next, s.followUpNodes())
		if !answer.Solved || answer.Wins == (c.Cell == localboard.Pass) {
			return false
		}
	}
	return true
}

// isTenThousandYearKo reports whether the root is a ko that neither side wants to start: it stays a seki
// if nobody has a threat, and either side that has threats can win it outright.
func (s *regionSolver) isTenThousandYearKo() bool {
	if s.known != (statusBounds{koDefenderFirst, koDefenderFirst}) {
		return false
	}
	noThreats := s.root.On(localboard.Terms{Eyes: true})
	withThreats := s.root.On(localboard.Terms{Eyes: true, Threats: localboard.ManyThreats})
	nodes := s.followUpNodes()
	return s.wins(localboard.Attacker, noThreats, nodes) && s.wins(localboard.Defender, withThreats, nodes)
}

// afterPass returns p with the other side to move.
func afterPass(p localboard.Position) localboard.Position {
	p.Turn = p.Turn.Other()
	p.Ko = localboard.Pass
	return p
}

func (s *regionSolver) verdict(known statusBounds) Verdict {
	switch aim := s.Layout.Aim; {
	case aim == localboard.Connection && known.low >= seki:
		return Verdict{Result: Connected}
	case aim == localboard.Connection && known.high == dead:
		return Verdict{Result: Separated}
	case aim == localboard.Race && known.low >= doubleKo:
		return Verdict{Result: WinsRace, DoubleKo: known.low == doubleKo}
	case aim == localboard.Flight && known.low == twoEyes:
		return escapes
	case known.low >= seki && !known.exact():
		return Verdict{Result: Alive, MaybeSeki: true}
	case known.low == koAttackerFirst && known.high == koDefenderFirst:
		return Verdict{Result: Ko}
	case !known.exact():
		return Verdict{Result: Unknown}
	}
	return [...]Verdict{
		dead:            {Result: Dead},
		koAttackerFirst: {Result: Ko, KoFirst: s.Colors[localboard.Attacker]},
		koDefenderFirst: {Result: Ko, KoFirst: s.Colors[localboard.Defender]},
		seki:            {Result: Seki},
		doubleKo:        {Result: Alive, DoubleKo: true},
		twoEyes:         {Result: Alive},
	}[known.low]
}

// guaranteed returns the status that the side to move at the root is sure of.
func (s *regionSolver) guaranteed() status {
	if s.root.Turn == localboard.Defender {
		return s.known.low
	}
	return s.known.high
}

// followUpNodes returns the nodes worth spending on a search after the root's, such as one that
// checks another first move.
func (s *regionSolver) followUpNodes() uint64 { return max(minFollowUpNodes, 2*s.rootNodes) }

const minFollowUpNodes = 20_000
