package solver

import (
	"math"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/solver/fight"
	"github.com/kishi/kishi/internal/baduk/solver/frame"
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
	// threatsTried is how many of the losing side's moves are considered at each turn.
	threatsTried = 8
)

// solution reports a study of the root.
func (s *study) solution() *Solution {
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
	g := s.assured()
	s.waits = g == dead && s.settled && s.mustWait(s.root)
	if s.waits {
		out.Waits = true
		g = koToFind
	}

	right, wrong := s.sortMoves(g)
	for _, c := range right {
		out.Moves = append(out.Moves, s.Point(c.Cell))
	}
	_, hopeful := levelFor(s.root.Turn, g)
	if hopeful && len(right) == 0 {
		out.Moves = append(out.Moves, baduk.Pass)
	}
	if s.Brief {
		return out
	}

	for _, c := range right[:min(len(right), maxVariations)] {
		out.Variations = append(out.Variations, Variation{s.Point(c.Cell), out.Verdict, true, s.line(c.Next, g)})
	}
	if len(right) > 0 {
		out.Line = append([]baduk.Point{out.Moves[0]}, out.Variations[0].Line...)
	} else {
		out.Line = s.line(s.root, g)
	}
	if s.LifeOnly && s.root.Turn == fight.Defender {
		return out // a move that fails here may live elsewhere
	}
	if !hopeful {
		wrong = s.choices(s.root)
	}

	for i, c := range wrong[:min(len(wrong), maxVariations)] {
		if c.Cell == fight.Pass || i >= minWrong && c.Prior < plausible {
			continue
		}
		if known := s.refute(c.Next, g); s.verdict(known).Result != Unknown {
			line := s.line(c.Next, known.low)
			out.Variations = append(out.Variations, Variation{s.Point(c.Cell), s.verdict(known), false, line})
		} else if plain := s.escape(c.Next, s.sideNodes()); plain != nil {
			line := plain.line(c.Next, twoEyes)
			out.Variations = append(out.Variations, Variation{s.Point(c.Cell), escapes, false, line})
		}
	}
	return out
}

// refute grades the position after a first move that does not get grade g, or that gets
// it only because g is the worst. It knows nothing if the refutation turns on the rim.
func (s *study) refute(next fight.Position, g grade) gradeBounds {
	level, exists := levelFor(s.root.Turn, g)
	if !exists {
		return gradeBounds{g, g}
	}
	known := gradeBounds{dead, twoEyes}
	if !s.wins(next.Turn, next, level, s.sideNodes()) {
		return known
	}
	if s.root.Turn == fight.Attacker {
		known.low = g + 1
	} else {
		known.high = g - 1
	}
	known, _ = s.narrow(next, known, s.sideNodes())
	return known
}

var escapes = Verdict{Result: Alive, Escapes: true}

// escape returns a study that believes the exits, if the defender is to move in p and
// lives only by them.
func (s *study) escape(p fight.Position, nodes uint64) *study {
	if p.Turn != fight.Defender || s.Strict[fight.Defender] == s.Arena || !s.fails(p.Turn, p.At(fight.TwoEyes), nodes) {
		return nil
	}
	plain := s.open(frame.AsGiven(s.Arena), p, s.MemoryMB/minorDivisor)
	if !plain.wins(fight.Defender, p, fight.TwoEyes, nodes) {
		return nil
	}
	plain.known = gradeBounds{twoEyes, twoEyes}
	return plain
}

// guess returns the study's opinion, which need not be proved. Where the result turns
// on the rim, it is that the target gets away; but in a diagram, that the side to move succeeds.
func (s *study) guess(diagram bool) *Guess {
	us, g := s.root.Turn, s.known.low
	level := fight.Level(min(s.known.low, seki))
	if us == fight.Defender {
		level = fight.Level(max(min(s.known.high, seki), koToFind) - 1)
	}
	choices, odds := s.provers[us].Choices(s.root.At(level))
	move := s.prove(us, s.root.At(level), 0).Move
	lives := (odds > 0) == (us == fight.Defender)
	if s.atRim {
		lives = !s.LifeOnly && (us == fight.Defender || !diagram)
		if hope := s.prove(us.Other(), s.root.At(level), 0); hope.Solved && hope.Wins {
			move = hope.Move
		}
	}
	if lives || s.Roomy { // so much room is mostly enough
		g = s.known.high
	}
	if move == fight.Pass && len(choices) > 0 {
		move = choices[0].Cell
	}
	return &Guess{Result: s.verdict(gradeBounds{g, g}).Result, Move: s.Point(move)}
}

// line returns best play from a position of grade g. It ends when a ko is taken that
// decides the matter, or when the side to move has nothing to defend or to threaten.
func (s *study) line(p fight.Position, g grade) []baduk.Point {
	line := []baduk.Point{}
	for len(line) < maxLine && (p.Ko == fight.Pass || g != koToFind && g != koInHand) {
		move := s.needed(p, g)
		if move == fight.Pass {
			move = s.threat(p, g, len(line) < 2)
		}
		from := p.At(fight.NoThreats)
		if move == fight.Pass || !s.Play(&from, move, &p) {
			break
		}
		line = append(line, s.Point(move))
	}
	return line
}

// needed returns the move that keeps grade g for the side to move, or Pass if it
// can do without.
func (s *study) needed(p fight.Position, g grade) fight.Cell {
	level, exists := levelFor(p.Turn, g)
	if !exists || s.wins(p.Turn, afterPass(p), level, lineNodes) {
		return fight.Pass
	}
	answer := s.prove(p.Turn, p.At(level), s.sideNodes())
	if !answer.Solved || !answer.Wins {
		return fight.Pass
	}
	// The guide's favourite, if it works too, is more often the move that a book shows.
	choices := s.choices(p.At(level))
	for _, c := range choices[:min(len(choices), 2)] {
		if c.Cell == answer.Move || c.Cell != fight.Pass && c.Cell != p.Ko && s.wins(p.Turn, c.Next, level, lineNodes) {
			return c.Cell
		}
	}
	return answer.Move
}

// threat returns the most testing move that must be answered and loses nothing, or
// Pass. Unless any will do, one whose answer is obvious is left out.
func (s *study) threat(p fight.Position, g grade, anyWillDo bool) fight.Cell {
	level, exists := levelFor(p.Turn.Other(), g)
	if _, over := s.Won(&p, p.Turn.Other()); over || !exists {
		return fight.Pass
	}
	best := fight.Pass
	bestScore := math.Inf(-1)
	choices := s.choices(p.At(level))
	for _, c := range choices[:min(len(choices), threatsTried)] {
		if c.Cell == fight.Pass || c.Cell == p.Ko {
			continue
		}
		mustAnswer := s.fails(c.Next.Turn, afterPass(c.Next).At(level), lineNodes)
		if !mustAnswer || !s.secures(p.Turn, c.Next, g, lineNodes) {
			continue
		}
		answer := s.prove(c.Next.Turn, c.Next.At(level), lineNodes)
		score := math.Log(float64(answer.Nodes+1)) + math.Log(c.Prior)/2
		if answer.Solved && score > bestScore && (anyWillDo || answer.Nodes > obviousNodes) {
			best = c.Cell
			bestScore = score
		}
	}
	return best
}
