package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/player"
	"github.com/kishi/kishi/internal/protocol/transport"
	"github.com/kishi/kishi/internal/system/job"
)

const (
	// An engine has hung after longWait, or after shortWait if it was told how long
	// to take or is hopeless.
	longWait  = time.Minute
	shortWait = 10 * time.Second
	// mostFailedStarts is how many games in a row an engine may forfeit by not
	// starting. Beyond that the results would say nothing of its play.
	mostFailedStarts = 20
)

// health is what a match has seen of an engine, at any table.
type health struct {
	moved, hung  atomic.Bool
	failedStarts atomic.Int64 // in a row
	builds       builds
}

// hopeless reports whether the engine has hung and has never made a move.
func (h *health) hopeless() bool { return h.hung.Load() && !h.moved.Load() }

// brokeDown tells the faults that forfeit a game from a mistake in the command,
// such as a missing program, another protocol or an unknown option.
func brokeDown(err error) bool {
	return errors.Is(err, transport.ErrEnded) || errors.Is(err, transport.ErrSilent) || errors.Is(err, transport.ErrFlood)
}

// tryEngines starts each engine, and warns of what will not be as the user may think.
func (r *runner) tryEngines(ctx context.Context) error {
	first, err := r.Openings.state(ctx, 0)
	if err != nil {
		return err
	}
	if r.Referee != nil {
		if _, counted := first.(game.TerritoryScorer); !counted {
			return fmt.Errorf("%s has no dead stones for a referee to judge", r.Game.Info().Title)
		}
		if err := r.try(ctx, refereeSeat, first); err != nil {
			return err
		}
	}
	var failures []error
	for i := range r.Engines {
		if err := r.checkBuild(i); err != nil {
			return err
		}
		switch err := r.try(ctx, i, first); {
		case err == nil:
			r.warnOfLimits(i)
		// What has played before and fails now has lost its files, not its strength.
		case !brokeDown(err) || r.health[i].moved.Load():
			return err
		default:
			failures = append(failures, err)
			r.health[i].hung.Store(errors.Is(err, transport.ErrSilent))
		}
	}
	if len(failures) == len(r.Engines) {
		return failures[0]
	}
	for _, err := range failures {
		r.warn("%v; it forfeits each game for which it fails again", err)
	}
	if n := len(r.Openings.List); n > 0 && 2*n < r.Games {
		r.warn("%d openings are too few for %d games, so they will be used again", n, r.Games)
	}
	return nil
}

func (r *runner) try(ctx context.Context, engine int, s game.State) error {
	defer time.AfterFunc(shortWait, func() {
		r.warn("still waiting for %s to start; see --timeout", r.spec(engine).Name)
	}).Stop()
	err := r.seat(0, engine)[0].Ready(ctx, s)
	if ctx.Err() != nil {
		return job.ErrInterrupted
	}
	return err
}

func (r *runner) warnOfLimits(engine int) {
	spec, limits := r.Engines[engine], r.limits(engine)
	if _, unheeded := r.seat(0, engine)[0].Describe(limits); len(unheeded) > 0 {
		r.warn("%s cannot be told %s; its own flags must see to that", spec.Name, strings.Join(unheeded, " or "))
	}
	if limits.Bounded() || spec.SelfLimited() {
		return
	}
	pace := "its own flags decide its time"
	if told := r.told(spec, limits); told.Bounded() {
		pace = fmt.Sprint("it takes ", told.Time, " a move")
	}
	r.warn("%s is given no limit, so %s; see --tc, --time and --nodes", spec.Name, pace)
}

// told returns the limits that an engine gets. Only a GTP program can do without any.
func (r *runner) told(spec player.Spec, limits game.Limits) game.Limits {
	if _, gtp := r.Game.(game.GTPGame); gtp && spec.Command != nil {
		return limits
	}
	return limits.OrDefault()
}

// begin gets both engines ready, and returns an outcome if one forfeits instead.
// An error ends the match, which can be resumed.
func (b *bout) begin(ctx context.Context) (*game.Outcome, error) {
	for i, s := range b.sides {
		switch err := b.ready(ctx, s); {
		case err == nil:
			s.health.failedStarts.Store(0)
		case errors.Is(err, player.ErrStart) && !brokeDown(err):
			return nil, err
		case brokeDown(err) && s.health.failedStarts.Add(1) > mostFailedStarts:
			return nil, fmt.Errorf("giving up after %d games in a row: %w", mostFailedStarts, err)
		default:
			return b.forfeit(game.Side(i), err), nil
		}
		if name, _ := s.Describe(s.limits); name != "" {
			b.sides[i].identity = name
		}
	}
	return nil, nil
}

// ready gives a second try to a program that has failed since its last game.
func (b *bout) ready(ctx context.Context, s side) error {
	if s.health.hopeless() && cmp.Or(s.spec.Patience, b.Timeout) == 0 {
		var cancel context.CancelFunc
		ctx, cancel = transport.Within(ctx, shortWait)
		defer cancel()
	}
	old := s.Running()
	err := s.Ready(ctx, b.state)
	if err != nil && old && ctx.Err() == nil {
		err = s.Ready(ctx, b.state)
	}
	if err != nil && err == context.Cause(ctx) {
		return fmt.Errorf("%s %w: %w", s.spec.Name, player.ErrStart, err)
	}
	return err
}

// timeout returns how long an outside engine may take for a move when no clock is running.
func (b *bout) timeout(s side) time.Duration {
	limits := b.told(s.spec, s.limits)
	allowed, usual := limits.Time, shortWait
	if limits.Clock != nil {
		allowed = limits.Clock.Left()
	} else if allowed == 0 && !s.health.hopeless() {
		usual = longWait
	}
	return allowed + cmp.Or(b.Timeout, usual)
}
