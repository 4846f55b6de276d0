package opengame

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/kishi/kishi/internal/app/enginepool"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/player"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

// Phase is how far a game has come.
type Phase string

// The phases.
const (
	Playing  Phase = "playing"
	Counting Phase = "counting" // the dead stones are being agreed
	Over     Phase = "over"
)

// Play is a game played here. It is a stored format.
type Play struct {
	// Players has an engine's name, or "" for a person.
	Players [2]string `json:"players"`
	// Think is an engine's time for a move when there is no clock.
	Think Milliseconds `json:"think"`
	Seed  uint32       `json:"seed"`
	// Head is the node at which the game stands.
	Head   int       `json:"head"`
	Phase  Phase     `json:"phase"`
	Paused bool      `json:"paused,omitempty"`
	Clocks *[2]Clock `json:"clocks,omitempty"`
	// Spent is the part of this turn that passed before a pause.
	Spent Milliseconds `json:"spent,omitempty"`
	Dead  []string     `json:"dead,omitempty"`
	// Outcome is provisional while counting, and nil until the engine has marked the dead stones.
	Outcome *game.Outcome `json:"outcome,omitempty"`
}

func (p *Play) clone() *Play {
	if p == nil {
		return nil
	}
	clone := *p
	if p.Clocks != nil {
		clone.Clocks = new(*p.Clocks)
	}
	return &clone
}

func (p *Play) live() bool        { return p != nil && p.Phase != Over }
func (p *Play) onlyEngines() bool { return !slices.Contains(p.Players[:], "") }

// An engine waits this long before it thinks, so that a person can follow the game.
const (
	replyPause     = 200 * time.Millisecond
	spectatorPause = 500 * time.Millisecond
)

// turn is the work in hand for the game as it stands.
type turn struct {
	of     situation
	cancel context.CancelFunc
	mover  game.Side
	since  time.Time // when the clock started, or zero
	busy   bool      // an engine is at work
}

type situation struct {
	head   int
	phase  Phase
	halted bool
}

// advance starts whatever the game now waits for, unless that is under way.
func (t *Table) advance() {
	p := t.play
	if p == nil {
		return
	}
	idle := p.Paused || p.Outcome != nil || t.failure != "" || p.onlyEngines() && time.Since(t.watched) > unwatched
	now := situation{p.Head, p.Phase, idle}
	if now == t.turn.of {
		return
	}
	if t.turn.cancel != nil {
		t.turn.cancel()
	}
	ctx, cancel := context.WithCancel(t.ctx)
	r, s := t.tree.record, t.tree.stateAt(p.Head)
	t.turn = turn{of: now, cancel: cancel, mover: s.ToMove()}
	switch {
	case idle:
	case p.Phase == Counting:
		t.turn.busy = true
		t.spawn(func() { t.judge(ctx, r.Game, s) })
	case p.Players[s.ToMove()] != "":
		t.turn.busy = true
		t.spawn(func() { t.think(ctx, r.Game, s, p) })
	default:
		t.startClock(ctx)
	}
}

// conclude makes the change that background work has arrived at, unless the game
// has moved on. If that fails the game halts, until a person resumes it.
func (t *Table) conclude(ctx context.Context, work func() error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if ctx.Err() != nil {
		return
	}
	if err := t.change(work); err != nil {
		t.failure = err.Error()
		t.advance()
		t.announce()
	}
}

// spent returns the time that the turn has taken so far.
func (t *Table) spent() Milliseconds {
	if t.turn.since.IsZero() {
		return t.play.Spent
	}
	return t.play.Spent + Milliseconds(time.Since(t.turn.since).Milliseconds())
}

func (t *Table) startClock(ctx context.Context) {
	if t.play.Clocks == nil {
		return
	}
	t.turn.since = time.Now()
	left := t.play.Clocks[t.turn.mover].left() - t.play.Spent
	t.spawn(func() {
		if sleep(ctx, left.duration()) {
			t.conclude(ctx, t.loseOnTime)
		}
	})
}

// flagFell reports whether the mover's time has run out in a game that goes on.
func (t *Table) flagFell() bool {
	p := t.play
	return p.live() && !t.turn.since.IsZero() && t.spent() >= p.Clocks[t.turn.mover].left()
}

func (t *Table) loseOnTime() error {
	t.play.Clocks[t.turn.mover] = Clock{}
	t.end(&game.Outcome{Winner: t.turn.mover.Other(), Reason: record.Time})
	return nil
}

func (t *Table) end(outcome *game.Outcome) {
	t.play.Phase, t.play.Outcome, t.play.Paused, t.play.Spent = Over, outcome, false, 0
	t.tree.set(t.tree.root, func(root *sgf.Node) { root.Set("RE", record.FormatResult(outcome)) })
}

// think makes an engine's move. Its clock does not run while it waits for the pool or starts.
func (t *Table) think(ctx context.Context, g game.Game, s game.State, p *Play) {
	side := s.ToMove()
	limits := game.Limits{Time: p.Think.duration()}
	if p.Clocks != nil {
		limits = game.Limits{Clock: p.Clocks[side].forEngine(p.Spent)}
	}
	if p.onlyEngines() {
		sleep(ctx, spectatorPause)
	} else {
		sleep(ctx, replyPause)
	}
	var choice game.Analysis
	request := enginepool.Request{Game: g, Engine: p.Players[side], Seed: uint64(p.Seed)}
	err := t.hall.engines.Use(ctx, request, func(turn context.Context, e *player.Player) (err error) {
		if err := e.Ready(turn, s); err != nil {
			return err
		}
		t.mu.Lock()
		if ctx.Err() == nil && p.Clocks != nil {
			t.startClock(ctx)
			t.announce()
		}
		t.mu.Unlock()
		choice, err = e.Move(turn, s, limits)
		return err
	})
	t.conclude(ctx, func() error {
		switch {
		case err != nil:
			return err
		case t.flagFell():
			return t.loseOnTime()
		case choice.Resign:
			t.end(&game.Outcome{Winner: side.Other(), Reason: record.Resignation})
			return nil
		}
		return t.playMove(choice.Best)
	})
}

// judge marks the dead stones. Between engines there is nobody to dispute them.
func (t *Table) judge(ctx context.Context, g game.Game, s game.State) {
	dead, err := t.hall.engines.DeadStones(ctx, g, s)
	t.conclude(ctx, func() error {
		err = errors.Join(err, t.markDead(s, dead))
		if err == nil && t.play.onlyEngines() {
			t.end(t.play.Outcome)
		}
		return err
	})
}

func (t *Table) markDead(s game.State, dead []string) error {
	scorer, ok := s.(game.TerritoryScorer)
	if !ok {
		return errors.New("this game has no dead stones")
	}
	err := scorer.MarkDead(dead)
	t.play.Dead, t.play.Outcome = dead, scorer.Count()
	return err
}

// playMove moves in a game in progress.
func (t *Table) playMove(move string) error {
	p, side, took := t.play, t.turn.mover, t.spent()
	node, s, err := t.addMove(p.Head, move, func(n *sgf.Node) {
		if p.Clocks != nil {
			p.Clocks[side].spend(min(took, p.Clocks[side].left()-1)) // the caller has looked at the flag
			p.Clocks[side].writeLeft(n, game.MoveID(side))
		}
	})
	if err != nil {
		return err
	}
	p.Head, p.Spent = node, 0
	if outcome := s.Outcome(); outcome != nil {
		if _, counted := s.(game.TerritoryScorer); counted {
			p.Phase = Counting
		} else {
			t.end(outcome)
		}
	}
	return nil
}

// addMove returns the child of a node that has a move, and the game there. If it
// has to make the child, it calls annotate with it.
func (t *Table) addMove(parent int, move string, annotate func(*sgf.Node)) (int, game.State, error) {
	r, path := t.tree.record, t.tree.path(parent)
	s := r.StateAt(path)
	if len(path) > game.MaxMoves {
		return 0, nil, detailed("error.other", fmt.Errorf("a game can have at most %d moves", game.MaxMoves))
	}
	if err := Move(s, move); err != nil {
		return 0, nil, err
	}
	moves := s.Moves()
	trial := &sgf.Node{Children: slices.Clone(t.tree.node(parent).Children)}
	child := r.Add(trial, moves[len(moves)-1])
	if id, known := t.tree.ids[child]; known {
		return int(id), s, nil
	}
	annotate(child)
	t.tree.keepEnd(parent)
	return t.tree.add(parent, child.Properties), s, nil
}
