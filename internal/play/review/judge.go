package review

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/kishi/kishi/internal/game"
)

const (
	// DefaultTime is spent on a position if the limits have no bound.
	DefaultTime = 300 * time.Millisecond
	// closerEffort multiplies the limits for each search of a closer look.
	closerEffort = 2
	// longestLine is the most moves of a variation that are worth showing.
	longestLine = 10
)

// Judge grades a move for the side to move in s, which it leaves as it is. It
// serves for a retry or a guess: the move is right unless its grade is faulty.
// The limits are as for [Run].
func Judge(ctx context.Context, e game.Engine, s game.State, move string, limits game.Limits) (Verdict, error) {
	h, err := newJudge(e, limits).hear(ctx, Turn{len(s.Moves()) + 1, s, move}, nil)
	if err != nil {
		return Verdict{}, err
	}
	return h.verdict(), nil
}

// judge is an engine with the limits for a first look and for a closer one.
type judge struct {
	engine        game.Engine
	first, closer game.Limits
}

// Effort returns the limits under which a review first searches each position.
func Effort(asked game.Limits) game.Limits {
	limits := game.Limits{Time: asked.Time, Nodes: asked.Nodes, Depth: asked.Depth, Lines: 1}
	if !limits.Bounded() {
		limits.Time = DefaultTime
	}
	return limits
}

func newJudge(e game.Engine, limits game.Limits) *judge {
	first := Effort(limits)
	closer := first
	closer.Time, closer.Nodes = max(first.Time, closerEffort*first.Time), max(first.Nodes, closerEffort*first.Nodes)
	if closer.Depth > 0 {
		closer.Depth++
	}
	return &judge{engine: e, first: first, closer: closer}
}

// hearing is the evidence on one move.
type hearing struct {
	number        int
	move          string // as the engine spells it
	before, after game.State
	// choice is the best move by a search of the position before, and better is
	// the same move, perhaps valued from the position after it.
	choice, better opinion
	// played is the move itself, valued from the best reply, if there is one.
	played, reply opinion
}

// hear searches both sides of a move. If last led to it, the first is known already.
func (j *judge) hear(ctx context.Context, t Turn, last *hearing) (h *hearing, err error) {
	h = &hearing{number: t.Number, before: t.State.Clone(), after: t.State.Clone()}
	if err := h.after.Play(t.Move); err != nil {
		return nil, err
	}
	moves := h.after.Moves()
	h.move = moves[len(moves)-1].Text
	if last.leadsTo(h) {
		h.choice = last.reply
	} else if h.choice, err = j.search(ctx, h.before, j.first); err != nil {
		return nil, err
	}
	h.better = h.choice
	h.played, h.reply, err = j.searchAfter(ctx, h.after, h.move, h.choice, j.first)
	if err != nil || !h.suspect() {
		return h, err
	}
	h.played, h.reply, err = j.searchAfter(ctx, h.after, h.move, h.choice, j.closer)
	if err != nil {
		return nil, err
	}
	return h, j.seekBetter(ctx, h)
}

func (h *hearing) leadsTo(next *hearing) bool {
	return h != nil && len(h.reply.line) > 0 && h.after.Position() == next.before.Position()
}

func (h *hearing) agrees() bool { return h.better.line[0] == h.move }

// suspect reports whether a move earns a closer look. After a large fall even the
// engine's own move does, since the engine may have fallen into the same trap.
func (h *hearing) suspect() bool {
	fall := harmOf(h.better, h.played)
	return fall >= mistakeLoss || !h.agrees() && (fall >= suspectLoss || reasonOf(h.better, h.played) != "")
}

// seekBetter looks harder for a better move. Two searches differ by noise, and by
// who is to move. So a suspect is convicted only if a longer search still prefers
// another move, and the positions after the two, searched alike, bear that out.
func (j *judge) seekBetter(ctx context.Context, h *hearing) (err error) {
	h.choice, err = j.search(ctx, h.before, j.closer)
	if err != nil {
		return err
	}
	h.better = h.choice
	if grade, _ := gradeOf(h.better, h.played); h.agrees() || !grade.Faulty() || h.better.mate > 0 || h.better.proved == game.Win {
		return nil
	}
	other := h.before.Clone()
	if err := other.Play(h.choice.line[0]); err != nil {
		return fmt.Errorf("the engine's move: %w", err)
	}
	h.better, _, err = j.searchAfter(ctx, other, h.choice.line[0], h.choice, j.closer)
	return err
}

// reconsider corrects a hearing if the next has shown the position between them
// to be far from what it seemed, as after a sacrifice, and reports whether it did.
func (j *judge) reconsider(ctx context.Context, h, next *hearing) (bool, error) {
	worth := next.better
	if next.agrees() || next.played.winrate > worth.winrate {
		worth = next.played
	}
	if !h.leadsTo(next) || max(harmOf(worth, h.reply), harmOf(h.reply, worth)) < mistakeLoss {
		return false, nil
	}
	h.played, h.reply = worth.behind(h.move), worth
	if !h.suspect() {
		return true, nil
	}
	return true, j.seekBetter(ctx, h)
}

func (h *hearing) verdict() Verdict {
	side, after := h.before.ToMove(), h.played
	v := Verdict{
		Number: h.number, Side: side, Move: h.move, Grade: Best, Before: h.better.value(side),
		Best: h.better.line[0], Line: legalPart(h.before, h.better.line), Reply: legalPart(h.after, h.played.line[1:]),
	}
	v.Points = pointsOf(h.better, h.better)
	if !h.agrees() {
		v.Loss, v.Points = lossOf(h.better, h.played), pointsOf(h.better, h.played)
		v.Grade, v.Reason = gradeOf(h.better, h.played)
	}
	if !v.Grade.Faulty() {
		after = after.steadied(h.choice)
	}
	after.mate = -h.reply.mate // counted from after the move
	v.After = after.value(side)
	return v
}

// search returns the best move in a state.
func (j *judge) search(ctx context.Context, s game.State, limits game.Limits) (opinion, error) {
	a, err := j.engine.Search(ctx, s, limits, nil)
	if ctx.Err() != nil {
		return opinion{}, ctx.Err() // a search cut short is no evidence
	}
	if err != nil {
		return opinion{}, err
	}
	best := a.Candidates[0]
	if !best.Valued() {
		if !a.Resign {
			return opinion{}, errors.New("the engine gives no value with its move, so it cannot review")
		}
		best.Winrate = 0
	}
	return opinionOf(best), nil
}

// searchAfter values the move that led to a state, and returns the best reply if
// there is one. Expected is the value of the position before the move.
func (j *judge) searchAfter(ctx context.Context, s game.State, move string, expected opinion, limits game.Limits) (played, reply opinion, err error) {
	// A pass that ends a counted game, against the engine's advice, costs the turn. It is
	// valued as if play resumed, or it would never be a fault.
	outcome := s.Outcome()
	_, counted := s.(game.TerritoryScorer)
	if outcome == nil || counted && move != expected.line[0] {
		reply, err = j.search(ctx, s, limits)
		return reply.behind(move), reply, err
	}
	played.line = []string{move}
	if counted {
		// The outcome depends on which stones the players agreed were dead.
		played.winrate, played.lead, played.playouts = expected.winrate, expected.lead, expected.playouts
		return played, reply, nil
	}
	switch outcome.Winner {
	case game.Nobody:
		played.winrate = 0.5
	case s.ToMove():
		played.mate = -1
	default:
		played.winrate, played.mate = 1, 1
	}
	if expected.proved != "" {
		played.proved = [...]string{game.Loss, game.Draw, game.Win}[int(2*played.winrate)]
	}
	return played, reply, nil
}

// legalPart returns the start of a line, as far as it can be played from s.
func legalPart(s game.State, line []string) []string {
	s = s.Clone()
	legal := []string{}
	for _, move := range line[:min(len(line), longestLine)] {
		if s.Play(move) != nil {
			break
		}
		legal = append(legal, move)
	}
	return legal
}
