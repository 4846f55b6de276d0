package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/player"
	"github.com/kishi/kishi/internal/protocol/transport"
	"github.com/kishi/kishi/internal/system/job"
)

const (
	// An engine has hung after longTimeout, or after shortTimeout if it was told how long
	// to take or is unresponsive.
	longTimeout  = time.Minute
	shortTimeout = 10 * time.Second
	// maxFailedStarts is how many games in a row an engine may forfeit by not
	// starting. Beyond that the results would say nothing of its play.
	maxFailedStarts = 20
)

// health is what a match has seen of an engine, in any worker.
type health struct {
	moved, hung  atomic.Bool
	failedStarts atomic.Int64 // in a row
	builds       builds
}

// unresponsive reports whether the engine has hung and has never made a move.
func (h *health) unresponsive() bool { return h.hung.Load() && !h.moved.Load() }

// isEngineFault tells the faults that forfeit a game from a mistake in the command,
// such as a missing program, another protocol or an unknown option.
func isEngineFault(err error) bool {
	return errors.Is(err, transport.ErrExited) ||
		errors.Is(err, transport.ErrTimeout) ||
		errors.Is(err, transport.ErrFlood)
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
		if err := r.try(ctx, refereeIndex, first); err != nil {
			return err
		}
	}

	var failures []error
	for i := range r.Engines {
		if err := r.checkBuild(i); err != nil {
			return err
		}
		err := r.try(ctx, i, first)
		switch {
		case err == nil:
			r.warnOfLimits(i)
			r.warnOfPondering(i)
		// What has played before and fails now has lost its files, not its strength.
		case !isEngineFault(err) || r.health[i].moved.Load():
			return err
		default:
			failures = append(failures, err)
			r.health[i].hung.Store(errors.Is(err, transport.ErrTimeout))
		}
	}
	if len(failures) == len(r.Engines) {
		return failures[0]
	}
	for _, err := range failures {
		r.warn("%v; it forfeits each game for which it fails again", err)
	}
	r.warnOfCores()
	if n := len(r.Openings.List); n > 0 && 2*n < r.Games {
		r.warn("%d openings are too few for %d games, so they will be used again", n, r.Games)
	}
	return nil
}

func (r *runner) try(ctx context.Context, engine int, s game.State) error {
	reminder := time.AfterFunc(shortTimeout, func() {
		r.warn("still waiting for %s to start; see --timeout", r.spec(engine).Name)
	})
	defer reminder.Stop()
	err := r.playersFor(0, engine)[0].Ready(ctx, s)
	if ctx.Err() != nil {
		return job.ErrInterrupted
	}
	return err
}

func (r *runner) warnOfLimits(engine int) {
	spec := r.Engines[engine]
	limits := r.limits(engine)
	if _, unsupported := r.playersFor(0, engine)[0].Describe(limits); len(unsupported) > 0 {
		r.warn("%s cannot be told %s; its own flags must see to that", spec.Name, strings.Join(unsupported, " or "))
	}
	if limits.Bounded() || spec.SelfLimited() {
		return
	}
	pace := "its own flags decide its time"
	if effective := r.effectiveLimits(spec, limits); effective.Bounded() {
		pace = fmt.Sprint("it takes ", effective.Time, " a move")
	}
	r.warn("%s is given no limit, so %s; see --tc, --time and --nodes", spec.Name, pace)
}

func (r *runner) warnOfPondering(engine int) {
	spec := r.Engines[engine]
	switch {
	case spec.Ponder != "on" || spec.SelfLimited():
	case !r.ponders(engine):
		r.warn("%s ponders only under --tc or --time", spec.Name)
	case !r.playersFor(0, engine)[0].CanPonder():
		r.warn("%s cannot be told to ponder; its own flags must see to that", spec.Name)
	}
}

// warnOfCores says if an engine that ponders would take a core from one whose clock is running.
func (r *runner) warnOfCores() {
	anyPonders := slices.ContainsFunc(r.Engines, func(spec player.Spec) bool { return spec.Ponder == "on" })
	needed := 2 * min(r.Concurrency, r.total()) * r.Resources.Threads
	if cores := runtime.GOMAXPROCS(0); anyPonders && needed > cores {
		r.warn("with pondering %d threads think at once, on %d cores; see --concurrency", needed, cores)
	}
}

// effectiveLimits returns the limits that an engine gets. Only a GTP program can do without any.
func (r *runner) effectiveLimits(spec player.Spec, limits game.Limits) game.Limits {
	if _, speaksGTP := r.Game.(game.GTPGame); speaksGTP && spec.Command != nil {
		return limits
	}
	return limits.OrDefault()
}

// begin gets both engines ready, and returns an outcome if one forfeits instead.
// An error ends the match, which can be resumed.
func (g *matchGame) begin(ctx context.Context) (*game.Outcome, error) {
	for i, s := range g.sides {
		err := g.ready(ctx, s)
		switch {
		case err == nil:
			s.health.failedStarts.Store(0)
		case errors.Is(err, player.ErrStart) && !isEngineFault(err):
			return nil, err
		case isEngineFault(err) && s.health.failedStarts.Add(1) > maxFailedStarts:
			return nil, fmt.Errorf("giving up after %d games in a row: %w", maxFailedStarts, err)
		default:
			return g.forfeit(game.Side(i), err), nil
		}
		if name, _ := s.Describe(s.limits); name != "" {
			g.sides[i].identity = name
		}
	}
	return nil, nil
}

// ready gives a second try to a program that has failed since its last game.
func (g *matchGame) ready(ctx context.Context, s side) error {
	if s.health.unresponsive() && cmp.Or(s.spec.Timeout, g.Timeout) == 0 {
		var cancel context.CancelFunc
		ctx, cancel = transport.WithTimeout(ctx, shortTimeout)
		defer cancel()
	}
	wasRunning := s.Running()
	err := s.Ready(ctx, g.state)
	if err != nil && wasRunning && ctx.Err() == nil {
		err = s.Ready(ctx, g.state)
	}
	if err != nil && err == context.Cause(ctx) {
		return fmt.Errorf("%s %w: %w", s.spec.Name, player.ErrStart, err)
	}
	return err
}

// timeout returns how long an outside engine may take for a move when no clock is running.
func (g *matchGame) timeout(s side) time.Duration {
	limits := g.effectiveLimits(s.spec, s.limits)
	allowed := limits.Time
	usual := shortTimeout
	if limits.Clock != nil {
		allowed = limits.Clock.Left()
	} else if allowed == 0 && !s.health.unresponsive() {
		usual = longTimeout
	}
	return allowed + cmp.Or(g.Timeout, usual)
}
