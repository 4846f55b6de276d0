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
	// Detail is what went wrong, or how dead stones were decided.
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

// halfPoints returns a side's score: 0 for a loss, 1 for a draw and 2 for a win.
func (r result) halfPoints(side game.Side) int {
	switch r.Winner {
	case side:
		return 2
	case game.Nobody:
		return 1
	}
	return 0
}

// side is an engine in a game.
type side struct {
	*player.Player
	spec     player.Spec
	health   *health
	identity string // what the program calls itself
	// given are the limits at the start, and limits has the running clock.
	given, limits game.Limits
	reportsNodes  bool
	ponders       bool
}

// needsRestart reports whether the program should be started afresh for its next game.
// Games under a node limit are meant to repeat, and most engines keep something
// from one game to the next whatever they are told: Fairy-Stockfish does.
func (s side) needsRestart() bool {
	if s.spec.Restart != "" {
		return s.spec.Restart == "on"
	}
	repeatable := s.given.Bounded() && s.given.Time == 0 && s.given.Clock == nil
	otherProgram := s.spec.Command != nil && !strings.HasPrefix(s.identity, "Kishi ")
	return otherProgram && repeatable && s.reportsNodes
}

// matchGame is a game in progress.
type matchGame struct {
	*runner
	worker int
	sides  [2]side
	state  game.State
	// annotations has one for each move, which is empty in the opening.
	annotations []annotation
	result
}

const (
	// A scheduler stops a job by signalling all its processes. An engine's death
	// counts only if we are still here after crashDelay.
	crashDelay = 250 * time.Millisecond
	// maxWarnings is how many forfeits are told as they happen.
	maxWarnings = 10
)

// play plays and saves a game.
func (r *runner) play(ctx context.Context, worker, number int) (result, error) {
	r.cleanUpOnce.Do(r.removeTemporaryFiles)
	g, err := r.newGame(ctx, worker, number)
	if err != nil {
		return result{}, err
	}

	r.trace.printf(worker, "game %d begins: %s against %s", number+1, g.sides[0].spec.Name, g.sides[1].spec.Name)
	outcome, err := g.begin(ctx)
	if err != nil {
		return result{}, err
	}
	if outcome == nil {
		outcome = g.playToEnd(ctx)
	}
	g.stopPondering()
	if g.Forfeit && outcome.Reason == crash {
		select {
		case <-ctx.Done():
		case <-time.After(crashDelay):
		}
	}
	if ctx.Err() != nil {
		return result{}, ctx.Err()
	}

	for _, s := range g.sides {
		if s.needsRestart() {
			s.Restart()
		}
	}
	g.setResult(*outcome)
	r.trace.printf(worker, "game %d ends: %s", number+1, strings.ReplaceAll(g.ending(), "\n", " "))
	if g.Forfeit && r.forfeits.Add(1) <= maxWarnings {
		r.warn("game %d is forfeited (%s): %s", number+1, g.Reason, g.Detail)
	}
	err = g.save(number, *outcome)
	return g.result, err
}

// newGame returns the game with a number, at the end of its opening and with its engines seeded.
func (r *runner) newGame(ctx context.Context, worker, number int) (*matchGame, error) {
	scheduled := schedule(number, len(r.pairings))
	state, err := r.Openings.state(ctx, scheduled.pair)
	if err != nil {
		return nil, err
	}
	g := &matchGame{runner: r, worker: worker, state: state, annotations: make([]annotation, len(state.Moves()))}

	engines := scheduled.sides(r.pairings)
	seeds := randomSource(r.Seed, forEngines, number)
	for i, p := range r.playersFor(worker, engines[:]...) {
		engine := engines[i]
		limits := r.limits(engine)
		g.sides[i] = side{
			Player:   p,
			spec:     r.Engines[engine],
			health:   &r.health[engine],
			identity: r.Engines[engine].Name,
			given:    limits,
			limits:   limits,
			ponders:  r.ponders(engine),
		}
		if limits.Clock != nil {
			g.sides[i].limits.Clock = new(*limits.Clock)
		}
		if !p.Running() {
			if err := r.checkBuild(engine); err != nil {
				return nil, err
			}
		}
		g.Builds[i] = r.health[engine].builds.use()
		p.Reseed(seeds.Uint64() | 1) // zero is no seed
	}
	return g, nil
}

// setResult completes the journal's entry for a game that has ended.
func (g *matchGame) setResult(outcome game.Outcome) {
	hash := fnv.New64a()
	fmt.Fprint(hash, g.state.Setup(), g.state.Moves())
	g.result.Hash = fmt.Sprintf("%016x", hash.Sum64())
	g.result.Planned = g.Games
	g.result.Plies = len(g.annotations)
	g.result.Winner = outcome.Winner
	g.result.Margin = outcome.Margin
	g.result.Reason = outcome.Reason
}

// playToEnd is the game loop.
func (g *matchGame) playToEnd(ctx context.Context) *game.Outcome {
	judge := adjudicator{resign: g.Resign, draw: g.Draw}
	_, scored := g.state.(game.TerritoryScorer)
	lastPly := len(g.annotations) + g.maxPlies()
	for g.state.Outcome() == nil {
		if len(g.annotations) >= lastPly {
			g.stopPondering()
			return g.endAtMoveLimit(ctx, scored)
		}
		mover := g.state.ToMove()
		a, outcome, _ := g.move(ctx, false)
		if outcome == nil && g.state.Outcome() == nil {
			outcome = judge.after(mover, a.Candidates[0], len(g.annotations))
		}
		if outcome != nil {
			return outcome
		}
		if s := g.sides[mover]; s.ponders {
			s.Ponder(g.state, a, s.limits)
		}
	}
	g.stopPondering()
	if scored {
		return g.score(ctx)
	}
	return g.state.Outcome()
}

func (g *matchGame) stopPondering() {
	for _, s := range g.sides {
		s.StopPondering()
	}
}

// endAtMoveLimit scores the board if the game has a score, and otherwise calls it a draw.
func (g *matchGame) endAtMoveLimit(ctx context.Context, scored bool) *game.Outcome {
	if !scored {
		return &game.Outcome{Winner: game.Nobody, Reason: moveLimit}
	}
	outcome := g.score(ctx)
	if !g.Forfeit {
		outcome.Reason = moveLimit
	}
	return outcome
}

// maxPlies returns the most plies that the engines may play.
func (g *matchGame) maxPlies() int { return cmp.Or(g.MaxMoves, max(500, 4*len(g.state.View().Cells))) }

// errTimeForfeit says that an engine's clock has run out.
var errTimeForfeit = errors.New("ran out of time")

// move has the side to move play, and returns an outcome if it resigns or
// forfeits instead. The clocks stand still in a cleanup, which the engine may
// not be able to do.
func (g *matchGame) move(ctx context.Context, cleanup bool) (a game.Analysis, outcome *game.Outcome, supported bool) {
	mover := g.state.ToMove()
	s := g.sides[mover]
	search := s.Move
	moverClock := s.limits.Clock
	if cleanup {
		search = s.Cleanup
		moverClock = nil
	}
	cancel := func() {}
	if moverClock != nil {
		ctx, cancel = context.WithTimeout(ctx, moverClock.Left()+g.Match.Margin)
	} else if s.spec.Command != nil {
		ctx, cancel = transport.WithTimeout(ctx, g.timeout(s))
	}
	defer cancel()

	began := time.Now()
	a, err := search(ctx, g.state, s.limits)
	took := time.Since(began)
	g.sides[mover].reportsNodes = s.reportsNodes || a.Nodes > 0

	late := ctx.Err() != nil && (err == nil || errors.Is(err, context.Cause(ctx)))
	switch {
	case cleanup && errors.Is(err, errors.ErrUnsupported):
		return a, nil, false
	case late && moverClock != nil:
		left := moverClock.Left().Round(time.Millisecond)
		err = fmt.Errorf("%s %w, with %v left for the move", s.spec.Name, errTimeForfeit, left)
	case late:
		err = fmt.Errorf("%s: %w; see --timeout", s.spec.Name, context.Cause(ctx))
	case err == nil && a.Resign:
		return a, &game.Outcome{Winner: mover.Other(), Reason: record.Resignation}, true
	case err == nil:
		err = g.state.Play(a.Best)
		if err != nil {
			err = fmt.Errorf("%s: %w: %w", s.spec.Name, game.ErrIllegalMove, err)
		}
	}
	if err != nil {
		return a, g.forfeit(mover, err), true
	}

	if moverClock != nil {
		moverClock.Spend(took)
	}
	g.traceMove(s, a.Best, took)
	s.health.moved.Store(true)
	g.Moves[mover]++
	g.Seconds[mover] += took.Seconds()
	g.annotations = append(g.annotations, annotate(a, s.limits, took))
	return a, nil, true
}

func (g *matchGame) traceMove(s side, move string, took time.Duration) {
	left := ""
	if k := s.limits.Clock; k != nil {
		left = fmt.Sprintf(", and has %.3f s", k.Left().Seconds())
	}
	g.trace.printf(g.worker, "%s plays %s in %.3f s%s", s.spec.Name, move, took.Seconds(), left)
}

// forfeit ends the game against a side, whose engine is to start afresh.
func (g *matchGame) forfeit(loser game.Side, cause error) *game.Outcome {
	g.sides[loser].Restart()
	g.Forfeit = true
	g.Detail = cause.Error()
	outcome := &game.Outcome{Winner: loser.Other(), Reason: crash}
	switch {
	case errors.Is(cause, errTimeForfeit):
		outcome.Reason = record.Time
	case errors.Is(cause, transport.ErrTimeout):
		outcome.Reason = hang
		g.sides[loser].health.hung.Store(true)
	case errors.Is(cause, transport.ErrFlood):
		outcome.Reason = flood
	case errors.Is(cause, game.ErrIllegalMove):
		outcome.Reason = illegalMove
	case gtp.Refused(cause):
		outcome.Reason = refusal
	}
	return outcome
}
