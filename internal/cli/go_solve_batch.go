package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/kishi/kishi/internal/baduk/solver"
	"github.com/kishi/kishi/internal/records/record"
)

// solveBatch is the outcome of many problems.
type solveBatch struct {
	*goSolveCommand `json:"-"`
	env             Env
	given           solver.Problem
	names           outputNames
	certificates    outputNames

	Problems []solveResult  `json:"problems"`
	Counts   map[string]int `json:"counts"` // by result
	Failed   int            `json:"failed"`
	Errors   []string       `json:"errors"`
}

func (c *goSolveCommand) newBatch(env Env, given solver.Problem) *solveBatch {
	return &solveBatch{
		goSolveCommand: c,
		env:            env,
		given:          given,
		names:          outputNames{dir: c.Output},
		certificates:   outputNames{dir: c.Certificate},
		Counts:         map[string]int{},
		Errors:         []string{},
	}
}

// add solves a record, unless reading it gave an error, and prints a line about it.
func (b *solveBatch) add(ctx context.Context, found record.Found, err error) {
	result := solveResult{File: found.File.Name}
	if err == nil {
		output := ""
		if b.Output != "" {
			output = b.names.next(found, ".sgf")
		}
		result, err = b.solve(ctx, found, b.given, output)
	}
	if err == nil && b.Certificate != "" {
		err = b.certify(ctx, b.env, &result, b.certificates.next(found, ".json"))
	}
	summary := b.env.Out
	if b.JSON {
		summary = b.env.Err
	}
	if err != nil {
		result.Error = err.Error()
		b.Failed++
		b.Errors = append(b.Errors, result.Error)
		fmt.Fprintln(b.env.Err, printable("kishi: "+result.Error))
	} else {
		b.Counts[string(result.Result)]++
		fmt.Fprintln(summary, printable(result.File+": "+result.Summary()))
	}
	if b.JSON {
		b.Problems = append(b.Problems, result)
	}
}

func (b *solveBatch) finish(ctx context.Context) error {
	total := 0
	var counts []string
	for _, kind := range []string{"alive", "wins-race", "connected", "seki", "ko", "cut", "dead", "unknown"} {
		if n := b.Counts[kind]; n > 0 {
			total += n
			counts = append(counts, fmt.Sprintf("%d %s", n, kind))
		}
	}
	if b.Failed > 0 {
		total += b.Failed
		counts = append(counts, fmt.Sprint(b.Failed, " failed"))
	}
	if !b.JSON {
		fmt.Fprintf(b.env.Out, "Problems: %d (%s)\n", total, strings.Join(counts, ", "))
	} else if err := b.env.printJSON(b); err != nil {
		return err
	}
	switch {
	case ctx.Err() != nil:
		return errors.New("interrupted")
	case b.Failed > 0:
		return fmt.Errorf("%d of %d problems failed", b.Failed, total)
	}
	return nil
}
