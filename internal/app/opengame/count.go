package opengame

import (
	"context"
	"errors"
	"slices"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
)

var errNoDeadStones = errors.New("this game has no dead stones")

// Count scores a node as it stands. If no dead stones are given they are those that the
// players agreed on, or else the engine's choice. The chain on cell, if there is one,
// changes its state.
func (og *Game) Count(ctx context.Context, node int, dead []string, cell string) (Position, error) {
	g, s, err := og.StateAt(node)
	if err != nil {
		return Position{}, err
	}
	scorer, countable := s.(game.TerritoryScorer)
	if !countable {
		return Position{}, withDetail("error.other", errNoDeadStones)
	}

	if dead == nil {
		og.mu.Lock()
		dead, _ = og.agreedDead(node, s)
		og.mu.Unlock()
	}
	if dead == nil {
		dead, err = og.manager.engines.DeadStones(ctx, g, s)
		if err != nil {
			return Position{}, err
		}
	}
	dead, err = toggleChain(s, dead, cell)
	if err != nil {
		return Position{}, err
	}

	if err := scorer.MarkDead(dead); err != nil {
		return Position{}, err
	}
	p := Describe(s, nil)
	p.Outcome = scorer.Count()
	return p, nil
}

// toggleChain returns the dead stones with the chain on a cell added or taken out.
func toggleChain(s game.State, dead []string, name string) ([]string, error) {
	scorer, ok := s.(game.TerritoryScorer)
	if !ok {
		return nil, withDetail("error.other", errNoDeadStones)
	}
	if err := scorer.MarkDead(dead); err != nil {
		return nil, withDetail("error.other", err)
	}
	cells := s.View().Cells
	i := slices.IndexFunc(cells, func(c game.Cell) bool { return c.Name == name && c.Side != game.Nobody })
	if i < 0 {
		return dead, nil
	}
	if !cells[i].Dead {
		return append(slices.Clone(dead), name), nil
	}
	var others []string
	for _, c := range cells {
		if c.Dead && c.Chain != cells[i].Chain {
			others = append(others, c.Name)
		}
	}
	return others, nil
}

// agreedDead returns the dead stones, if a game played here was counted at a node, whose state is s.
func (og *Game) agreedDead(node int, s game.State) (dead []string, counted bool) {
	p := og.play
	if p == nil || node != p.Head || p.Outcome == nil {
		return nil, false
	}
	_, countable := s.(game.TerritoryScorer)
	if !countable || p.Outcome.Reason == record.Resignation || s.Outcome() == nil {
		return nil, false
	}
	return append([]string{}, p.Dead...), true
}

// proposeDeadStones marks the dead stones. Between engines there is nobody to dispute them.
func (og *Game) proposeDeadStones(ctx context.Context, g game.Game, s game.State) {
	dead, err := og.manager.engines.DeadStones(ctx, g, s)
	og.commitBackground(ctx, func() error {
		err = errors.Join(err, og.markDead(s, dead))
		if err == nil && og.play.onlyEngines() {
			og.end(og.play.Outcome)
		}
		return err
	})
}

func (og *Game) markDead(s game.State, dead []string) error {
	scorer, ok := s.(game.TerritoryScorer)
	if !ok {
		return errNoDeadStones
	}
	err := scorer.MarkDead(dead)
	og.play.Dead = dead
	og.play.Outcome = scorer.Count()
	return err
}
