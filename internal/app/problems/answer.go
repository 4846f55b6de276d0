package problems

import (
	"context"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/problem"
)

// answer is a whole try that solves a problem.
type answer struct {
	steps     []problem.Step
	positions []opengame.Position // after each step
	// judgements has the judgement of each of the player's moves.
	judgements []problem.Judgement
	end        game.State
}

func newAnswer(start game.State) *answer {
	return &answer{steps: []problem.Step{}, positions: []opengame.Position{}, end: start}
}

func (a *answer) moves() (moves []string) {
	for _, step := range a.steps {
		moves = append(moves, step.Move)
	}
	return moves
}

// beginsWith reports whether there is an answer, and it begins with some moves.
func (a *answer) beginsWith(moves []string) bool {
	if a == nil || len(moves) > len(a.steps) {
		return false
	}
	return slices.EqualFunc(a.moves()[:len(moves)], moves, strings.EqualFold)
}

// add appends a step, and reports whether it could be played.
func (a *answer) add(step problem.Step) bool {
	after, err := game.PlayAnyway(a.end.Clone(), step.Move)
	if err != nil || len(a.steps) == opengame.MaxLineMoves {
		return false
	}
	a.steps = append(a.steps, step)
	a.positions = append(a.positions, opengame.DescribeLine(a.end, []string{step.Move})[1])
	a.end = after
	return true
}

// findAnswer finds the answer by playing the referee's own line against it, so that the answer
// has the replies that a person would get, and ends where they would have solved the problem.
func (l *loadedProblem) findAnswer(search Searcher) (*answer, error) {
	a := newAnswer(l.Start)
	var line []problem.Step
	for going := true; going; {
		// Play the next move of the referee's line, asking for a new line if there is none.
		if len(line) == 0 {
			err := search(func(ctx context.Context, o game.EngineOptions) { line = l.Line(ctx, a.moves(), o) })
			if err != nil {
				return nil, err
			}
		}
		if len(line) == 0 || !a.add(line[0]) {
			break
		}

		// The reply is the one that a person would get. If the line has another, drop the line.
		j, err := l.judge(a.moves(), search)
		if err != nil {
			return nil, err
		}
		expected := problem.Step{}
		if len(line) > 1 {
			expected = line[1]
		}
		if j.Outcome != problem.InProgress && j.Outcome != problem.Solved {
			// The line was proved as a whole, though this move could not be on its own.
			j = problem.Judgement{Outcome: problem.InProgress, Reply: expected.Move}
		}
		if j.Reply == expected.Move {
			line = line[min(len(line), 2):]
		} else {
			expected = problem.Step{Move: j.Reply}
			line = nil
		}
		a.judgements = append(a.judgements, j)
		going = j.Reply != "" && a.add(expected) && j.Outcome == problem.InProgress
	}
	if len(a.judgements) > 0 {
		a.judgements[len(a.judgements)-1].Outcome = problem.Solved
	}
	return a, nil
}

// shownAnswer returns the answer, which is the same each time if there is one.
func (l *loadedProblem) shownAnswer(search Searcher) (*answer, error) {
	if mistake, ok := l.Referee.(*mistakeReferee); ok {
		a := newAnswer(l.Start)
		for _, step := range mistake.bestLine() {
			if !a.add(step) {
				break
			}
		}
		return a, nil
	}
	if a := l.answer.Load(); a != nil {
		return a, nil
	}
	a, err := l.findAnswer(search)
	if err == nil && len(a.steps) > 0 {
		l.answer.Store(a)
	}
	return a, err
}

// Revealed is a problem's answer. It has no steps if none is known.
type Revealed struct {
	Steps     []problem.Step      `json:"steps"`
	Positions []opengame.Position `json:"positions"` // after each step
	Progress  Progress            `json:"progress"`
}

// Reveal returns the answer. Asking for it fails a problem that has yet to be solved.
func (svc *Service) Reveal(try Attempt, search Searcher) (*Revealed, error) {
	at, err := svc.load(try.ProblemRef)
	if err != nil {
		return nil, err
	}
	a, err := at.shownAnswer(search)
	if err != nil {
		return nil, err
	}
	practice, tried := at.snap.practice[at.key]
	fails := len(a.steps) > 0 && !try.Again && !isSolved(practice, tried, at.snap.now)
	progress, err := svc.recordOutcome(try.ProblemRef, fails, false)
	return &Revealed{Steps: a.steps, Positions: a.positions, Progress: progress}, err
}
