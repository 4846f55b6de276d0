package review

import (
	"fmt"

	"github.com/kishi/kishi/internal/game"
)

// Value is the worth of a position, always for Black or sente.
type Value struct {
	// Winrate estimates the chance of winning, from 0 to 1.
	Winrate float64 `json:"winrate"`
	// Score, Lead and Mate are as in [game.Candidate].
	Score *int     `json:"score,omitempty"`
	Lead  *float64 `json:"lead,omitempty"`
	Mate  int      `json:"mate,omitempty"`
}

// ValueOf returns the value of a position in which a side is to move, and a candidate is its best.
func ValueOf(c game.Candidate, toMove game.Side) Value { return evaluationOf(c).forBlack(toMove) }

// scorePerUnit is the score of a pawn in minishogi, or of a stone in Wudao.
const scorePerUnit = 100

// Margin returns Black's lead in points, or else the score in pawns or stones. It returns
// nil for a forced win, and if the engine gives neither.
func (v Value) Margin() *float64 {
	if v.Lead != nil || v.Score == nil || v.Mate != 0 {
		return v.Lead
	}
	return new(float64(*v.Score) / scorePerUnit)
}

// Grade is the quality of a move.
type Grade string

// The grades, from best to worst.
const (
	Best       Grade = "best" // the engine's own choice
	Good       Grade = "good" // another move that loses little or nothing
	Inaccuracy Grade = "inaccuracy"
	Mistake    Grade = "mistake"
	Blunder    Grade = "blunder"
)

// severity is 0 for a move that is no fault, and otherwise from 1 to 3.
func (g Grade) severity() int {
	switch g {
	case Inaccuracy:
		return 1
	case Mistake:
		return 2
	case Blunder:
		return 3
	}
	return 0
}

// Faulty reports whether the grade is that of an inaccuracy or worse.
func (g Grade) Faulty() bool { return g.severity() > 0 }

// Reason says what a faulty move did about a forced end of the game.
type Reason string

// The reasons. A mate is any forced win that the search has seen to its end.
const (
	MissedMate  Reason = "missed-mate"
	AllowedMate Reason = "allowed-mate"
	// ThrewWin is proved on both sides: the game was won before the move, and is not after it.
	ThrewWin Reason = "threw-win"
)

// Describe says what a move with the reason does.
func (r Reason) Describe() string {
	switch r {
	case MissedMate:
		return "misses a forced win"
	case AllowedMate:
		return "allows a forced loss"
	case ThrewWin:
		return "throws away a proved win"
	}
	return ""
}

// Verdict is the judgement of one move.
type Verdict struct {
	Number int       `json:"number"` // from 1
	Side   game.Side `json:"side"`
	Move   string    `json:"move"`
	Grade  Grade     `json:"grade"`
	Reason Reason    `json:"reason,omitempty"`
	// Loss is the chance of winning, from 0 to 1, that the mover gave up. Of a
	// Monte Carlo search's figure, it is the part that chance does not explain.
	Loss float64 `json:"loss"`
	// Points is what the mover gave up in points, if the engine estimates them.
	Points *float64 `json:"points_lost,omitempty"`
	// Before is the value with the best move to come, and After with this one made.
	Before Value `json:"before"`
	After  Value `json:"after"`
	// Best is the engine's move, and Line its variation, which begins with it.
	Best string   `json:"best"`
	Line []string `json:"line"`
	// Reply is the engine's variation after the move that was played.
	Reply []string `json:"reply"`
}

// Valid reports whether a verdict that was stored can be used. One that is damaged is judged again.
func (v Verdict) Valid() bool { return v.Side == game.Black || v.Side == game.White }

// Cost says what a move gave up, as in "4.5 points" or "12%".
func (v Verdict) Cost() string {
	if v.Points == nil {
		return percent(v.Loss)
	}
	return fmt.Sprintf("%.1f points", *v.Points)
}
