package game

import (
	"errors"
	"fmt"
)

// GTPGame is a Game whose outside engines speak the Go Text Protocol.
type GTPGame interface {
	GTPStart(Setup) (GTPStart, error)
}

// GTPStart is the beginning of a game in the terms that GTP has.
type GTPStart struct {
	Width, Height int
	Rules, Komi   string // empty in a game without them
	// Described is the rules in KataGo's compact form.
	Described string
	// Position is the board, unless that is empty.
	Position string
	// Stones give the same board when played one by one, if any do. Handicap says
	// that they are a handicap.
	Stones   [2][]string
	Handicap bool
}

// ErrIllegalMove says that an outside engine chose a move which the rules forbid.
var ErrIllegalMove = errors.New("illegal move")

// LegalLine returns a line of an outside engine's moves in the game's own
// spelling, cut before the first that is not legal. The error is an
// [ErrIllegalMove] if that is the first of all.
func LegalLine(s State, line []string) ([]string, error) {
	s = s.Clone()
	played := 0
	for _, move := range line {
		if err := s.Play(move); err != nil && played == 0 {
			return nil, fmt.Errorf("%w %.20q: %w", ErrIllegalMove, move, err)
		} else if err != nil {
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

// Checked returns an outside engine's analysis as [Engine] promises it: with only
// legal lines, and with Best first among the candidates. Without a Best it takes
// the first candidate, or for a resignation any move.
func (a Analysis) Checked(s State) (Analysis, error) {
	var candidates []Candidate
	for _, c := range a.Candidates {
		if len(c.PV) == 0 {
			c.PV = []string{c.Move}
		}
		if line, err := LegalLine(s, c.PV); err == nil {
			c.Move, c.PV = line[0], line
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
	a.Best, a.Candidates = line[0], []Candidate{{Move: line[0], Winrate: 0.5, PV: line}}
	for _, c := range candidates {
		if c.Move == a.Best {
			a.Candidates[0] = c
		} else {
			a.Candidates = append(a.Candidates, c)
		}
	}
	return a, nil
}

// Valued reports whether the engine gave the move a value. An outside engine may
// only name its move, and Winrate is then one half.
func (c Candidate) Valued() bool { return c.Visits > 0 || c.Score != nil || c.Winrate != 0.5 }
