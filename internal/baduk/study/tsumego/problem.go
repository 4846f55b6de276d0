// Package tsumego is life and death as a person meets it: a question about a game, or
// a problem to work through.
//
// prover.go puts package solver behind [game.Prover]. problem.go judges moves in a
// problem, by its answer tree and by the solver. draft.go, race.go and
// generate.go compose problems, format.go writes and reads them, and set.go holds the built-in ones.
package tsumego

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/solver"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/problem"
	"github.com/kishi/kishi/internal/records/record"
)

// Problem is a problem ready to be played. It is safe for concurrent use.
type Problem struct {
	// Start is the diagram, with the player to move. Clone it before playing.
	Start game.State
	// Goal is "live", "kill" or "race" if the file marks a target, and otherwise "".
	Goal solver.Goal
	problem.Note

	problem  solver.Problem
	answers  problem.Tree
	solution atomic.Pointer[solver.Solution]
}

// Kind is life and death, for the app's Problems page.
var Kind = problem.Kind{Graded: BuiltIn, Read: func(r *record.Record) (*problem.Problem, error) {
	e, err := NewProblem(r)
	if err != nil {
		return nil, err
	}
	return &problem.Problem{Referee: e, Task: problem.Task{Goal: string(e.Goal), Note: e.Note}, Start: e.Start}, nil
}}

// NewProblem reads the diagram that a record begins with, and its answers.
func NewProblem(r *record.Record) (*Problem, error) {
	p, err := solver.FromRecord(r, new(0))
	if err != nil {
		return nil, err
	}
	var stones [3]int
	for point := range p.Board.Points() {
		stones[p.Board.At(point)]++
	}

	if stones[baduk.Black] == 0 || stones[baduk.White] == 0 {
		return nil, errors.New("it is not a problem: it does not begin with stones of both colours")
	}
	p.ToMove = cmp.Or(p.ToMove, baduk.Black)
	e := &Problem{problem: p}
	e.Start, err = r.StateAfter(0)
	if err == nil {
		err = game.GiveTurn(e.Start, sideOf(p.ToMove))
	}
	if err != nil {
		return nil, err
	}
	if len(p.Target) > 0 {
		e.Goal, _ = goalFor(p, cmp.Or(p.Goal, solver.Live)) // a record has no goal that is not one
	}

	e.answers = problem.ReadTree(r, e.Start, func(diagram problem.Note) bool { return isCrossed(p.Target, diagram) })
	e.Note = e.answers.Note()
	if len(p.Region) > 0 {
		e.Marks = slices.DeleteFunc(slices.Clone(e.Marks), func(m record.Mark) bool { return m.Kind == "cross" })
	}
	return e, nil
}

// isCrossed reports whether crosses mark the target, as they do in files that list only right lines.
func isCrossed(target []baduk.Point, diagram problem.Note) bool {
	return len(target) > 0 && slices.ContainsFunc(diagram.Marks, func(m record.Mark) bool {
		return m.Kind == "cross" && m.Cell == target[0].String()
	})
}

// Judge implements [problem.Referee].
func (e *Problem) Judge(ctx context.Context, moves []string, o game.EngineOptions) problem.Judgement {
	return e.answers.Judge(moves, func() (problem.Judgement, bool) { return e.bySolver(ctx, moves, o) })
}

// solve returns the solver's solution, or nil if it has none that can be trusted. One
// that finds no move to matter, or not the file's, is about some other question.
func (e *Problem) solve(ctx context.Context, o game.EngineOptions) *solver.Solution {
	s := e.solution.Load()
	if s == nil {
		// Half the time is kept for the move that is to be judged.
		half := ctx
		if deadline, limited := ctx.Deadline(); limited {
			var cancel func()
			half, cancel = context.WithTimeout(ctx, time.Until(deadline)/2)
			defer cancel()
		}
		var err error
		s, err = solver.Solve(half, e.problem, options(o))
		if err != nil {
			return nil
		}
		if ctx.Err() == nil {
			e.solution.Store(s)
		}
	}

	right := e.answers.RightMoves()
	listed := func(p baduk.Point) bool { return len(right) == 0 || slices.Contains(right, p.String()) }
	if s.Result == solver.Unknown || s.Settled && !s.Waits || !slices.ContainsFunc(s.Moves, listed) {
		return nil
	}
	return s
}

// longestTry ends a try in which the player has kept the result for so many moves.
const longestTry = 41

// quickNodes is the size of a solution up to which moves are tried on one thread, so that
// a move gets the same reply at every sitting. All the built-in problems are smaller.
const quickNodes = 200_000

// try returns the solver's answer to some moves, or nil if it has none.
func (e *Problem) try(ctx context.Context, s *solver.Solution, moves []string, o game.EngineOptions) *solver.Reply {
	points, err := parsePoints(moves)
	if err != nil {
		return nil
	}
	if s.Nodes <= quickNodes {
		o.Threads = 1
	}
	reply, err := solver.Try(ctx, e.problem, s.Assumptions, points, options(o))
	if err != nil || reply.Result == solver.Unknown {
		return nil
	}
	return reply
}

func (e *Problem) bySolver(ctx context.Context, moves []string, o game.EngineOptions) (j problem.Judgement, ok bool) {
	s := e.solve(ctx, o)
	if s == nil {
		return j, false
	}
	reply := e.try(ctx, s, moves, o)
	if reply == nil {
		return j, false
	}

	j.Proved = new(finding(reply.Verdict))
	if len(reply.Line) > 0 {
		j.Reply = reply.Line[0].String()
	}
	aim := s.Verdict
	if s.Waits { // the ko that the attacker starts when it likes
		aim = solver.Verdict{Result: solver.Ko, KoFirst: s.Assumptions.Defender}
	} else if aim.MaybeSeki {
		aim.Result = solver.Seki
	}

	loss := rankForDefender(aim, s.Assumptions.Defender) - rankForDefender(reply.Verdict, s.Assumptions.Defender)
	if s.Assumptions.ToMove != s.Assumptions.Defender {
		loss = -loss
	}
	asGoodAsAny := aim.Result == reply.Result && reply.Right && len(moves) > 1
	switch {
	case ctx.Err() != nil: // the line may have been cut short
		return j, false
	case loss > 0 && !asGoodAsAny, s.Waits && !reply.Right:
		j.Outcome = problem.Wrong
	case len(reply.Line) < 2 || len(moves) >= longestTry:
		j.Outcome = problem.Solved
	default:
		j.Outcome = problem.InProgress
	}
	return j, true
}

// rankForDefender orders verdicts, from the worst for the defender.
func rankForDefender(v solver.Verdict, defender baduk.Color) int {
	switch {
	case v.Result == solver.Dead:
		return 0
	case v.Result == solver.Ko && v.KoFirst != defender:
		return 1
	case v.Result == solver.Ko:
		return 2
	case v.Result == solver.Seki:
		return 3
	}
	return 4
}

// Line implements [problem.Referee]. It is the file's, and the solver's where the file has none.
func (e *Problem) Line(ctx context.Context, moves []string, o game.EngineOptions) []problem.Step {
	if steps := e.answers.Line(moves); steps != nil {
		return steps
	}
	s := e.solve(ctx, o)
	if s == nil {
		return nil
	}
	if len(moves) == 0 && len(s.Line) > 0 {
		return problem.Steps(names(s.Line))
	}
	if reply := e.try(ctx, s, moves, o); reply != nil {
		return problem.Steps(names(reply.Line))
	}
	return nil
}

// Lists implements [problem.Referee].
func (e *Problem) Lists(moves []string) bool { return e.answers.Lists(moves) }
