package player

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/clock"
	"github.com/kishi/kishi/internal/protocol/transport"
)

// A driver thinks in its opponent's time in one of two ways. Under USI it supposes the reply that it
// expects, and searches for its next move. Otherwise it searches the opponent's position, and keeps
// what it has learned for whatever reply comes.
type (
	replyPonderer interface {
		PonderReply(ctx, hit context.Context, s game.State, limits game.Limits) (game.Analysis, error)
	}
	positionPonderer interface {
		CanPonder() bool
		PonderPosition(ctx context.Context, s game.State) error
	}
)

// pondering is a search in the opponent's time.
type pondering struct {
	// expected is the game that the search is for, or nil if it is of the opponent's position.
	expected []game.Move
	hit      context.CancelFunc
	stop     context.CancelCauseFunc
	// done is closed when the search has ended, with its result.
	done     chan struct{}
	analysis game.Analysis
	err      error
}

func (p *Player) pondersReplies() bool { return p.game.Info().USIVariant != "" }

// CanPonder reports whether a running player can be made to think in its opponent's time.
func (p *Player) CanPonder() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.canPonder()
}

func (p *Player) canPonder() bool {
	d, byPosition := p.driver.(positionPonderer)
	if byPosition {
		return d.CanPonder()
	}
	_, byReply := p.driver.(replyPonderer)
	return byReply
}

// Ponder starts the player thinking after its own move, which it chose by the given analysis. The limits
// are those of its next move. Any later call ends the pondering, and reports a failure in it.
func (p *Player) Ponder(s game.State, chosen game.Analysis, limits game.Limits) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.pondering != nil || !p.canPonder() || s.Outcome() != nil {
		return
	}
	s = s.Clone()
	if limits.Clock != nil {
		limits.Clock = new(*limits.Clock)
	}

	t := &pondering{done: make(chan struct{})}
	byReply := p.pondersReplies()
	if byReply {
		line := chosen.Candidates[0].PV
		if len(line) < 2 || s.Play(line[1]) != nil || s.Outcome() != nil {
			return
		}
		t.expected = s.Moves()
	}

	var ctx, hit context.Context
	ctx, t.stop = context.WithCancelCause(context.Background())
	hit, t.hit = context.WithCancel(context.Background())
	p.pondering = t
	go func(d driver) {
		defer close(t.done)
		if byReply {
			t.analysis, t.err = d.(replyPonderer).PonderReply(ctx, hit, s, limits)
		} else {
			t.err = d.(positionPonderer).PonderPosition(ctx, s)
		}
	}(p.driver)
}

// StopPondering ends any pondering. A program that has failed in it starts afresh on its next use.
func (p *Player) StopPondering() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.endPondering() != nil {
		p.kill()
	}
}

// endPondering stops any search in the opponent's time, and waits for it.
func (p *Player) endPondering() error {
	t := p.pondering
	if t == nil {
		return nil
	}
	p.pondering = nil
	t.stop(transport.ErrTimeout) // which is the error if the program does not stop
	<-t.done
	t.hit()
	// The move of a search that was for nothing is of no account, legal or not.
	if errors.Is(t.err, game.ErrIllegalMove) {
		return nil
	}
	return t.err
}

// ponderHit lets a search that was begun for this very state go on to its move, and reports whether there was one.
func (p *Player) ponderHit(ctx context.Context, s game.State) (a game.Analysis, wasHit bool, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	t := p.pondering
	if t == nil || t.expected == nil || !slices.Equal(t.expected, s.Moves()) {
		return a, false, nil
	}

	p.pondering = nil
	t.hit()
	defer t.stop(nil)
	defer context.AfterFunc(ctx, func() { t.stop(context.Cause(ctx)) })()
	<-t.done
	if t.err != nil {
		return a, true, fmt.Errorf("%s: %w%s", p.spec.Name, t.err, p.kill())
	}
	return t.analysis, true, nil
}

// CanPonder is false for a level or a rank, whose strength is not to depend on time.
func (b *builtIn) CanPonder() bool { return !b.spec.SelfLimited() }

func (b *builtIn) PonderPosition(ctx context.Context, s game.State) error {
	if ponderer, ok := b.Engine.(game.Ponderer); ok {
		ponderer.Ponder(ctx, s)
		return nil
	}
	_, err := b.Search(ctx, s, game.Limits{}, nil) // which fills its transposition table
	return err
}

func (b *builtIn) PonderReply(ctx, hit context.Context, s game.State, limits game.Limits) (game.Analysis, error) {
	start := new(clock.Start)
	defer context.AfterFunc(hit, func() { start.Set(time.Now()) })()
	limits.Start = start
	return b.Move(ctx, s, limits)
}
