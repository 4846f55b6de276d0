package game

import (
	"errors"
	"fmt"
	"slices"
)

// State is a game in progress. It is not safe for concurrent use.
type State interface {
	// Setup and Moves together rebuild the state: see [Replay].
	Setup() Setup
	Moves() []Move
	// Position returns the current position in the game's notation.
	Position() string
	ToMove() Side
	// Legal lists the moves that Play accepts.
	Legal() []string
	// Play makes a move for the side to move. After an error nothing has changed.
	Play(move string) error
	// Undo takes back the last move, and reports whether there was one.
	Undo() bool
	// GiveTurn makes side the one to move out of turn, and reports whether it could.
	GiveTurn(side Side) bool
	// WhyIllegal returns the key of the rule that a move breaks, such as "ko", or "".
	WhyIllegal(move string) string
	// Barred lists the empty cells that only the game's history forbids, as by ko.
	Barred() []string
	// Outcome returns nil while the game goes on.
	Outcome() *Outcome
	View() View
	// Overlays lists what the game can draw on its board when asked.
	Overlays() []Overlay
	Clone() State
}

// Side is a player: 0 for black or sente, 1 for white or gote.
type Side int

// The sides, and the lack of one.
const (
	Nobody Side = iota - 1
	Black
	White
)

// Other returns the opponent.
func (s Side) Other() Side { return s ^ 1 }

// Move is a move that has been played.
type Move struct {
	Side Side   `json:"side"`
	Text string `json:"text"`
}

// Alternating returns the moves of a game in which the sides take turns.
func Alternating[M fmt.Stringer](played []M, toMove Side) []Move {
	moves := make([]Move, len(played))
	side := toMove
	for i, m := range slices.Backward(played) {
		side = side.Other()
		moves[i] = Move{Side: side, Text: m.String()}
	}
	return moves
}

// Pass is how the games that have a pass write it.
const Pass = "pass"

// MaxMoves is the longest game that a request or a record may hold.
const MaxMoves = 20_000

// GiveTurn makes side the one to move, if it is already or the game allows it.
func GiveTurn(s State, side Side) error {
	if s.ToMove() == side || s.GiveTurn(side) {
		return nil
	}
	return errors.New("it is the other side's turn")
}

// Outcome is how a game ended.
type Outcome struct {
	Winner Side    `json:"winner"`
	Margin float64 `json:"margin,omitempty"` // in points or stones, if they decide
	Reason string  `json:"reason"`
}

// ByMargin returns the outcome of a game in which Black leads by the given amount.
func ByMargin(lead float64, reason string) *Outcome {
	switch {
	case lead > 0:
		return &Outcome{Winner: Black, Margin: lead, Reason: reason}
	case lead < 0:
		return &Outcome{Winner: White, Margin: -lead, Reason: reason}
	}
	return &Outcome{Winner: Nobody, Reason: reason}
}

// Score writes an outcome with a margin as GTP and SGF do: "B+2.5", or "0".
func (o *Outcome) Score() string {
	if o.Winner == Nobody {
		return "0"
	}
	return fmt.Sprintf("%c+%g", "BW"[o.Winner], o.Margin)
}

// PlayAll plays moves in turn, and says which one failed.
func PlayAll(s State, moves []string) error {
	if len(moves) > MaxMoves {
		return fmt.Errorf("a game can have at most %d moves", MaxMoves)
	}
	for i, move := range moves {
		if err := s.Play(move); err != nil {
			return fmt.Errorf("move %d: %w", i+1, err)
		}
	}
	return nil
}

// Beginning returns a copy of a state with all its moves taken back.
func Beginning(s State) State {
	start := s.Clone()
	for start.Undo() {
	}
	return start
}

// Replay starts a game and plays the moves of a state, whoever made each.
func Replay(g Game, setup Setup, moves []Move) (State, error) {
	s, err := g.Start(setup)
	if err != nil {
		return s, err
	}
	for i, move := range moves {
		err := GiveTurn(s, move.Side)
		if err == nil {
			err = s.Play(move.Text)
		}
		if err != nil {
			return nil, fmt.Errorf("move %d: %w", i+1, err)
		}
	}
	return s, nil
}
