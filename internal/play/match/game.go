package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"strings"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/player"
	"github.com/kishi/kishi/internal/protocol/gtp"
	"github.com/kishi/kishi/internal/protocol/transport"
	"github.com/kishi/kishi/internal/records/record"
)

// The ways for a game to end, beside those of its rules and resignation.
const (
	adjudication = "adjudication"
	moveLimit    = "move limit"
	// These are forfeits, as is record.Time.
	crash       = "crash"
	hang        = "hang"
	flood       = "flood"
	illegalMove = "illegal move"
	refusal     = "refused command"
)

// result is what the journal keeps of a game.
type result struct {
	Planned int       `json:"planned"` // games for each pairing, when this one was played
	Winner  game.Side `json:"winner"`
	Margin  float64   `json:"margin,omitempty"`
	Reason  string    `json:"reason"`
	Forfeit bool      `json:"forfeit,omitempty"`
	// Detail is what went wrong, or how dead stones were settled.
	Detail string `json:"detail,omitempty"`
	Plies  int    `json:"plies"`
	// Moves and Seconds are each side's thinking, which leaves out the opening.
	Moves   [2]int     `json:"moves"`
	Seconds [2]float64 `json:"seconds"`
	// Builds are the checksums of the sides' programs or networks.
	Builds [2]string `json:"builds,omitzero"`
	// Hash is the same for games with the same moves.
	Hash string `json:"hash"`
	File string `json:"file"`
}

// side is an engine in a game.
type side struct {
	*player.Player
	spec     player.Spec
	health   *health
	identity string // what the program calls itself
	// given are the limits at the start, and limits has the running clock.
	given, limits game.Limits
	counts        bool // it has reported nodes
}

// spent reports whether the program should be started afresh for its next game.
// Games under a node limit are meant to repeat, and most engines keep something
// from one game to the next whatever they are told: Fairy-Stockfish does.
func (s side) spent() bool {
	if s.spec.Restart != "" {
		return s.spec.Restart == "on"
	}
	repeatable := s.given.Bounded() && s.given.Time == 0 && s.given.Clock == nil
	return s.spec.Command != nil && repeatable && s.counts && !strings.HasPrefix(s.identity, "Kishi ")
}

// bout is a game in progress.
type bout struct {
	*runner
	worker int
	sides  [2]side
	state  game.State
	// notes has one for each move, which is empty in the opening.
	notes []note
	result
}

const (
	// A scheduler stops a job by signalling all its processes. An engine's death
	// counts only if we are still here after doubtTime.
	doubtTime = 250 * time.Millisecond
	// mostWarnings is how many forfeits are told as they happen.
	mostWarnings = 10
)

// play plays and saves a game.
func (r *runner) play(ctx context.Context, worker, number int) (result, error) {
	r.swept.Do(r.sweep)
	f := fixtureOf(number, len(r.pairings))
	state, err := r.Openings.state(ctx, f.pair)
	if err != nil {
		return result{}, err
	}
	b := &bout{runner: r, worker: worker, state: state, notes: make([]note, len(state.Moves()))}
	engines, seeds := f.sides(r.pairings), chance(r.Seed, forEngines, number)
	for i, p := range r.seat(worker, engines[:]...) {
		spec, limits := r.Engines[engines[i]], r.limits(engines[i])
		b.sides[i] = side{Player: p, spec: spec, health: &r.health[engines[i]], identity: spec.Name, given: limits, limits: limits}
		if k := limits.Clock; k != nil {
			b.sides[i].limits.Clock = new(*k)
		}
		if !p.Running() {
			if err := r.checkBuild(engines[i]); err != nil {
				return result{}, err
			}
		}
		b.Builds[i] = b.sides[i].health.builds.use()
		p.Reseed(seeds.Uint64() | 1) // zero is no seed
	}

	outcome, err := b.begin(ctx)
	if err != nil {
		return result{}, err
	}
	if outcome == nil {
		outcome = b.playOn(ctx)
	}
	if b.Forfeit && outcome.Reason == crash {
		select {
		case <-ctx.Done():
		case <-time.After(doubtTime):
		}
	}
	if ctx.Err() != nil {
		return result{}, ctx.Err()
	}

	for _, s := range b.sides {
		if s.spent() {
			s.Restart()
		}
	}
	hash := fnv.New64a()
	fmt.Fprint(hash, b.state.Setup(), b.state.Moves())
	b.Planned, b.Plies, b.Hash = r.Games, len(b.notes), fmt.Sprintf("%016x", hash.Sum64())
	b.Winner, b.result.Margin, b.Reason = outcome.Winner, outcome.Margin, outcome.Reason
	if b.Forfeit && r.forfeits.Add(1) <= mostWarnings {
		r.warn("game %d is forfeited (%s): %s", number+1, b.Reason, b.Detail)
	}
	err = b.save(number, *outcome)
	return b.result, err
}

// playOn referees the game to its end.
func (b *bout) playOn(ctx context.Context) *game.Outcome {
	judge := adjudicator{resign: b.Resign, draw: b.Draw}
	_, counted := b.state.(game.TerritoryScorer)
	for longest := len(b.notes) + b.longest(); b.state.Outcome() == nil; {
		if len(b.notes) >= longest && counted {
			outcome := b.settle(ctx)
			if !b.Forfeit {
				outcome.Reason = moveLimit
			}
			return outcome
		} else if len(b.notes) >= longest {
			return &game.Outcome{Winner: game.Nobody, Reason: moveLimit}
		}
		mover := b.state.ToMove()
		a, outcome, _ := b.move(ctx, false)
		if outcome == nil && b.state.Outcome() == nil {
			outcome = judge.after(mover, a.Candidates[0], len(b.notes))
		}
		if outcome != nil {
			return outcome
		}
	}
	if counted {
		return b.settle(ctx)
	}
	return b.state.Outcome()
}

// longest returns the most plies that the engines may play.
func (b *bout) longest() int { return cmp.Or(b.MaxMoves, max(500, 4*len(b.state.View().Cells))) }

// errFlag says that an engine's clock has run out.
var errFlag = errors.New("ran out of time")

// move has the side to move play, and returns an outcome if it resigns or
// forfeits instead. The clocks stand still in a cleanup, which the engine may
// not be able to do.
func (b *bout) move(ctx context.Context, cleanup bool) (a game.Analysis, outcome *game.Outcome, able bool) {
	mover := b.state.ToMove()
	s := b.sides[mover]
	think, clock := s.Move, s.limits.Clock
	if cleanup {
		think, clock = s.Cleanup, nil
	}
	cancel := func() {}
	if clock != nil {
		ctx, cancel = context.WithTimeout(ctx, clock.Left()+b.Match.Margin)
	} else if s.spec.Command != nil {
		ctx, cancel = transport.Within(ctx, b.timeout(s))
	}
	defer cancel()

	began := time.Now()
	a, err := think(ctx, b.state, s.limits)
	took := time.Since(began)
	b.sides[mover].counts = s.counts || a.Nodes > 0
	switch late := ctx.Err() != nil && (err == nil || errors.Is(err, context.Cause(ctx))); {
	case cleanup && errors.Is(err, errors.ErrUnsupported):
		return a, nil, false
	case late && clock != nil:
		err = fmt.Errorf("%s %w, with %v left for the move", s.spec.Name, errFlag, clock.Left().Round(time.Millisecond))
	case late:
		err = fmt.Errorf("%s: %w; see --timeout", s.spec.Name, context.Cause(ctx))
	case err == nil && a.Resign:
		return a, &game.Outcome{Winner: mover.Other(), Reason: record.Resignation}, true
	case err == nil:
		err = b.state.Play(a.Best)
		if err != nil {
			err = fmt.Errorf("%s: %w: %w", s.spec.Name, game.ErrIllegalMove, err)
		}
	}
	if err != nil {
		return a, b.forfeit(mover, err), true
	}
	if clock != nil {
		clock.Spend(took)
	}
	s.health.moved.Store(true)
	b.Moves[mover]++
	b.Seconds[mover] += took.Seconds()
	b.notes = append(b.notes, noteOf(a, s.limits, took))
	return a, nil, true
}

// forfeit ends the game against a side, whose engine is to start afresh.
func (b *bout) forfeit(loser game.Side, cause error) *game.Outcome {
	b.sides[loser].Restart()
	b.Forfeit, b.Detail = true, cause.Error()
	outcome := &game.Outcome{Winner: loser.Other(), Reason: crash}
	switch {
	case errors.Is(cause, errFlag):
		outcome.Reason = record.Time
	case errors.Is(cause, transport.ErrSilent):
		outcome.Reason = hang
		b.sides[loser].health.hung.Store(true)
	case errors.Is(cause, transport.ErrFlood):
		outcome.Reason = flood
	case errors.Is(cause, game.ErrIllegalMove):
		outcome.Reason = illegalMove
	case gtp.Refused(cause):
		outcome.Reason = refusal
	}
	return outcome
}
