// Package answertree turns a position of any game into a problem, whose answers a [game.Prover] proves.
//
// [Build] is the whole of it. The record that it returns begins at the position, and names the end of
// each line [record.Correct] or [record.Wrong]. It has the right first moves, the plausible wrong ones
// with their refutations, and, as far as time allows, other moves for both sides along the main line.
package answertree

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
)

// The reasons why a position makes no problem.
var (
	ErrUnknown  = errors.New("the solver could not prove the result, which is unknown")
	ErrNoAnswer = errors.New("no move succeeds")
	ErrSettled  = errors.New("the result does not depend on finding a move")
)

const (
	maxWrongTries = 6  // first moves
	maxSideLines  = 24 // moves tried beside the main line, after its first
	maxLineMoves  = 99
	// fewMoves is the most legal moves of which all are worth trying, as after a check.
	fewMoves = 8
	// sideMemoryMB is for each search after the proof, which are many and small.
	sideMemoryMB = 16
)

type builder struct {
	prover  game.Prover
	options game.EngineOptions
	start   game.State
	proof   *game.Proof
	record  *record.Record
}

// Build returns the problem that a question poses at a state, for the side to move.
func Build(
	ctx context.Context, g game.Game, s game.State, prover game.Prover, q game.Question, o game.EngineOptions,
) (*record.Record, error) {
	start, err := diagram(g, s)
	if err != nil {
		return nil, err
	}
	if start.Outcome() != nil {
		return nil, ErrSettled
	}
	q.Brief = false
	proof, err := prover.Prove(ctx, start.Clone(), q, o)
	if err != nil {
		return nil, err
	}
	if err := checkProof(proof, start); err != nil {
		return nil, err
	}

	o.MemoryMB = sideMemoryMB
	b := builder{prover: prover, options: o, start: start, proof: proof, record: record.FromState(g, start)}
	b.markTarget()
	mainLine, proved := b.rightLine(ctx, proof.Moves[:1])
	if !proved {
		return nil, ErrUnknown
	}
	b.add(mainLine, record.Correct)
	for _, move := range proof.Moves[1:] {
		line, _ := b.rightLine(ctx, []string{move}) // its first move is proved in any case
		b.add(line, record.Correct)
	}
	b.addWrongTries(ctx)
	b.addSideLines(ctx, mainLine)
	return b.record, nil
}

// diagram returns a position without its history, as the problem's file will have it.
func diagram(g game.Game, s game.State) (game.State, error) {
	view := s.View()
	view.Tallies = [2][]game.Tally{}
	base := maps.Clone(s.Setup())
	delete(base, "handicap")
	setup, err := g.Compose(base, view, s.ToMove())
	if err != nil {
		return nil, err
	}
	return g.StartProblem(setup)
}

func checkProof(proof *game.Proof, start game.State) error {
	everyMoveWins := len(proof.Points) > 0 && len(proof.Moves) == len(start.Legal())
	switch {
	case proof.Result == game.Unproved:
		return ErrUnknown
	case everyMoveWins || slices.Contains(proof.Remarks, "settled") || slices.Contains(proof.Remarks, "waits"):
		return ErrSettled
	case len(proof.Moves) == 0:
		return ErrNoAnswer
	}
	return nil
}

// markTarget puts triangles on the stones in question, which tell the trainer the goal.
func (b *builder) markTarget() {
	var marks []record.Mark
	for _, assumption := range b.proof.Assumptions {
		for _, sign := range assumption.Signs {
			if assumption.Key == "target" || assumption.Key == "rival" {
				marks = append(marks, record.Mark{Kind: "triangle", Cell: sign.Cell})
			}
		}
	}
	b.record.SetMarks(b.record.Root, marks)
}

// try returns the prover's reply to some moves, or nil if it has proved nothing.
func (b *builder) try(ctx context.Context, moves []string) *game.Reply {
	if ctx.Err() != nil {
		return nil
	}
	reply, err := b.prover.Try(ctx, b.start.Clone(), b.proof.Terms, moves, b.options)
	if err != nil || ctx.Err() != nil || reply.Result == game.Unproved {
		return nil
	}
	return reply
}

// rightLine goes on with best play after some moves that succeed, to the player's last move. It
// reports whether it got that far. A prover may give the whole line at once, or one move at a time.
func (b *builder) rightLine(ctx context.Context, moves []string) (line []string, whole bool) {
	if len(b.proof.Line) > 1 && slices.Equal(moves, b.proof.Line[:1]) {
		return toPlayersMove(b.proof.Line), true
	}
	line = moves
	for len(line) < maxLineMoves {
		reply := b.try(ctx, line)
		if reply == nil {
			return toPlayersMove(line), false
		}
		line = slices.Concat(line, reply.Moves)
		if len(reply.Moves) != 1 {
			break
		}
	}
	return toPlayersMove(line), true
}

// toPlayersMove leaves out a last move of the opponent's.
func toPlayersMove(line []string) []string { return line[:len(line)-1+len(line)%2] }

// addWrongTries adds the prover's own failures, or the losing moves that look best.
func (b *builder) addWrongTries(ctx context.Context) {
	for _, failure := range b.proof.Failures[:min(len(b.proof.Failures), maxWrongTries)] {
		if failure.Result != game.Unproved {
			b.add(failure.Moves, record.Wrong)
		}
	}

	failing := slices.DeleteFunc(slices.Clone(b.proof.Points), func(p game.Point) bool {
		return p.Result == game.Win || p.Result == game.Unproved
	})
	slices.SortStableFunc(failing, func(p, q game.Point) int { return cmp.Compare(q.Winrate, p.Winrate) })
	for _, point := range failing[:min(len(failing), maxWrongTries)] {
		line := []string{point.Move}
		if reply := b.try(ctx, line); reply != nil {
			line = append(line, reply.Moves...)
		}
		b.add(line, record.Wrong)
	}
}

// addSideLines adds other defences along the main line, and other moves of the player's.
func (b *builder) addSideLines(ctx context.Context, mainLine []string) {
	tried := 0
	s := b.start.Clone()
	for played := 1; played < len(mainLine); played++ {
		var err error
		s, err = game.PlayAnyway(s, mainLine[played-1])
		if err != nil {
			return
		}
		for _, move := range b.plausible(s) {
			if move != mainLine[played] && tried < maxSideLines {
				tried++
				b.addSideLine(ctx, slices.Concat(mainLine[:played], []string{move}))
			}
		}
	}
}

// plausible returns all the legal moves if they are few, and otherwise those that the proof mentions.
func (b *builder) plausible(s game.State) []string {
	legal := slices.DeleteFunc(s.Legal(), func(move string) bool { return move == game.Pass })
	if len(legal) <= fewMoves {
		return legal
	}
	mentioned := slices.Concat(b.proof.Moves, b.proof.Line)
	for _, failure := range b.proof.Failures {
		mentioned = append(mentioned, failure.Moves[0])
	}
	return slices.DeleteFunc(legal, func(move string) bool { return !slices.Contains(mentioned, move) })
}

// addSideLine adds some moves, of which the last leaves the main line, with what follows.
func (b *builder) addSideLine(ctx context.Context, moves []string) {
	if byPlayer := len(moves)%2 == 1; byPlayer {
		reply := b.try(ctx, moves)
		if reply == nil || reply.Result == game.NoCheck {
			return
		}
		if !reply.Right {
			b.add(slices.Concat(moves, reply.Moves), record.Wrong)
			return
		}
	}
	line, whole := b.rightLine(ctx, moves)
	if whole && len(line) >= len(moves) {
		b.add(line, record.Correct)
	}
}

// add puts a line in the tree, and names its end.
func (b *builder) add(line []string, answer record.Answer) {
	n := b.record.Root
	side := b.start.ToMove()
	for _, move := range line {
		n = b.record.Add(n, game.Move{Side: side, Text: move})
		side = side.Other()
	}
	record.SetAnswer(n, answer)
}
