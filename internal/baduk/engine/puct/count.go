package puct

import (
	"context"
	"slices"
	"time"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/network/position"
	"github.com/kishi/kishi/internal/baduk/scoring"
)

// count is how the game would be scored if it ended now, for the side to move.
type count struct {
	lead float64
	// open has the neutral points that the side could still fill.
	open []position.Move
	// certain says that the search's ownership agrees on every point that is counted.
	certain bool
	// expectedGain is how many points the search expects the side to win from the opponent.
	expectedGain float64
}

func (s *search) countPosition(dead []baduk.Point) count {
	score, err := s.game.Count(dead)
	if err != nil {
		panic(err) // the dead are stones of this board
	}

	c := count{lead: float64(position.Sign(s.side)) * score.Lead(), certain: true}
	board := s.game.Board()
	p := &s.mainWorker().position
	for point := range board.Points() {
		m := p.MoveAt(point)
		owner := score.Territory.At(point)
		if owner == baduk.Empty && !slices.Contains(dead, point) {
			owner = board.At(point)
		}
		if owner == baduk.Empty {
			if p.Safe(m) {
				c.open = append(c.open, m)
			}
			continue
		}

		c.certain = c.certain && s.ownershipFor(owner, point) >= sureOwnership
		if owner != s.side {
			c.expectedGain += max(1+s.ownership(m)-ownershipNoise, 0)
		}
	}
	return c
}

// ownershipFor returns the search's mean ownership of a point, for either colour.
func (s *search) ownershipFor(c baduk.Color, point baduk.Point) float64 {
	ownership := s.ownership(s.mainWorker().position.MoveAt(point))
	if c != s.side {
		return -ownership
	}
	return ownership
}

// deadByOwnership returns the chains whose points the search gives to their opponent.
func (s *search) deadByOwnership() (dead []baduk.Point) {
	if s.setup.Rules.AllAlive {
		return nil
	}
	board := s.game.Board()
	seen := map[baduk.Point]bool{}
	for p := range board.Points() {
		if board.At(p) == baduk.Empty || seen[p] {
			continue
		}
		chain := board.Chain(p)
		var ownership float64
		for _, stone := range chain {
			seen[stone] = true
			ownership += s.ownershipFor(board.At(p), stone)
		}
		if ownership < -deadOwnership*float64(len(chain)) {
			dead = append(dead, chain...)
		}
	}
	return dead
}

// deadByScoring returns the stones that final scoring will call dead, unless the time runs out first.
func (s *search) deadByScoring() ([]baduk.Point, error) {
	w := s.mainWorker()
	ctx := s.ctx
	if s.budget.Limit > 0 {
		var cancel func()
		ctx, cancel = context.WithDeadline(ctx, s.began.Add(s.budget.Limit-w.evaluationTime))
		defer cancel()
	}
	return scoring.DeadStones(ctx, s.game, w.evaluator)
}

// hasTimeForFinalLead reports whether the clock can bear finalLead, which cannot be stopped.
func (s *search) hasTimeForFinalLead() bool {
	longest := max(time.Duration(s.area())*scoringTimePerPoint, scoringEvaluations*s.mainWorker().evaluationTime)
	return s.limits.Clock == nil || time.Since(s.began)+longest < s.budget.Limit
}

// finalLead returns the lead of the side to move as it would be scored after two passes.
// By territory that also charges for defences left unplayed, and leaves out eyes in seki.
func (s *search) finalLead(dead []baduk.Point) float64 {
	score, err := scoring.AfterPasses(s.game, scoring.Next(s.game, s.side), dead)
	if err != nil {
		panic(err) // the dead are stones of this board
	}
	return float64(position.Sign(s.side)) * score.Lead()
}
