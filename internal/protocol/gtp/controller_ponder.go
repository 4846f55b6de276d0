package gtp

import (
	"context"
	"fmt"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/protocol/transport"
)

// ponderInterval is the time between the lines of an analysis that nobody reads.
const ponderInterval = 10 * time.Second

func (c *Controller) analyzeCommand() string { return c.firstKnown("kata-analyze", "lz-analyze") }

// CanPonder reports whether the engine can be made to think in its opponent's time. GTP has no
// command for that, but an analysis does as well.
func (c *Controller) CanPonder() bool { return c.analyzeCommand() != "" }

// PonderPosition has the engine analyse a position in which its opponent is to move, until ctx ends.
func (c *Controller) PonderPosition(ctx context.Context, s game.State) error {
	graceCtx, release := transport.WithGrace(ctx, stopGrace)
	defer release()
	if err := c.Sync(graceCtx, s); err != nil {
		return err
	}

	side := s.ToMove()
	arguments := c.analyzeArguments(side, game.Limits{Interval: ponderInterval}, nil)
	command := fmt.Sprint(c.analyzeCommand(), " ", colour(side), arguments)
	r := response{stream: func(string) {}}
	stop, grace := c.stopLine(true)
	err := c.process.Send(graceCtx, command)
	if err == nil {
		err = c.process.ReadSearch(ctx, stop, grace, r.take)
	}
	if _, err := r.result(command, err); !Refused(err) {
		return err
	}
	return nil
}
