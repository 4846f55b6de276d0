package puzzles

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/exercise"
	"github.com/kishi/kishi/internal/records/record"
)

// mate judges a mating problem or an endgame by proof alone, so any move that still wins is right.
type mate struct {
	prover game.PuzzleSource
	start  game.State
}

func newMate(prover game.PuzzleSource, r *record.Record) (*exercise.Exercise, error) {
	start, err := r.StateAfter(0)
	if err != nil {
		return nil, err
	}
	task := exercise.Task{Goal: "mate", Note: exercise.Note{Comment: record.Comment(r.Root)}}
	if prover.PuzzleGoal() == game.Win {
		task.Goal = "win"
	} else if outcome := r.End().Outcome(); outcome != nil && outcome.Winner == start.ToMove() {
		task.Goal, task.Plies = "mate-in", r.Length()
	}
	return &exercise.Exercise{Referee: mate{prover, start}, Task: task, Start: start}, nil
}

func (m mate) prove(ctx context.Context, o game.EngineOptions) *game.Proof {
	proof, err := m.prover.Prove(ctx, m.start.Clone(), game.Question{Brief: true}, o)
	if err != nil {
		return &game.Proof{}
	}
	return proof
}

// checkingTime is enough to see that a record is a whole game, rather than a problem.
const checkingTime = 50 * time.Millisecond

// check returns an error if there is plainly no mate or win.
func (m mate) check() error {
	ctx, cancel := context.WithTimeout(context.Background(), checkingTime)
	defer cancel()
	if m.prover.PuzzleGoal() == game.Win && !slices.ContainsFunc(m.start.View().Cells, func(c game.Cell) bool { return c.Side != game.Nobody }) {
		return errors.New("it is not a problem: it begins on the empty board")
	}
	switch m.prove(ctx, game.EngineOptions{MemoryMB: 16}).Result {
	case game.NoMate:
		return errors.New("it is not a problem: the side that begins has no mate by checks")
	case game.Loss, game.Draw:
		return errors.New("it is not a problem: the side that begins has no win")
	}
	return nil
}

func (m mate) Judge(ctx context.Context, moves []string, o game.EngineOptions) exercise.Judgement {
	reply, err := m.prover.Try(ctx, m.start, nil, moves, o)
	if err != nil || reply.Result == game.Unproved {
		return exercise.Judgement{Outcome: exercise.Unjudged}
	}
	j := exercise.Judgement{Outcome: exercise.Going, Proved: &reply.Finding}
	if len(reply.Moves) > 0 {
		j.Reply = reply.Moves[0]
	}
	if !reply.Right {
		j.Outcome = exercise.Wrong
	} else if reply.Result == game.Mated || reply.Result == game.Won {
		j.Outcome = exercise.Solved
	}
	return j
}

func (m mate) Line(ctx context.Context, moves []string, o game.EngineOptions) []exercise.Step {
	m.start = m.start.Clone()
	if game.PlayAll(m.start, moves) != nil {
		return nil
	}
	return exercise.Steps(m.prove(ctx, o).Line)
}

func (mate) Lists([]string) bool { return false }
