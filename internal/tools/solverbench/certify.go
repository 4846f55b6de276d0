package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/kishi/kishi/internal/baduk/checker"
	"github.com/kishi/kishi/internal/baduk/solver"
)

// certificateMemoryMB has room for some eight million lemmas.
const certificateMemoryMB = 8192

// certificates is the tally of a set's certificates.
type certificates struct {
	lemmas     []int // of each that was checked
	unfinished int
}

// certify makes and checks the certificate of a solution. It is an error if the checker refuses it.
func (b *bench) certify(e exercise, s *solver.Solution, tally *certificates) error {
	ctx, cancel := context.WithTimeout(context.Background(), b.check)
	defer cancel()
	began := time.Now()
	options := b.options
	options.MemoryMB = certificateMemoryMB
	c, err := solver.Certify(ctx, e.Problem, s, options)
	if err != nil {
		fmt.Fprintf(b.out, "%s: %v in %d nodes, but no certificate: %v\n", e.name, s.Verdict, s.Nodes, err)
		tally.unfinished++
		return nil
	}
	result, err := checker.Verify(c)
	if err != nil {
		return err
	}
	lemmas := 0
	for _, proved := range result.Proved {
		lemmas += proved.Lemmas
	}
	if b.verbose {
		fmt.Fprintf(b.out, "  checked %d lemmas; %.1f s in all\n", lemmas, time.Since(began).Seconds())
	}
	tally.lemmas = append(tally.lemmas, lemmas)
	return nil
}

func (c *certificates) String() string {
	text := fmt.Sprintf("%d certificates hold, and %d were not finished", len(c.lemmas), c.unfinished)
	if len(c.lemmas) == 0 {
		return text
	}
	sorted := slices.Sorted(slices.Values(c.lemmas))
	return fmt.Sprintf("%s; median %d lemmas, most %d", text, sorted[len(sorted)/2], sorted[len(sorted)-1])
}
