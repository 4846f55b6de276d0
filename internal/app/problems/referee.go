package problems

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/problem"
	"github.com/kishi/kishi/internal/records/record"
)

// proofReferee judges a mating problem or an endgame by proof alone, so any move that still wins is right.
type proofReferee struct {
	prover game.ProblemSource
	start  game.State
}

func newProvedProblem(prover game.ProblemSource, r *record.Record) (*problem.Problem, error) {
	start, err := r.StateAfter(0)
	if err != nil {
		return nil, err
	}
	task := problem.Task{Goal: "mate", Note: problem.Note{Comment: record.Comment(r.Root)}}
	if prover.ProblemGoal() == game.Win {
		task.Goal = "win"
	} else if outcome := r.End().Outcome(); outcome != nil && outcome.Winner == start.ToMove() {
		task.Goal = "mate-in"
		task.Plies = r.Length()
	}
	return &problem.Problem{Referee: proofReferee{prover, start}, Task: task, Start: start}, nil
}

func (ref proofReferee) prove(ctx context.Context, o game.EngineOptions) *game.Proof {
	proof, err := ref.prover.Prove(ctx, ref.start.Clone(), game.Question{Brief: true}, o)
	if err != nil {
		return &game.Proof{}
	}
	return proof
}

// checkTime is enough to see that a record is a whole game, rather than a problem.
const checkTime = 50 * time.Millisecond

// check returns an error if there is plainly no mate or win.
func (ref proofReferee) check() error {
	ctx, cancel := context.WithTimeout(context.Background(), checkTime)
	defer cancel()
	occupied := func(c game.Cell) bool { return c.Side != game.Nobody }
	if ref.prover.ProblemGoal() == game.Win && !slices.ContainsFunc(ref.start.View().Cells, occupied) {
		return errors.New("it is not a problem: it begins on the empty board")
	}
	switch ref.prove(ctx, game.EngineOptions{MemoryMB: 16}).Result {
	case game.NoMate:
		return errors.New("it is not a problem: the side that begins has no mate by checks")
	case game.Loss, game.Draw:
		return errors.New("it is not a problem: the side that begins has no win")
	}
	return nil
}

func (ref proofReferee) Judge(ctx context.Context, moves []string, o game.EngineOptions) problem.Judgement {
	reply, err := ref.prover.Try(ctx, ref.start, nil, moves, o)
	if err != nil || reply.Result == game.Unproved {
		return problem.Judgement{Outcome: problem.Unjudged}
	}
	j := problem.Judgement{Outcome: problem.InProgress, Proved: &reply.Finding}
	if len(reply.Moves) > 0 {
		j.Reply = reply.Moves[0]
	}
	if !reply.Right {
		j.Outcome = problem.Wrong
	} else if reply.Result == game.Mated || reply.Result == game.Won {
		j.Outcome = problem.Solved
	}
	return j
}

func (ref proofReferee) Line(ctx context.Context, moves []string, o game.EngineOptions) []problem.Step {
	ref.start = ref.start.Clone()
	if game.PlayAll(ref.start, moves) != nil {
		return nil
	}
	return problem.Steps(ref.prove(ctx, o).Line)
}

func (proofReferee) Lists([]string) bool { return false }
