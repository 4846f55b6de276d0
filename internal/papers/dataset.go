package papers

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/system/job"
)

// Where the data is published.
const (
	gamesSource    = "games.tgz, Andries Brouwer's collection, at https://homepages.cwi.nl/~aeb/go/games/"
	problemsSource = `the folder "Cho Chikun Encyclopedia Life And Death - Elementary" ` +
		"of https://github.com/sanderland/tsumego"
)

// longestSolution is the most moves of a problem. Some old games also begin with stones of both colours.
const longestSolution = 60

// isProblem tells a problem from a game, by its stones of both colours and its short main line.
func isProblem(g *corpus.Game) bool {
	var present [3]bool
	for p := range g.Start.Points() {
		present[g.Start.At(p)] = true
	}
	return present[baduk.Black] && present[baduk.White] && len(g.Moves) <= longestSolution
}

func isGame(g *corpus.Game) bool { return !isProblem(g) }

// dataset says which games a run was given, so that it resumes with no others. It
// does not depend on where they are kept.
type dataset struct {
	Games  int    `json:"games"`
	Digest string `json:"digest"`
}

func identify(games []*corpus.Game) dataset {
	var digest corpus.Fingerprint
	for _, g := range games {
		digest = digest*31 + g.Fingerprint()
	}
	return dataset{len(games), fmt.Sprintf("%016x", uint64(digest))}
}

// games returns the distinct Go games under the paths, at most so many unless that
// is 0. A run that only reports needs none.
func (s *session) games(ctx context.Context, most int) (games []*corpus.Game, d dataset, err error) {
	if s.ReportOnly {
		return nil, d, nil
	}
	games = s.given
	if len(games) == 0 {
		games, err = s.read(ctx, most)
	}
	if most > 0 {
		games = games[:min(most, len(games))]
	}
	return games, identify(games), err
}

func (s *session) read(ctx context.Context, most int) (games []*corpus.Game, _ error) {
	var first error
	skipped := corpus.Skipped{Warn: func(err error) {
		if first == nil {
			first = err
		}
	}}
	progress := job.NewProgress(s.Progress, s.name, "games read", 0, 0)
	defer progress.Close()
	for g := range corpus.Distinct(s.Records, &skipped) {
		if ctx.Err() != nil {
			return nil, job.ErrInterrupted
		}
		progress.Add(1, "")
		games = append(games, g)
		if len(games) == most {
			break
		}
	}
	switch {
	case len(games) == 0 && first != nil:
		return nil, first
	case len(games) == 0:
		return nil, fmt.Errorf("%s: there is no game record in it", strings.Join(s.Paths, ", "))
	case first != nil:
		note := fmt.Sprintf("Records that could not be read: %d. The first was %v.", skipped.Failed, first)
		s.notes = append(s.notes, note)
	}
	return games, nil
}

// chosen returns the items that pass a test, in a list of their own.
func chosen[T any](items []T, test func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !test(item) })
}

// column returns something from each of some results.
func column[R, V any](results []R, value func(R) V) []V {
	values := make([]V, len(results))
	for i, result := range results {
		values[i] = value(result)
	}
	return values
}
