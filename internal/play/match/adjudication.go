package match

import (
	"errors"
	"math"

	"github.com/kishi/kishi/internal/game"
)

// ResignRule is two-sided resign adjudication, as in cutechess. It ends a game once both
// engines have held for MoveCount moves each that the same side is lost: behind by Score,
// or with at most the chance Winrate.
type ResignRule struct {
	MoveCount float64 `json:"movecount"`
	Score     float64 `json:"score,omitempty"`
	Winrate   float64 `json:"winrate,omitempty"`
}

// Check refuses a rule that makes no sense.
func (r ResignRule) Check() error {
	inRange := r.MoveCount >= 1 && r.Score >= 0 && r.Winrate >= 0 && r.Winrate < 0.5
	if !inRange || r.Score+r.Winrate == 0 {
		return errors.New("want a movecount of 1 or more, and a score above 0 or a winrate below 0.5")
	}
	return nil
}

// DrawRule is draw adjudication, as in cutechess. It ends a game, once each side has made
// MoveNumber moves, when both engines have held for MoveCount moves each that the score is
// within Score of even.
type DrawRule struct {
	MoveNumber float64 `json:"movenumber"`
	MoveCount  float64 `json:"movecount"`
	Score      float64 `json:"score"`
}

// Check refuses a rule that makes no sense.
func (r DrawRule) Check() error {
	if !(r.MoveNumber >= 0 && r.MoveCount >= 1 && r.Score >= 0) {
		return errors.New("want a movecount of 1 or more, and nothing below 0")
	}
	return nil
}

// adjudicator follows the engines' evaluations through a game. A move that comes
// with no value resets its counts.
type adjudicator struct {
	resign *ResignRule
	draw   *DrawRule

	winner      game.Side
	resignPlies int // in a row for which the resign rule has named winner
	drawPlies   int // in a row with a score near even
}

// after takes the mover's value of the move just played, and returns the
// outcome if that ends the game.
func (a *adjudicator) after(mover game.Side, c game.Candidate, plies int) *game.Outcome {
	if a.resign != nil && a.resigns(mover, c) {
		return &game.Outcome{Winner: a.winner, Reason: adjudication}
	}
	if a.draw != nil && a.draws(c, plies) {
		return &game.Outcome{Winner: game.Nobody, Reason: adjudication}
	}
	return nil
}

// resigns counts a move, and reports whether the resign rule is now met.
func (a *adjudicator) resigns(mover game.Side, c game.Candidate) bool {
	winner := a.resign.winner(mover, c)
	if winner != a.winner {
		a.winner = winner
		a.resignPlies = 0
	}
	a.resignPlies++
	return winner != game.Nobody && float64(a.resignPlies) >= 2*a.resign.MoveCount
}

// draws counts a move, and reports whether the draw rule is now met.
func (a *adjudicator) draws(c game.Candidate, plies int) bool {
	a.drawPlies++
	if c.Score == nil || math.Abs(float64(*c.Score)) > a.draw.Score {
		a.drawPlies = 0
	}
	return float64(a.drawPlies) >= 2*a.draw.MoveCount && float64(plies) >= 2*a.draw.MoveNumber
}

func (r ResignRule) winner(mover game.Side, c game.Candidate) game.Side {
	byScore := r.Score > 0 && c.Score != nil && math.Abs(float64(*c.Score)) >= r.Score
	byWinrate := r.Winrate > 0 && min(c.Winrate, 1-c.Winrate) <= r.Winrate
	switch {
	case !byScore && !byWinrate:
		return game.Nobody
	case c.Winrate > 0.5:
		return mover
	}
	return mover.Other()
}
