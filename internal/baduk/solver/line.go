package solver

import (
	"math"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/solver/fight"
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
	out := &Solution{Verdict: s.verdict(s.known), Settled: s.settled, Moves: none, Line: none, Variations: []Variation{}}
	if out.Result == Unknown {
		out.Guess = s.guess()
		return out
	}
	g := s.assured()
	if s.waits = g == dead && s.settled && s.mustWait(s.root); s.waits {
		out.Waits, g = true, koToFind
	}
	right, wrong := s.sortMoves(g)
	for _, c := range right {
		out.Moves = append(out.Moves, s.arena.Point(c.Cell))
	}
	_, hopeful := stake(s.root.Turn, g)
	if hopeful && len(right) == 0 {
		out.Moves = append(out.Moves, baduk.Pass)
	}
	if s.Brief {
		return out
	}
	for _, c := range right[:min(len(right), maxVariations)] {
		out.Variations = append(out.Variations, Variation{s.arena.Point(c.Cell), out.Verdict, true, s.line(c.Next, g)})
	}
	if len(right) > 0 {
		out.Line = append([]baduk.Point{out.Moves[0]}, out.Variations[0].Line...)
	} else {
		out.Line = s.line(s.root, g)
	}
	if s.partial && s.root.Turn == fight.Defender {
		return out // a move that fails here may live elsewhere
	}
	rest := span{dead, g - 1}
	if s.root.Turn == fight.Attacker {
		rest = span{g + 1, twoEyes}
	}
	if !hopeful {
		wrong, _ = s.prover.Choices(s.root)
		rest = span{g, g}
	}
	for i, c := range wrong[:min(len(wrong), maxVariations)] {
		if c.Cell == fight.Pass || i >= minWrong && c.Prior < plausible {
			continue
		}
		if known := s.narrow(c.Next, rest, c.Next.Turn, s.side()); s.verdict(known).Result != Unknown {
			out.Variations = append(out.Variations, Variation{s.arena.Point(c.Cell), s.verdict(known), false, s.line(c.Next, known.low)})
		}
	}
	return out
}

// guess returns the way that an unfinished search was leaning.
func (s *study) guess() *Guess {
	if d := s.doubted; d != nil {
		if level, exists := stake(d.root.Turn, d.assured()); exists {
			return &Guess{Result: d.verdict(d.known).Result, Move: d.arena.Point(d.prove(d.root, level, 0).Move)}
		}
	}
	level := fight.Level(min(s.known.high-1, seki))
	if s.root.Turn == fight.Attacker {
		level = fight.Level(s.known.low)
	} else if s.known.high == twoEyes {
		level = fight.Survive
	}
	choices, odds := s.prover.Choices(s.root.At(level))
	move := s.prove(s.root, level, 0).Move
	if move == fight.Pass && len(choices) > 0 {
		move = choices[0].Cell
	}
	g := s.known.low
	if s.partial || (odds > 0) == (s.root.Turn == fight.Defender) { // so much room is mostly enough
		g = s.known.high
	}
	if s.doubted != nil {
		g = s.doubted.known.low
	}
	return &Guess{Result: s.verdict(span{g, g}).Result, Move: s.arena.Point(move)}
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
		if move == fight.Pass || !s.arena.Play(&from, move, &p) {
			break
		}
		line = append(line, s.arena.Point(move))
	}
	return line
}

// needed returns the move that keeps grade g for the side to move, or Pass if it
// can do without.
func (s *study) needed(p fight.Position, g grade) fight.Cell {
	level, exists := stake(p.Turn, g)
	if !exists || s.wins(p.Turn, passed(p), level, lineNodes) {
		return fight.Pass
	}
	answer := s.prove(p, level, s.side())
	if !answer.Settled || !answer.Wins {
		return fight.Pass
	}
	// The guide's favourite, if it works too, is more often the move that a book shows.
	choices, _ := s.prover.Choices(p.At(level))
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
	level, exists := stake(p.Turn.Other(), g)
	if _, over := s.arena.Won(&p, p.Turn.Other()); over || !exists {
		return fight.Pass
	}
	best, bestScore := fight.Pass, math.Inf(-1)
	choices, _ := s.prover.Choices(p.At(level))
	for _, c := range choices[:min(len(choices), threatsTried)] {
		if c.Cell == fight.Pass || c.Cell == p.Ko || !s.wins(p.Turn, passed(c.Next), level, lineNodes) || !s.secures(p.Turn, c.Next, g, lineNodes) {
			continue
		}
		answer := s.prove(c.Next, level, lineNodes)
		score := math.Log(float64(answer.Nodes+1)) + math.Log(c.Prior)/2
		if answer.Settled && score > bestScore && (anyWillDo || answer.Nodes > obviousNodes) {
			best, bestScore = c.Cell, score
		}
	}
	return best
}
