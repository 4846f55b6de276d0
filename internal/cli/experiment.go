package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/papers"
	"github.com/kishi/kishi/internal/system/job"
)

type experimentCommand struct {
	Name         string    `arg:"" optional:"" help:"The experiment, or all for every one whose data is at hand, with a report in HTML (default: list them)."`
	Paths        []string  `arg:"" optional:"" name:"path" help:"Data that it needs: records, folders or archives."`
	Output       string    `short:"o" help:"Folder for the tables and plots, and for the journal that a run resumes from." placeholder:"DIR"`
	Full         bool      `help:"Run at the paper's scale."`
	Samples      int       `help:"Games or positions for each point, in place of the scale's. A saved run can be extended." placeholder:"N"`
	PerCandidate int       `help:"Playouts for each candidate, in place of the scale's." placeholder:"N"`
	Seed         uint64    `help:"Seed for everything that uses chance." default:"1" placeholder:"N"`
	Threads      int       `help:"Threads to work with (default: all cores)." placeholder:"N"`
	Shard        job.Shard `help:"Do only part I of N of the work." placeholder:"I/N"`
	Merge        bool      `help:"Do no work: gather the shards of any folders named as PATH in the output folder, and report on all that it holds."`
	Markdown     bool      `help:"Print the table in Markdown." xor:"format"`
	JSON         bool      `help:"Print one JSON object." xor:"format"`
	recordFlags
	forceFlag
}

// maxSamples bounds --samples and --per-candidate, far above any paper's.
const maxSamples = 10_000_000

func (c *experimentCommand) Run(env Env) error {
	if c.Name == "" {
		return c.list(env)
	}
	all := strings.EqualFold(c.Name, "all")
	var e papers.Experiment
	var err error
	if !all {
		e, err = papers.Find(c.Name)
	}
	if min(c.Samples, c.PerCandidate) < 0 || max(c.Samples, c.PerCandidate) > maxSamples {
		err = fmt.Errorf("--samples and --per-candidate must be from 1 to %d", maxSamples)
	}
	err = cmp.Or(err, checkThreads(c.Threads), checkInputs(c.Paths...))
	if err != nil {
		return err
	}

	ctx, stop := interruptible()
	defer stop()
	options := papers.Options{
		Dir:      c.Output,
		Paths:    c.Paths,
		Records:  gogame.WalkProblems(c.reader(), env.In, c.Paths...),
		Full:     c.Full,
		Samples:  c.Samples,
		Playouts: c.PerCandidate,
		Seed:     c.Seed,
		Threads:  c.Threads,
		Shard:    c.Shard,
		Progress: env.Err,
		Force:    c.Force,
	}
	if c.Merge { // the paths are then folders of shards, and not data
		options.ReportOnly = true
		options.Merge = c.Paths
		options.Paths = nil
		options.Records = c.records(env)
	}
	if all {
		return c.runAll(ctx, env, options)
	}
	report, err := e.Run(ctx, options)
	if err != nil {
		return err
	}

	if c.JSON {
		return env.printJSON(report)
	}
	makePrintable(report.Notes)
	return report.Print(env.Out, c.Markdown)
}

// runAll prints the summary even if an experiment failed, since the report has the rest.
func (c *experimentCommand) runAll(ctx context.Context, env Env, options papers.Options) error {
	summary, err := papers.RunAll(ctx, options)
	switch {
	case summary == nil:
		return err
	case c.JSON:
		return cmp.Or(err, env.printJSON(summary))
	}
	makePrintable(summary.Notes)
	return cmp.Or(err, summary.Print(env.Out, c.Markdown))
}

// makePrintable readies notes for a terminal: they may name a file.
func makePrintable(notes []string) {
	for i, note := range notes {
		notes[i] = printable(note)
	}
}

func (c *experimentCommand) list(env Env) error {
	switch {
	case c.Full || c.Merge || !c.Shard.Whole():
		return errors.New(`name an experiment; "kishi experiment" lists them`)
	case c.JSON:
		return env.printJSON(map[string]any{"experiments": papers.All()})
	}
	table := tabwriter.NewWriter(env.Out, 0, 0, 2, ' ', 0)
	for _, e := range papers.All() {
		fmt.Fprintf(table, "%s\t%s: %s\n", e.Name, e.Paper, e.Summary)
		if e.Needs != "" {
			fmt.Fprintf(table, "\tNeeds %s\n\tGet %s\n", e.Needs, e.Source)
		}
	}
	fmt.Fprintln(table, "\nRun one with: kishi experiment NAME [PATH...] -o DIR")
	fmt.Fprintln(table, "Run them all, for one report: kishi experiment all [PATH...] -o DIR")
	return table.Flush()
}
