package usi

import (
	"context"
	"fmt"

	"github.com/kishi/kishi/internal/game"
)

// PonderReply is a Move in a position that the opponent is expected to bring about. Its time begins
// to count when hit ends, which sends ponderhit. If ctx ends first the engine is stopped.
func (c *Controller) PonderReply(ctx, hit context.Context, s game.State, limits game.Limits) (game.Analysis, error) {
	r, err := c.beginSearch(ctx, "go ponder", s, limits, nil)
	if err != nil {
		return game.Analysis{}, err
	}

	// The engine's lines are read all the while, or it would stall on a full pipe.
	waiting, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(hit, cancel)()
	err = c.process.ReadUntil(waiting, r.take)
	switch {
	case err == nil: // it has answered without waiting to be asked
		return r.result()
	case waiting.Err() == nil:
		return game.Analysis{}, fmt.Errorf("pondering: %w", err)
	case hit.Err() != nil:
		if err := c.process.Send(context.WithoutCancel(ctx), "ponderhit"); err != nil {
			return game.Analysis{}, err
		}
	}
	return c.finishSearch(ctx, r)
}
