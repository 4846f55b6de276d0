package printing

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/problem"
)

// Solver says how a sheet may look for the answers that its files lack.
type Solver struct {
	// Search lends some threads to some work, for at most so long. It is called once at most.
	Search func(limit time.Duration, work func(ctx context.Context, threads int)) error
	// Time is for each problem. With 0 the problems share a little, so that a sheet is quick.
	Time time.Duration
}

const (
	// The problems of a sheet share sharedTime, or timeForEach of them if that is more.
	sharedTime  = time.Second
	timeForEach = 10 * time.Millisecond
	// generosity is how many times its share a problem may take, since most need far less.
	generosity = 3
)

// One thread for a problem gives the same line each time.
var solverOptions = game.EngineOptions{Threads: 1, MemoryMB: 16}

// AnswerKey names a problem by its diagram.
func AnswerKey(start game.State) string {
	return fmt.Sprintf("%.6x", sha256.Sum256([]byte(start.Position())))
}

// MissingAnswers returns what [Set.Stored] must have for a sheet of the set to need no solver.
func (set Set) MissingAnswers(ctx context.Context) (map[string][]string, error) {
	answers := map[string][]string{}
	for number := 1; number <= set.Size; number++ {
		e, err := set.read(number)
		if err != nil {
			return nil, err
		}
		if e.whole {
			continue
		}
		e.solve(ctx)
		key := AnswerKey(e.Start)
		answers[key] = nil
		for _, step := range e.answer {
			answers[key] = append(answers[key], step.Move)
		}
	}
	return answers, ctx.Err()
}

// complete solves the problems that have no answer, and then goes on with those that have only a first move.
func (s Solver) complete(exercises []*exercise) error {
	open := slices.DeleteFunc(slices.Clone(exercises), func(e *exercise) bool { return e.whole })
	if len(open) == 0 {
		return nil
	}
	slices.SortStableFunc(open, func(a, b *exercise) int { return len(a.answer) - len(b.answer) })

	total := max(sharedTime, time.Duration(len(open))*timeForEach)
	if s.Time > 0 {
		total = time.Duration(len(open)) * s.Time
	}
	return s.Search(total, func(ctx context.Context, threads int) {
		end := time.Now().Add(total)
		var workers errgroup.Group
		workers.SetLimit(threads)
		for i, e := range open {
			workers.Go(func() error {
				share := time.Until(end) * time.Duration(threads) / time.Duration(len(open)-i)
				ctx, cancel := context.WithTimeout(ctx, cmp.Or(s.Time, generosity*share))
				defer cancel()
				if ctx.Err() == nil {
					e.solve(ctx)
				}
				return nil
			})
		}
		_ = workers.Wait() // none fails
	})
}

func (e *exercise) solve(ctx context.Context) {
	if len(e.answer) == 0 {
		e.answer = e.Line(ctx, nil, solverOptions)
		return
	}
	first := e.answer[0].Move
	judgement := e.Judge(ctx, []string{first}, solverOptions)
	if judgement.Outcome != problem.InProgress || judgement.Reply == "" {
		return
	}
	if rest := e.Line(ctx, []string{first, judgement.Reply}, solverOptions); len(rest) > 0 {
		e.answer = slices.Concat(e.answer, []problem.Step{{Move: judgement.Reply}}, rest)
	}
}
