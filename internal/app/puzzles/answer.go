package puzzles

import (
	"context"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/exercise"
)

// answer is a whole try that solves a problem.
type answer struct {
	steps     []exercise.Step
	positions []opengame.Position // after each step
	// judgements has that of each of the player's moves.
	judgements []exercise.Judgement
	end        game.State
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
func (a *answer) add(step exercise.Step) bool {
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
	a := &answer{steps: []exercise.Step{}, positions: []opengame.Position{}, end: l.Start}
	var line []exercise.Step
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
		expected := exercise.Step{}
		if len(line) > 1 {
			expected = line[1]
		}
		if j.Outcome != exercise.InProgress && j.Outcome != exercise.Solved {
			// The line was proved as a whole, though this move could not be on its own.
			j = exercise.Judgement{Outcome: exercise.InProgress, Reply: expected.Move}
		}
		if j.Reply == expected.Move {
			line = line[min(len(line), 2):]
		} else {
			expected = exercise.Step{Move: j.Reply}
			line = nil
		}
		a.judgements = append(a.judgements, j)
		going = j.Reply != "" && a.add(expected) && j.Outcome == exercise.InProgress
	}
	if len(a.judgements) > 0 {
		a.judgements[len(a.judgements)-1].Outcome = exercise.Solved
	}
	return a, nil
}

// Revealed is a problem's answer. It has no steps if none is known.
type Revealed struct {
	Steps     []exercise.Step     `json:"steps"`
	Positions []opengame.Position `json:"positions"` // after each step
	Progress  Progress            `json:"progress"`
}

// Reveal returns the answer. Asking for it fails a problem that has yet to be solved.
func (t *Trainer) Reveal(try Attempt, search Searcher) (*Revealed, error) {
	snap, _, l, err := t.load(try.ProblemRef)
	if err != nil {
		return nil, err
	}
	a := l.answer.Load()
	if a == nil {
		a, err = l.findAnswer(search)
		if err != nil {
			return nil, err
		}
	}
	known := len(a.steps) > 0
	if known {
		l.answer.Store(a)
	}
	practice, tried := snap.practice[l.key]
	fails := known && !try.Again && !isSolved(practice, tried, snap.now)
	progress, err := t.recordOutcome(try.ProblemRef, fails, false)
	return &Revealed{Steps: a.steps, Positions: a.positions, Progress: progress}, err
}
