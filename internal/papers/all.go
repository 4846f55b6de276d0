package papers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/system/disk"
	"github.com/kishi/kishi/internal/system/job"
)

// Summary is what all the experiments found.
type Summary struct {
	Outcomes []Outcome `json:"experiments"`
	Notes    []string  `json:"notes,omitempty"`
	File     string    `json:"report"` // in HTML
}

// Outcome is one experiment's report, as far as it has one.
type Outcome struct {
	*Report
	Status Status `json:"status"`
	Error  string `json:"error,omitempty"`
}

// Status says what became of an experiment.
type Status string

// The statuses. With any but the first, an outcome has whatever results its folder had.
const (
	Done        Status = "done"
	Saved       Status = "as saved" // no work was asked for, or its data was not given again
	NoData      Status = "needs data"
	NotRun      Status = "not run"
	Interrupted Status = "interrupted"
	Failed      Status = "failed"
)

// reportName is the page's file, in the output folder.
const reportName = "report.html"

// RunAll runs each experiment on those of the records that suit it, and writes one page
// of all the results. A failure stops only its own experiment. If the page was written
// there is a summary, and beside it the first error.
func RunAll(ctx context.Context, o Options) (*Summary, error) { return runAll(ctx, All(), o) }

func runAll(ctx context.Context, experiments []Experiment, o Options) (*Summary, error) {
	if o.Dir == "" {
		return nil, errors.New("all the experiments need a folder for their report: name one with -o")
	}
	for _, dir := range o.Merge {
		if !slices.ContainsFunc(experiments, func(e Experiment) bool { return e.begunIn(dir) }) {
			return nil, fmt.Errorf("%s holds no experiment's journal", dir)
		}
	}
	summary := &Summary{File: filepath.Join(o.Dir, reportName)}
	out := disk.InFolder(o.Dir, "experiment all", false)
	out.Force = o.Force
	if err := out.Check(summary.File); err != nil {
		return nil, err
	}

	var records []*corpus.Game
	if len(o.Paths) > 0 {
		reading := &session{Options: o, name: "all"}
		var err error
		records, err = reading.read(ctx, 0)
		if err != nil {
			return nil, err
		}
		problems := len(chosen(records, isProblem))
		const found = "Distinct games: %d, and problems: %d, in %s."
		note := fmt.Sprintf(found, len(records)-problems, problems, strings.Join(o.Paths, ", "))
		summary.Notes = append([]string{note}, reading.notes...)
	}

	var first error
	for i, e := range experiments {
		if o.Progress != nil && !o.ReportOnly && ctx.Err() == nil {
			fmt.Fprintf(o.Progress, "%d/%d %s\n", i+1, len(experiments), e.Name)
		}
		outcome, err := e.runAmongAll(ctx, e.optionsAmongAll(o, records))
		if err != nil {
			outcome.Error = err.Error()
			first = cmp.Or(first, fmt.Errorf("%s: %w", e.Name, err))
		}
		summary.Outcomes = append(summary.Outcomes, outcome)
	}
	if ctx.Err() != nil {
		first = cmp.Or(first, job.ErrInterrupted)
	}
	if err := out.Stream(summary.File, summary.writeHTML); err != nil {
		return nil, cmp.Or(first, err)
	}
	return summary, first
}

func (e Experiment) begunIn(dir string) bool { return job.Begun(filepath.Join(dir, e.Name)) }

// optionsAmongAll leaves of the options and the records those that apply to the experiment.
func (e Experiment) optionsAmongAll(o Options, records []*corpus.Game) Options {
	if e.takes != nil {
		o.given = chosen(records, e.takes)
	}
	if len(o.given) == 0 {
		o.Paths = nil
	}
	if e.noPlayouts {
		o.Playouts = 0
	}
	if e.samplesRecords {
		o.Samples = 0
	}
	o.Merge = chosen(o.Merge, e.begunIn)
	return o
}

// runAmongAll runs the experiment if it can, and otherwise reports what its folder has.
func (e Experiment) runAmongAll(ctx context.Context, o Options) (Outcome, error) {
	lacksData := e.Needs != "" && len(o.Paths) == 0
	saved := e.begunIn(o.Dir) || len(o.Merge) > 0
	status := Done
	switch {
	case saved && (lacksData || o.ReportOnly || ctx.Err() != nil):
		status = Saved
		o.ReportOnly = true
	case lacksData:
		status = NoData
		o.ReportOnly = false // it may have pictures, which need no journal
	case o.ReportOnly || ctx.Err() != nil:
		status = NotRun
	}
	empty := &Report{Experiment: e, Figures: []Figure{}}
	if status == NotRun || status == NoData && !e.optional {
		return Outcome{Report: empty, Status: status}, nil
	}

	report, err := e.Run(ctx, o)
	switch {
	case err == nil:
		return Outcome{Report: report, Status: status}, nil
	case errors.Is(err, errNoResults):
		return Outcome{Report: empty, Status: NotRun}, nil
	case errors.Is(err, job.ErrInterrupted):
		status = Interrupted
	default:
		status = Failed
	}
	// What is saved still belongs on the page, even if its own files cannot be written.
	report, _ = e.Run(ctx, Options{Dir: o.Dir, ReportOnly: true})
	return Outcome{Report: cmp.Or(report, empty), Status: status}, err
}

// Tally counts the outcome's verdicts in words, or is empty if it has none.
func (o Outcome) Tally() string {
	var parts []string
	for _, verdict := range []Verdict{Holds, Fails, Undecided} {
		count := len(chosen(o.Claims, func(c Claim) bool { return c.Verdict == verdict }))
		if count > 0 {
			parts = append(parts, fmt.Sprintf("%s: %d", verdict, count))
		}
	}
	return strings.Join(parts, "; ")
}

// Missing lists the data that was not at hand, by where to get it.
func (s *Summary) Missing() (lines []string) {
	var sources []string
	needing := map[string][]string{}
	for _, o := range s.Outcomes {
		if o.Status != NoData {
			continue
		}
		if needing[o.Source] == nil {
			sources = append(sources, o.Source)
		}
		needing[o.Source] = append(needing[o.Source], o.Name)
	}
	for _, source := range sources {
		lines = append(lines, fmt.Sprintf("For %s, get %s", strings.Join(needing[source], ", "), source))
	}
	return lines
}

// Print writes a line for each experiment, or in Markdown each one's whole report.
func (s *Summary) Print(w io.Writer, markdown bool) error {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, o := range s.Outcomes {
		switch {
		case markdown && len(o.Files) > 0:
			_ = o.Print(&text, true) // a Builder never fails
			text.WriteString("\n")
		case !markdown:
			fmt.Fprintf(table, "%s\t%s\t%s\n", o.Name, o.Status, o.Tally())
		}
	}
	_ = table.Flush() // a Builder never fails

	lines := slices.Concat(trimmedLines(text.String()), s.Notes, s.Missing())
	if len(s.Missing()) > 0 {
		lines = append(lines, `Then repeat the command, with the files as they come after "all".`)
	}
	_, err := fmt.Fprintln(w, strings.Join(append(lines, "Wrote "+s.File), "\n"))
	return err
}
