package opengame

import (
	"context"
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

// PlayState is the state of a game played here. It is a stored format.
type PlayState struct {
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
	// Conditions are nil if the game began at a position of its own.
	Conditions *Conditions `json:"conditions,omitempty"`
	Teaching
}

func (p *PlayState) clone() *PlayState {
	if p == nil {
		return nil
	}
	clone := *p
	if p.Clocks != nil {
		clone.Clocks = new(*p.Clocks)
	}
	return &clone
}

func (p *PlayState) live() bool { return p != nil && p.Phase != Over }

func (p *PlayState) onlyEngines() bool { return !slices.Contains(p.Players[:], "") }

func (p *PlayState) isEngine(side game.Side) bool { return p.Players[side] != "" }

// An engine waits this long before it thinks, so that a person can follow the game.
const (
	replyDelay     = 200 * time.Millisecond
	spectatorDelay = 500 * time.Millisecond
)

// turn is the background work for the game as it stands: an engine's search, or a clock's timer.
type turn struct {
	key    turnKey
	cancel context.CancelFunc
	mover  game.Side
	since  time.Time // when the clock started, or zero
	busy   bool      // an engine is at work
}

func (t turn) clockRunning() bool { return !t.since.IsZero() }

// turnKey changes whenever that work must begin again.
type turnKey struct {
	head     int
	phase    Phase
	halted   bool
	unjudged bool
}

// startTurn starts whatever the game now waits for, unless that is already running.
func (og *Game) startTurn() {
	p := og.play
	if p == nil {
		return
	}
	abandoned := p.onlyEngines() && time.Since(og.lastWatched) > watchTimeout
	halted := p.Paused || p.Outcome != nil || p.Stop != nil || og.failure != "" || abandoned
	key := turnKey{head: p.Head, phase: p.Phase, halted: halted, unjudged: p.Unjudged}
	if key == og.turn.key {
		return
	}

	if og.turn.cancel != nil {
		og.turn.cancel()
	}
	ctx, cancel := context.WithCancel(og.ctx)
	g := og.tree.record.Game
	s := og.tree.stateAt(p.Head)
	og.turn = turn{key: key, cancel: cancel, mover: s.ToMove()}
	switch {
	case halted:
	case p.Phase == Counting:
		og.turn.busy = true
		og.spawn(func() { og.proposeDeadStones(ctx, g, s) })
	case p.Unjudged:
		og.turn.busy = true
		og.spawn(func() { og.judgeLastMove(ctx, g, s) })
	case p.isEngine(s.ToMove()):
		og.turn.busy = true
		og.spawn(func() { og.playEngineMove(ctx, g, s, p) })
	default:
		og.startClock(ctx)
	}
}

// commitBackground makes the change that background work has arrived at, unless the game
// has moved on. If that fails the game halts, until a person resumes it.
func (og *Game) commitBackground(ctx context.Context, work func() error) {
	og.mu.Lock()
	defer og.mu.Unlock()
	if ctx.Err() != nil {
		return
	}
	if err := og.transact(work); err != nil {
		og.failure = err.Error()
		og.startTurn()
		og.notify()
	}
}

// spent returns the time that the turn has taken so far.
func (og *Game) spent() Milliseconds {
	if !og.turn.clockRunning() {
		return og.play.Spent
	}
	return og.play.Spent + Milliseconds(time.Since(og.turn.since).Milliseconds())
}

func (og *Game) startClock(ctx context.Context) {
	if og.play.Clocks == nil {
		return
	}
	og.turn.since = time.Now()
	left := og.play.Clocks[og.turn.mover].left() - og.play.Spent
	og.spawn(func() {
		if sleep(ctx, left.duration()) {
			og.commitBackground(ctx, og.loseOnTime)
		}
	})
}

// flagFell reports whether the mover's time has run out in a game that goes on.
func (og *Game) flagFell() bool {
	p := og.play
	return p.live() && og.turn.clockRunning() && og.spent() >= p.Clocks[og.turn.mover].left()
}

func (og *Game) loseOnTime() error {
	og.play.Clocks[og.turn.mover] = Clock{}
	og.end(&game.Outcome{Winner: og.turn.mover.Other(), Reason: record.Time})
	return nil
}

func (og *Game) end(outcome *game.Outcome) {
	og.play.Phase = Over
	og.play.Outcome = outcome
	og.play.Paused = false
	og.play.Spent = 0
	og.play.forgetMove()
	og.tree.set(og.tree.root, func(root *sgf.Node) { root.Set("RE", record.FormatResult(outcome)) })
}

// playEngineMove makes an engine's move. Its clock does not run while it waits for the pool or starts.
func (og *Game) playEngineMove(ctx context.Context, g game.Game, s game.State, p *PlayState) {
	side := s.ToMove()
	limits := game.Limits{Time: p.Think.duration()}
	if p.Clocks != nil {
		limits = game.Limits{Clock: p.Clocks[side].after(p.Spent)}
	}
	if p.onlyEngines() {
		sleep(ctx, spectatorDelay)
	} else if p.StopAt == "" { // in a teaching game, judging the move has taken that time
		sleep(ctx, replyDelay)
	}

	var choice game.Analysis
	request := enginepool.Request{Game: g, Engine: p.Players[side], Seed: uint64(p.Seed)}
	err := og.manager.engines.Use(ctx, request, func(turn context.Context, e *player.Player) (err error) {
		if err := e.Ready(turn, s); err != nil {
			return err
		}
		og.mu.Lock()
		if ctx.Err() == nil && p.Clocks != nil {
			og.startClock(ctx)
			og.notify()
		}
		og.mu.Unlock()
		choice, err = e.Move(turn, s, limits)
		return err
	})

	og.commitBackground(ctx, func() error {
		switch {
		case err != nil:
			return err
		case og.flagFell():
			return og.loseOnTime()
		case choice.Resign:
			og.end(&game.Outcome{Winner: side.Other(), Reason: record.Resignation})
			return nil
		}
		return og.playMove(choice.Best)
	})
}

// playMove moves in a game in progress.
func (og *Game) playMove(move string) error {
	p := og.play
	side := og.turn.mover
	took := og.spent()
	node, s, err := og.addMove(p.Head, move)
	if err != nil {
		return err
	}
	if p.Clocks != nil {
		p.Clocks[side].spend(min(took, p.Clocks[side].left()-1)) // the caller has looked at the flag
		og.tree.set(node, func(n *sgf.Node) { p.Clocks[side].writeLeft(n, game.MoveID(side)) })
	}
	og.setHead(node)
	p.Spent = 0

	outcome := s.Outcome()
	if outcome == nil {
		p.Unjudged = p.StopAt != "" && !p.isEngine(side) && !wasStoppedAt(og.tree.node(node))
		return nil
	}
	if _, counted := s.(game.TerritoryScorer); counted {
		p.Phase = Counting
	} else {
		og.end(outcome)
	}
	return nil
}

// setHead makes the game stand at a child or an ancestor of its head, which becomes the end of the
// main line. Any moves that were tried from there stay as variations.
func (og *Game) setHead(node int) {
	t := og.tree
	og.play.Head = node
	og.play.forgetMove()
	if node != t.root {
		t.putFirst(node)
	}
	if len(t.node(node).Children) > 0 && !t.hasEndMark(t.node(node)) {
		t.place(t.add(node, nil), 0)
	}
}

// takeBack returns to the position before a move. A teaching game keeps the move as a variation.
func (og *Game) takeBack(node int) {
	if og.play.StopAt == "" {
		og.tree.remove(node)
	}
	og.setHead(og.tree.parent(node))
}

// addMove returns the child of a node that has a move, made if need be, and the game there.
func (og *Game) addMove(parent int, move string) (int, game.State, error) {
	r := og.tree.record
	path := og.tree.path(parent)
	s := r.StateAt(path)
	if len(path) > game.MaxMoves {
		return 0, nil, errTooLong
	}
	if err := PlayMove(s, move); err != nil {
		return 0, nil, err
	}

	// Add returns the child that has the move, or else adds one, here to a scratch copy of the parent.
	moves := s.Moves()
	trial := &sgf.Node{Children: slices.Clone(og.tree.node(parent).Children)}
	child := r.Add(trial, moves[len(moves)-1])
	if id, known := og.tree.ids[child]; known {
		return int(id), s, nil
	}
	og.tree.keepEnd(parent)
	return og.tree.add(parent, child.Properties), s, nil
}
