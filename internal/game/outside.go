package game

import (
	"errors"
	"fmt"
)

// ErrIllegalMove says that an outside engine chose a move which the rules forbid.
var ErrIllegalMove = errors.New("illegal move")

// LegalLine returns a line of an outside engine's moves in the game's own
// spelling, cut before the first that is not legal. The error is an
// [ErrIllegalMove] if that is the first of all.
func LegalLine(s State, line []string) ([]string, error) {
	s = s.Clone()
	played := 0
	for _, move := range line {
		err := s.Play(move)
		if err != nil && played == 0 {
			return nil, fmt.Errorf("%w %.20q: %w", ErrIllegalMove, move, err)
		}
		if err != nil {
			break
		}
		played++
	}

	moves := s.Moves()
	legal := make([]string, played)
	for i, move := range moves[len(moves)-played:] {
		legal[i] = move.Text
	}
	return legal, nil
}

// Validated returns an outside engine's analysis as [Engine] promises it: with only
// legal lines, and with Best first among the candidates. Without a Best it takes
// the first candidate, or for a resignation any move.
func (a Analysis) Validated(s State) (Analysis, error) {
	var candidates []Candidate
	for _, c := range a.Candidates {
		if len(c.PV) == 0 {
			c.PV = []string{c.Move}
		}
		if line, err := LegalLine(s, c.PV); err == nil {
			c.Move = line[0]
			c.PV = line
			candidates = append(candidates, c)
		}
	}

	switch {
	case a.Best != "":
	case len(candidates) > 0:
		a.Best = candidates[0].Move
	case a.Resign:
		a.Best = s.Legal()[0]
	default:
		return a, errors.New("the engine named no legal move")
	}
	line, err := LegalLine(s, []string{a.Best})
	if err != nil {
		return a, err
	}

	a.Best = line[0]
	a.Candidates = []Candidate{{Move: line[0], Winrate: 0.5, PV: line}}
	for _, c := range candidates {
		if c.Move == a.Best {
			a.Candidates[0] = c
		} else {
			a.Candidates = append(a.Candidates, c)
		}
	}
	return a, nil
}

// HasValue reports whether the engine gave the move a value. An outside engine may
// only name its move, and Winrate is then one half.
func (c Candidate) HasValue() bool { return c.Visits > 0 || c.Score != nil || c.Winrate != 0.5 }
