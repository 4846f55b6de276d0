package solver

import (
	"math"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/solver/localboard"
	"github.com/kishi/kishi/internal/baduk/solver/region"
)

const (
	maxLine       = 21
	maxVariations = 8 // of right moves, and of wrong ones
	// A wrong move is plausible if it is among the guide's first few, or has this prior.
	minWrong, plausible = 3, 0.01
	// lineNodes is spent on each question that only makes a line read better.
	lineNodes = 3000
	// obviousNodes is the size of a proof that a reader needs no help with.
	obviousNodes = 3
	// forcingMovesTried is how many of the losing side's moves are considered at each turn.
	forcingMovesTried = 8
)

// solution reports what is proved of the root, with its moves and lines.
func (s *regionSolver) solution() *Solution {
	none := []baduk.Point{}
	out := &Solution{
		Verdict:    s.verdict(s.known),
		Settled:    s.settled,
		Moves:      none,
		Line:       none,
		Variations: []Variation{},
	}

	if out.Result == Unknown {
		return out
	}
	out.Basis = s.basis(out.Verdict)
	st := s.guaranteed()
	s.waits = st == dead && s.settled && s.mustWait(s.root)
	if s.waits {
		out.Waits = true
		st = koAttackerFirst
	}

	right, wrong := s.sortMoves(st)
	for _, c := range right {
		out.Moves = append(out.Moves, s.Point(c.Cell))
	}
	_, canSucceed := objectiveFor(s.root.Turn, st)
	if canSucceed && len(right) == 0 {
		out.Moves = append(out.Moves, baduk.Pass)
	}
	if s.Brief {
		return out
	}
	out.TenThousandYearKo = s.isTenThousandYearKo()

	for _, c := range right[:min(len(right), maxVariations)] {
		out.Variations = append(out.Variations, Variation{s.Point(c.Cell), out.Verdict, true, s.line(c.Next, st)})
	}
	if len(right) > 0 {
		out.Line = append([]baduk.Point{out.Moves[0]}, out.Variations[0].Line...)
	} else {
		out.Line = s.line(s.root, st)
	}
	if s.KillUnprovable && s.root.Turn == localboard.Defender {
		return out // a move that fails here may live elsewhere
	}
	if !canSucceed {
		wrong = s.choices(s.root)
	}

	for i, c := range wrong[:min(len(wrong), maxVariations)] {
		if c.Cell == localboard.Pass || i >= minWrong && c.Prior < plausible {
			continue
		}
		if known := s.refute(c.Next, st); s.verdict(known).Result != Unknown {
			line := s.line(c.Next, known.low)
			out.Variations = append(out.Variations, Variation{s.Point(c.Cell), s.verdict(known), false, line})
		} else if withExits := s.escape(c.Next, s.followUpNodes()); withExits != nil {
			line := withExits.line(c.Next, twoEyes)
			out.Variations = append(out.Variations, Variation{s.Point(c.Cell), escapes, false, line})
		}
	}
	return out
}

// refute bounds the status of the position after a first move that does not get status st, or that gets
// it only because st is the worst. It knows nothing if the refutation turns on the boundary.
func (s *regionSolver) refute(next localboard.Position, st status) statusBounds {
	objective, exists := objectiveFor(s.root.Turn, st)
	if !exists {
		return statusBounds{st, st}
	}
	known := statusBounds{dead, twoEyes}
	if !s.achieves(next.Turn, next, objective, s.followUpNodes()) {
		return known
	}
	if s.root.Turn == localboard.Attacker {
		known.low = st + 1
	} else {
		known.high = st - 1
	}
	known, _ = s.narrow(next, known, s.followUpNodes())
	return known
}

var escapes = Verdict{Result: Alive, Escapes: true}

// escape returns a solver for which an exit is an escape, if the defender is to move in p and
// lives only by them.
func (s *regionSolver) escape(p localboard.Position, nodes uint64) *regionSolver {
	exitsCount := s.WorstCase[localboard.Defender] == s.Board
	if p.Turn != localboard.Defender || exitsCount || !s.loses(p.Turn, p.At(localboard.TwoEyes), nodes) {
		return nil
	}
	withExits := s.newSolver(region.AsGiven(s.Board), p)
	if !withExits.achieves(localboard.Defender, p, localboard.TwoEyes, nodes) {
		return nil
	}
	withExits.known = statusBounds{twoEyes, twoEyes}
	return withExits
}

// guess returns the likeliest result, which need not be proved. Where the result turns
// on the boundary, it is that the target gets away; but in a diagram, that the side to move succeeds.
func (s *regionSolver) guess(diagram bool) *Guess {
	us, st := s.root.Turn, s.known.low
	objective := localboard.Objective(min(s.known.low, seki))
	if us == localboard.Defender {
		objective = localboard.Objective(max(min(s.known.high, seki), koAttackerFirst) - 1)
	}
	choices, odds := s.provers[us].Choices(s.root.At(objective))
	move := s.prove(us, s.root.At(objective), 0).Move
	lives := (odds > 0) == (us == localboard.Defender)
	if s.boundaryDecides {
		lives = !s.KillUnprovable && (us == localboard.Defender || !diagram)
		if hope := s.prove(us.Other(), s.root.At(objective), 0); hope.Solved && hope.Wins {
			move = hope.Move
		}
	}
	if lives || s.OmitsEyeSpace { // so much room is mostly enough
		st = s.known.high
	}
	if move == localboard.Pass && len(choices) > 0 {
		move = choices[0].Cell
	}
	return &Guess{Result: s.verdict(statusBounds{st, st}).Result, Move: s.Point(move)}
}

// line returns best play from a position of status st. It ends when a ko is taken that
// decides the matter, or when the side to move has nothing to defend or to threaten.
func (s *regionSolver) line(p localboard.Position, st status) []baduk.Point {
	line := []baduk.Point{}
	for len(line) < maxLine && (p.Ko == localboard.Pass || st != koAttackerFirst && st != koDefenderFirst) {
		move := s.requiredMove(p, st)
		if move == localboard.Pass {
			move = s.forcingMove(p, st, len(line) < 2)
		}
		from := p.At(localboard.NoThreats)
		if move == localboard.Pass || !s.Play(&from, move, &p) {
			break
		}
		line = append(line, s.Point(move))
	}
	return line
}

// requiredMove returns the move that keeps status st for the side to move, or Pass if it
// can do without.
func (s *regionSolver) requiredMove(p localboard.Position, st status) localboard.Cell {
	objective, exists := objectiveFor(p.Turn, st)
	if !exists || s.achieves(p.Turn, afterPass(p), objective, lineNodes) {
		return localboard.Pass
	}
	answer := s.prove(p.Turn, p.At(objective), s.followUpNodes())
	if !answer.Solved || !answer.Wins {
		return localboard.Pass
	}
	// The guide's favourite, if it works too, is more often the move that a book shows.
	choices := s.choices(p.At(objective))
	for _, c := range choices[:min(len(choices), 2)] {
		ordinary := c.Cell != localboard.Pass && c.Cell != p.Ko
		if c.Cell == answer.Move || ordinary && s.achieves(p.Turn, c.Next, objective, lineNodes) {
			return c.Cell
		}
	}
	return answer.Move
}

// forcingMove returns the most testing move that must be answered and loses nothing, or
// Pass. Unless any will do, one whose answer is obvious is left out.
func (s *regionSolver) forcingMove(p localboard.Position, st status, anyWillDo bool) localboard.Cell {
	objective, exists := objectiveFor(p.Turn.Other(), st)
	if _, over := s.Won(&p, p.Turn.Other()); over || !exists {
		return localboard.Pass
	}
	best := localboard.Pass
	bestScore := math.Inf(-1)
	choices := s.choices(p.At(objective))
	for _, c := range choices[:min(len(choices), forcingMovesTried)] {
		if c.Cell == localboard.Pass || c.Cell == p.Ko {
			continue
		}
		mustAnswer := s.loses(c.Next.Turn, afterPass(c.Next).At(objective), lineNodes)
		if !mustAnswer || !s.secures(p.Turn, c.Next, st, lineNodes) {
			continue
		}
		answer := s.prove(c.Next.Turn, c.Next.At(objective), lineNodes)
		score := math.Log(float64(answer.Nodes+1)) + math.Log(c.Prior)/2
		if answer.Solved && score > bestScore && (anyWillDo || answer.Nodes > obviousNodes) {
			best = c.Cell
			bestScore = score
		}
	}
	return best
}
