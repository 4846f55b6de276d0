package papers

import (
	"context"
	"fmt"
	"strings"

	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/system/job"
)

// dataset says which games a run was given, so that it resumes with no others. It
// does not depend on where they are kept.
type dataset struct {
	Games  int    `json:"games"`
	Digest string `json:"digest"`
}

// games returns the distinct Go games under the paths, at most so many unless that
// is 0. A run that only reports needs none.
func (s *session) games(ctx context.Context, most int) (games []*corpus.Game, d dataset, err error) {
	if s.ReportOnly {
		return nil, d, nil
	}
	var first error
	skipped := corpus.Skipped{Warn: func(err error) {
		if first == nil {
			first = err
		}
	}}
	progress := job.NewProgress(s.Progress, s.name, "games read", 0, 0)
	defer progress.Close()
	var digest corpus.Fingerprint
	for g, fingerprint := range corpus.Distinct(s.Records, &skipped) {
		if ctx.Err() != nil {
			return nil, d, job.ErrInterrupted
		}
		progress.Add(1, "")
		games = append(games, g)
		digest = digest*31 + fingerprint
		if len(games) == most {
			break
		}
	}
	switch {
	case len(games) == 0 && first != nil:
		return nil, d, first
	case len(games) == 0:
		return nil, d, fmt.Errorf("%s: there is no game record in it", strings.Join(s.Paths, ", "))
	case first != nil:
		note := fmt.Sprintf("Records that could not be read: %d. The first was %v.", skipped.Failed, first)
		s.notes = append(s.notes, note)
	}
	return games, dataset{len(games), fmt.Sprintf("%016x", uint64(digest))}, nil
}

// column returns something from each of some results.
func column[R, V any](results []R, value func(R) V) []V {
	values := make([]V, len(results))
	for i, result := range results {
		values[i] = value(result)
	}
	return values
}
