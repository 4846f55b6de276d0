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
	// deeperEffort multiplies the limits for each search of a suspected mistake.
	deeperEffort = 2
	// maxLineLength is the most moves of a variation that are worth showing.
	maxLineLength = 10
)

// Judge grades a move for the side to move in s, which it leaves as it is. It
// serves for a retry or a guess: the move is right unless its grade is faulty.
// The limits are for one position, and a suspected mistake takes up to six times as much again.
func Judge(ctx context.Context, e game.Engine, s game.State, move string, limits game.Limits) (Verdict, error) {
	turn := Turn{Number: len(s.Moves()) + 1, State: s, Move: move}
	a, err := newAnalysis(turn)
	if err == nil {
		err = newJudge(e, Effort(limits)).analyze(ctx, a)
	}
	if err != nil {
		return Verdict{}, err
	}
	return a.verdict(), nil
}

// JudgeAgainst is [Judge] where the best move is known. A shorter search than the one that
// found it might not, and would then pass any move that misses the point as well.
func JudgeAgainst(
	ctx context.Context, e game.Engine, s game.State, best, move string, limits game.Limits,
) (Verdict, error) {
	return Judge(ctx, knowingEngine{Engine: e, position: s.Position(), best: best}, s, move, limits)
}

// knowingEngine searches only the best move of one position.
type knowingEngine struct {
	game.Engine
	position, best string
}

func (e knowingEngine) Search(
	ctx context.Context, s game.State, limits game.Limits, report func(game.Analysis),
) (game.Analysis, error) {
	if s.Position() == e.position {
		limits.Only = []string{e.best}
	}
	return e.Engine.Search(ctx, s, limits, report)
}

// Effort returns the limits that a review has for each position.
func Effort(asked game.Limits) game.Limits {
	limits := game.Limits{Time: asked.Time, Nodes: asked.Nodes, Depth: asked.Depth, Lines: 1}
	if !limits.Bounded() {
		limits.Time = DefaultTime
	}
	return limits
}

// judge is an engine with the limits for a first search and for a deeper one.
type judge struct {
	engine        game.Engine
	first, deeper game.Limits
	// searched has the latest result for each position, which two moves may share.
	searched map[positionKey]evaluation
}

// positionKey tells apart the positions of one game.
type positionKey struct {
	moves    int
	position string
}

func keyOf(s game.State) positionKey {
	return positionKey{moves: len(s.Moves()), position: s.Position()}
}

func newJudge(e game.Engine, first game.Limits) *judge {
	return &judge{engine: e, first: first, deeper: scaled(first, deeperEffort), searched: map[positionKey]evaluation{}}
}

// scaled returns limits with their time and nodes multiplied, and one ply more of depth.
func scaled(limits game.Limits, factor float64) game.Limits {
	const largest = 1 << 62 // so that neither overflows
	limits.Time = time.Duration(min(factor*float64(limits.Time), largest))
	limits.Nodes = uint64(min(factor*float64(limits.Nodes), largest))
	if limits.Depth > 0 {
		limits.Depth++
	}
	return limits
}

// analysis is a move with what the searches have found about it.
type analysis struct {
	number        int
	move          string // as the engine spells it
	before, after game.State
	findings
}

type findings struct {
	// choice is the best move by a search of the position before, and better is
	// the same move, perhaps valued from the position after it.
	choice, better evaluation
	// played is the move itself, valued from the best reply, if there is one.
	played, reply evaluation
}

// newAnalysis returns an analysis with no findings yet.
func newAnalysis(t Turn) (*analysis, error) {
	a := &analysis{number: t.Number, before: t.State.Clone(), after: t.State.Clone()}
	if err := a.after.Play(t.Move); err != nil {
		return nil, err
	}
	moves := a.after.Moves()
	a.move = moves[len(moves)-1].Text
	return a, nil
}

// searchAround makes the first searches of the positions before and after a move.
func (j *judge) searchAround(ctx context.Context, a *analysis) (err error) {
	a.choice, err = j.searchOnce(ctx, a.before)
	if err != nil {
		return err
	}
	a.better = a.choice
	a.played, a.reply, err = searchAfter(ctx, j.searchOnce, a.after, a.move, a.choice)
	return err
}

// analyze is searchAround, and then a deeper search if the move is a suspect.
func (j *judge) analyze(ctx context.Context, a *analysis) error {
	err := j.searchAround(ctx, a)
	if err != nil || !a.suspect() {
		return err
	}

	a.played, a.reply, err = searchAfter(ctx, j.searchDeeper, a.after, a.move, a.choice)
	if err != nil {
		return err
	}
	return j.verify(ctx, a)
}

func (a *analysis) leadsTo(next *analysis) bool {
	return a != nil && a.after.Position() == next.before.Position()
}

// playedBest reports whether the move is the engine's choice.
func (a *analysis) playedBest() bool { return a.better.move() == a.move }

// suspect reports whether a move earns a deeper search. After a large loss even the
// engine's own move does, since the engine may have fallen into the same trap.
func (a *analysis) suspect() bool {
	loss := lossBetween(a.better, a.played)
	if a.playedBest() {
		return loss >= mistakeLoss
	}
	return loss >= suspectLoss || reasonOf(a.better, a.played) != ""
}

// verify searches deeper for a better move. Two searches differ by noise, and by
// who is to move. So a suspect is a fault only if a longer search still prefers
// another move, and the positions after the two, searched alike, bear that out.
func (j *judge) verify(ctx context.Context, a *analysis) (err error) {
	a.choice, err = j.searchDeeper(ctx, a.before)
	if err != nil {
		return err
	}
	a.better = a.choice

	grade, _ := gradeOf(a.better, a.played)
	forcedWin := a.better.mate > 0 || a.better.proved == game.Win
	if a.playedBest() || !grade.Faulty() || forcedWin {
		return nil
	}

	afterChoice := a.before.Clone()
	if err := afterChoice.Play(a.choice.move()); err != nil {
		return fmt.Errorf("the engine's move: %w", err)
	}
	a.better, _, err = searchAfter(ctx, j.searchDeeper, afterChoice, a.choice.move(), a.choice)
	return err
}

func (a *analysis) verdict() Verdict {
	side := a.before.ToMove()
	v := Verdict{
		Number: a.number,
		Side:   side,
		Move:   a.move,
		Grade:  Best,
		Points: pointsLost(a.better, a.better), // 0, or nil if the engine gives none
		Before: a.better.forBlack(side),
		Best:   a.better.move(),
		Line:   legalPrefix(a.before, a.better.pv),
		Reply:  legalPrefix(a.after, a.played.pv[1:]),
	}
	if !a.playedBest() {
		v.Loss = winrateLost(a.better, a.played)
		v.Points = pointsLost(a.better, a.played)
		v.Grade, v.Reason = gradeOf(a.better, a.played)
	}

	after := a.played
	if !v.Grade.Faulty() {
		after = after.smoothed(a.choice)
	}
	after.mate = -a.reply.mate // counted from after the move
	v.After = after.forBlack(side)
	return v
}

// searchFunc returns the best move in a state.
type searchFunc func(context.Context, game.State) (evaluation, error)

// searchOnce searches with the first limits, unless the position has been searched.
func (j *judge) searchOnce(ctx context.Context, s game.State) (evaluation, error) {
	if best, known := j.searched[keyOf(s)]; known {
		return best, ctx.Err()
	}
	return j.search(ctx, s, j.first)
}

func (j *judge) searchDeeper(ctx context.Context, s game.State) (evaluation, error) {
	return j.search(ctx, s, j.deeper)
}

func (j *judge) search(ctx context.Context, s game.State, limits game.Limits) (evaluation, error) {
	result, err := j.engine.Search(ctx, s, limits, nil)
	if ctx.Err() != nil {
		return evaluation{}, ctx.Err() // a search cut short is no evidence
	}
	if err != nil {
		return evaluation{}, err
	}

	best := result.Candidates[0]
	if !best.HasValue() {
		if !result.Resign {
			return evaluation{}, errors.New("the engine gives no value with its move, so it cannot review")
		}
		best.Winrate = 0
	}
	found := evaluationOf(best)
	j.searched[keyOf(s)] = found
	return found, nil
}

// searchAfter values the move that led to a state, and returns the best reply if
// there is one. Expected is the value of the position before the move.
func searchAfter(
	ctx context.Context, search searchFunc, s game.State, move string, expected evaluation,
) (played, reply evaluation, err error) {
	// A pass that ends a counted game, against the engine's advice, costs the turn. It is
	// valued as if play resumed, or it would never be a fault.
	_, counted := s.(game.TerritoryScorer)
	resumes := counted && move != expected.move()
	if s.Outcome() != nil && !resumes {
		return terminalEvaluation(s, move, expected), evaluation{}, nil
	}
	reply, err = search(ctx, s)
	return reply.backedUp(move), reply, err
}

// terminalEvaluation values the move that ended a game. Expected is as for searchAfter.
func terminalEvaluation(s game.State, move string, expected evaluation) evaluation {
	e := evaluation{pv: []string{move}}
	if _, counted := s.(game.TerritoryScorer); counted {
		// The outcome depends on which stones the players agreed were dead.
		e.winrate = expected.winrate
		e.lead = expected.lead
		e.playouts = expected.playouts
		return e
	}

	var result string
	switch s.Outcome().Winner {
	case game.Nobody:
		result = game.Draw
		e.winrate = 0.5
	case s.ToMove():
		result = game.Loss
		e.mate = -1
	default:
		result = game.Win
		e.winrate = 1
		e.mate = 1
	}
	if expected.proved != "" {
		e.proved = result
	}
	return e
}

// legalPrefix returns the start of a line, as far as it can be played from s.
func legalPrefix(s game.State, line []string) []string {
	s = s.Clone()
	legal := []string{}
	for _, move := range line[:min(len(line), maxLineLength)] {
		if s.Play(move) != nil {
			break
		}
		legal = append(legal, move)
	}
	return legal
}
