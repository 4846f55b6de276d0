package tsumego

import (
	"context"
	_ "embed"
	"io"
	"strconv"
	"sync"

	"github.com/kishi/kishi/internal/play/problem"
	"github.com/kishi/kishi/internal/system/job"
)

// Order asks for a set of problems.
type Order struct {
	Seed  uint64
	Count int
	Dir   string // for a journal, from which the work resumes; or ""
	// Extend begins the set with the built-in problems, as far as they are proved again.
	Extend   bool
	Workers  int
	Progress io.Writer
}

// triesEach is how many problems may be composed for each that is wanted.
const triesEach = 3

// ComposeSet returns so many problems, no two of one [Composed.Shape], or fewer if
// the shapes run out. They do not depend on the number of workers.
func ComposeSet(ctx context.Context, o Order) (set []Composed, err error) {
	seen := map[string]bool{}
	settings := map[string]any{"seed": o.Seed}
	var kept []Composed
	if o.Extend {
		kept = builtInProblems()
		settings["extends"] = len(kept)
	}
	work := func(ctx context.Context, _, unit int) (Composed, error) {
		if unit >= len(kept) {
			return Compose(ctx, o.Seed, unit)
		}
		kept[unit].prove(ctx, quickNodes)
		return kept[unit], nil
	}

	err = job.Job[Composed]{
		Name:     "compose",
		Dir:      o.Dir,
		Settings: settings,
		Units:    triesEach * o.Count,
		Workers:  o.Workers,
		Progress: o.Progress,
		Noun:     "tries",
		Status:   func() string { return strconv.Itoa(len(set)) + " problems" },
		Work:     work,
		Observe: func(_ int, c Composed) bool {
			if c.Effort > 0 && !seen[c.Shape()] {
				seen[c.Shape()] = true
				set = append(set, c)
			}
			return len(set) == o.Count
		},
	}.Run(ctx)
	return set, err
}

// builtInText was made by "kishi go compose".
//
//go:embed builtin.sgf
var builtInText []byte

// BuiltIn returns the SGF of each of Kishi's own problems, by grade, the easiest first.
var BuiltIn = sync.OnceValue(func() [][]string { return problem.ByGrade(setFormat.Unchecked(builtInText)) })
