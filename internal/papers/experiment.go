// Package papers reruns the papers' experiments, and sets our figures beside
// theirs.
//
// An experiment is a file that registers an [Experiment]. It does its work through
// collect, in this file, which saves, resumes and shards it, and returns a [Report]
// (report.go) with intervals from stats.go and verdicts from claims.go. dataset.go reads the
// records that some need. all.go runs them all, for the page of html.go. Start with
// winrate_komi.go for an example.
//
//   - Oshima, Yamada and Endo, on potential fields in Go: fields.go, life_and_death.go,
//     winrate*.go and concordance.go, with the games of flatmc_go.go and flatmc_wudao.go.
//   - Hsu and Yen, on mining patterns: patterns.go, and patterns_opening.go with patterns_influence.go.
//   - Lee, on eye shapes: eyes.go, eyes_sample.go and eyes_picture.go.
//   - Wang, Chen, Yuan and Chang, on minishogi: minishogi.go and minishogi_techniques.go.
//   - Zhang, on Wudao chess: wudao.go and wudao_endgames.go.
package papers

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/disk"
	"github.com/kishi/kishi/internal/system/job"
)

// Experiment is one that a paper reports or proposes.
type Experiment struct {
	Name    string `json:"name"`
	Paper   string `json:"paper"` // its authors, a comma and the section
	Summary string `json:"summary"`
	// Needs says what data it must be given, if any, and Source where to get that.
	Needs    string `json:"needs,omitempty"`
	Source   string `json:"source,omitempty"`
	optional bool   // it does something without
	// takes chooses its data from among the records that are given for all the experiments.
	takes func(*corpus.Game) bool
	// samplesRecords says that Options.Samples cuts its data short, so that a run cannot be extended.
	samplesRecords bool
	// noPlayouts says that Options.Playouts would change nothing.
	noPlayouts bool

	run func(context.Context, *session) (*Report, error)
}

var registry []Experiment

func register(e Experiment) { registry = append(registry, e) }

// All lists the experiments, paper by paper.
func All() []Experiment {
	return slices.SortedFunc(slices.Values(registry), func(a, b Experiment) int {
		return cmp.Or(cmp.Compare(a.Paper, b.Paper), cmp.Compare(a.Name, b.Name))
	})
}

// Find returns the experiment of a name.
func Find(name string) (Experiment, error) {
	var names []string
	for _, e := range All() {
		if strings.EqualFold(e.Name, name) {
			return e, nil
		}
		names = append(names, e.Name)
	}
	list := strings.Join(names, ", ")
	return Experiment{}, fmt.Errorf("there is no experiment %.40q: choose from %s, or all", name, list)
}

// Options says how to run an experiment.
type Options struct {
	// Dir receives the tables and plots, and in a subfolder with the experiment's
	// name, the journal. With none, nothing is written.
	Dir string
	// Paths name the data that the experiment needs, and Records reads them.
	Paths   []string
	Records iter.Seq2[record.Found, error]
	Full    bool // at the paper's scale
	// Samples and Playouts replace the scale's own numbers, unless they are 0.
	Samples, Playouts int
	Seed              uint64
	Threads           int
	Shard             job.Shard
	// ReportOnly does no work, but reports on what Dir has so far, together with
	// the folders in Merge.
	ReportOnly bool
	Merge      []string
	Progress   io.Writer
	// Force replaces tables and plots that have been edited, or that are not the experiment's.
	Force bool

	given []*corpus.Game // already read from Records
}

// session is one run of an experiment.
type session struct {
	Options
	name  string
	notes []string // about the run itself
}

// Run runs the experiment, and writes its files.
func (e Experiment) Run(ctx context.Context, o Options) (*Report, error) {
	o.ReportOnly = o.ReportOnly || len(o.Merge) > 0
	switch {
	case o.Dir == "" && (o.ReportOnly || !o.Shard.Whole()):
		return nil, errors.New("shards, merges and reports need a folder: name one with -o")
	case e.noPlayouts && o.Playouts != 0:
		return nil, fmt.Errorf("%s has no playouts, so --per-candidate does not apply", e.Name)
	case e.Needs == "" && len(o.Paths) > 0:
		return nil, fmt.Errorf("%s needs no data, but was given %s", e.Name, o.Paths[0])
	case e.Needs != "" && !e.optional && len(o.Paths) == 0 && !o.ReportOnly:
		return nil, fmt.Errorf("%s needs data after its name: %s. Get %s", e.Name, e.Needs, e.Source)
	}

	s := &session{Options: o, name: e.Name}
	var out *disk.Outputs
	if o.Dir != "" {
		out = disk.InFolder(o.Dir, "experiment "+e.Name, job.Begun(s.journalDir()), e.Name+"*")
		out.Force = o.Force
	}
	if len(o.Merge) > 0 {
		var journals []string
		for _, dir := range o.Merge {
			journals = append(journals, filepath.Join(dir, e.Name))
		}
		if err := job.Merge(s.journalDir(), journals...); err != nil {
			return nil, err
		}
	}

	report, err := e.run(ctx, s)
	if err != nil {
		return nil, err
	}
	report.Experiment = e
	report.Notes = append(report.Notes, s.notes...)
	report.Figures = append([]Figure{}, report.Figures...) // a list in JSON, even if empty
	return report, report.write(out, o.Dir)
}

func (s *session) journalDir() string {
	if s.Dir == "" {
		return ""
	}
	return filepath.Join(s.Dir, s.name)
}

// scale returns the number that the user asked for, if any, or else that of the
// default or the full run.
func (s *session) scale(asked, usual, full int) int {
	if s.Full {
		usual = full
	}
	return cmp.Or(asked, usual)
}

// stopwatch returns processor time on one thread, which ignores other programs but can be
// had only for the whole process, and otherwise the time of the clock.
func (s *session) stopwatch() func() time.Duration {
	if s.Threads == 1 {
		return job.CPUTime
	}
	began := time.Now()
	return func() time.Duration { return time.Since(began) }
}

var errNoResults = errors.New("no results yet")

// unitFunc does one of an experiment's numbered units of work.
type unitFunc[R any] = func(ctx context.Context, unit int, random *rand.Rand) (R, error)

// collect does an experiment's numbered units of work, or reads those that are
// saved, and returns their results in order. The settings are all that the results
// depend on besides the seed; a run that only reports finds the saved ones there.
// Some units may be missing, so each result should say what it is a sample of.
func collect[S, R any](ctx context.Context, s *session, settings *S, units int, work unitFunc[R]) ([]R, error) {
	all := struct {
		Seed    uint64 `json:"seed"`
		Setting *S     `json:"setting"`
	}{s.Seed, settings}
	var results []R
	if !s.ReportOnly {
		err := job.Job[R]{
			Name:     s.name,
			Dir:      s.journalDir(),
			Settings: all,
			Units:    units,
			Shard:    s.Shard,
			Workers:  s.Threads,
			Progress: s.Progress,
			Work: func(ctx context.Context, _, unit int) (R, error) {
				return work(ctx, unit, rand.New(rand.NewPCG(s.Seed, uint64(unit))))
			},
			Observe: func(_ int, result R) bool {
				results = append(results, result)
				return false
			},
		}.Run(ctx)
		if err != nil && s.Dir == "" && errors.Is(err, job.ErrInterrupted) {
			err = errors.New("interrupted; a run with -o DIR can be resumed")
		}
		if err != nil || s.Dir == "" {
			return results, err
		}
	}

	saved, err := job.Read[R](s.journalDir())
	if err != nil {
		return nil, err
	}
	if s.ReportOnly {
		*settings = *new(S)
		if err := json.Unmarshal(saved.Settings, &all); err != nil {
			return nil, fmt.Errorf("%s has settings that cannot be read: %w", s.journalDir(), err)
		}
	}
	results = nil
	for _, unit := range saved.Units {
		if s.ReportOnly || unit.Number < units {
			results = append(results, unit.Result)
		}
	}
	if len(results) == 0 && s.ReportOnly {
		return nil, fmt.Errorf("%s has %w", s.journalDir(), errNoResults)
	}
	if !s.ReportOnly && len(results) < units {
		note := fmt.Sprintf("This is %d of the %d units: other shards have the rest.", len(results), units)
		s.notes = append(s.notes, note)
	}
	cpu := saved.CPU.Round(time.Second)
	note := fmt.Sprintf("Seed %d; %d units of work took %v of processor time.", all.Seed, len(saved.Units), cpu)
	s.notes = append(s.notes, note)
	return results, nil
}
