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
	return newJudge(e, limits).judge(ctx, Turn{len(s.Moves()) + 1, s, move})
}

// judge grades the moves of one game.
type judge struct {
	engine        game.Engine
	first, closer game.Limits
	// last is the position after the last move judged, and next the best move there.
	last string
	next opinion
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

func (j *judge) judge(ctx context.Context, t Turn) (v Verdict, err error) {
	after := t.State.Clone()
	if err := after.Play(t.Move); err != nil {
		return v, err
	}
	moves := after.Moves()
	move, side := moves[len(moves)-1].Text, t.State.ToMove() // as the engine spells it

	// Step 1. Search both sides of the move. The first is usually known already.
	better := j.next
	if j.last != t.State.Position() || len(better.line) == 0 {
		if better, err = j.search(ctx, t.State, j.first); err != nil {
			return v, err
		}
	}
	played, next, err := j.searchAfter(ctx, after, move, better, j.first)
	if err != nil {
		return v, err
	}

	// Step 2. Two searches differ by noise, and by who is to move. So a suspect is
	// convicted only if a longer search still prefers another move, and the
	// positions after the two, searched alike, bear that out. Even the engine's
	// own move is suspect after a large fall, since it may have fallen into the same trap.
	fall, before := lossOf(better, played), better
	if fall >= mistakeLoss || better.line[0] != move && (fall >= suspectLoss || reasonOf(better, played) != "") {
		if played, next, err = j.searchAfter(ctx, after, move, better, j.closer); err != nil {
			return v, err
		}
		if better, err = j.search(ctx, t.State, j.closer); err != nil {
			return v, err
		}
		before = better
		if grade, _ := gradeOf(better, played); better.line[0] != move && grade.Faulty() && better.mate <= 0 {
			other := t.State.Clone()
			if err := other.Play(better.line[0]); err != nil {
				return v, fmt.Errorf("the engine's move: %w", err)
			}
			if better, _, err = j.searchAfter(ctx, other, better.line[0], better, j.closer); err != nil {
				return v, err
			}
		}
	}
	j.last, j.next = after.Position(), next

	// Step 3. Grade it.
	v = Verdict{
		Number: t.Number, Side: side, Move: move, Grade: Best, Before: better.value(side),
		Best: better.line[0], Line: legalPart(t.State, better.line), Reply: legalPart(after, played.line[1:]),
	}
	if v.Best != move {
		v.Loss = lossOf(better, played)
		v.Grade, v.Reason = gradeOf(better, played)
	}
	if !v.Grade.Faulty() {
		played = played.steadied(before)
	}
	played.mate = -next.mate // counted from after the move
	v.After = played.value(side)
	return v, nil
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
	outcome := s.Outcome()
	if outcome == nil {
		reply, err = j.search(ctx, s, limits)
		return reply.behind(move), reply, err
	}
	played.line = []string{move}
	if _, counted := s.(game.Counter); counted {
		// The outcome depends on which stones the players agreed were dead.
		played.winrate, played.playouts = expected.winrate, expected.playouts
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
