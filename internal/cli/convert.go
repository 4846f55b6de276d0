package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/app/printing"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/records/source"
	"github.com/kishi/kishi/internal/system/disk"
)

type convertCommand struct {
	In     string `arg:"" help:"A record, a folder, a .zip or .tar.gz, - for standard input, or set:NAME for a set of the Problems page."`
	Out    string `arg:"" help:"A file, whose extension names the format; a folder, to get a file for each game; or - for standard output."`
	To     string `help:"The format, in place of the extension: sgf, kif, kifu, ki2, ki2u, csa, msk, sfen, usi, wudao, svg, png or html." placeholder:"FORMAT"`
	Number int    `help:"Take only this game of the input, counting from 1." placeholder:"N"`
	recordFlags
	forceFlag
	printFlags `group:"Printing"`
}

func (c *convertCommand) Run(env Env) error {
	defer runtime.KeepAlive(ballast())
	toFolder := c.outIsFolder()
	extension, err := c.outputExtension(toFolder)
	if err != nil {
		return err
	}
	if c.Number < 0 {
		return errors.New("--number counts games from 1")
	}
	printer, err := c.newPrinter(env, extension)
	if err != nil {
		return err
	}
	if c.Figure == allFigures && !toFolder {
		return fmt.Errorf("--figure all writes a file for each figure: end %s with %c for a folder",
			c.Out, filepath.Separator)
	}
	if printer != nil && !toFolder && c.isInPlace() {
		return fmt.Errorf("%s is the input, and is left as it was: choose another name", c.Out)
	}

	out := c.outputs(env)
	out.Origin = fmt.Sprint(disk.Resolved(c.In), " ", c.Number)
	out.SameOrigin = toFolder || couldBeGlob(c.In, c.Out)
	// A printout may be made again beside its inputs, unless it is named as one of them might be.
	namedAsPrintout := printer != nil && (toFolder || isPrintout(strings.ToLower(filepath.Ext(c.Out))))
	if !namedAsPrintout && c.In != source.Stdin {
		out.Inputs = []string{c.In}
	}

	run := conversion{convertCommand: c, env: env, out: out, extension: extension, printer: printer}
	run.failures = failures{env: env}
	if name, isSet := trainerSetName(c.In); isSet {
		return run.printTrainerSet(name)
	}
	if toFolder {
		run.intoFolder()
	} else if err := run.intoFile(); err != nil {
		run.failures.flush()
		return err
	}
	if run.count > 0 && c.Number > run.count {
		return fmt.Errorf("%s has %d games, so there is no game %d", c.In, run.count, c.Number)
	}
	return run.failures.verdict(run.saved, c.In)
}

func (c *convertCommand) isInPlace() bool {
	return c.Out != source.Stdin && disk.Resolved(c.In) == disk.Resolved(c.Out)
}

// outIsFolder reports whether the output is a folder, or ends as the name of one does.
func (c *convertCommand) outIsFolder() bool {
	if c.Out == source.Stdin || c.Out == "" {
		return false
	}
	if os.IsPathSeparator(c.Out[len(c.Out)-1]) {
		return true
	}
	info, err := os.Stat(c.Out)
	return err == nil && info.IsDir()
}

// outputExtension names the format to write, or is "" for each game's usual one.
func (c *convertCommand) outputExtension(toFolder bool) (string, error) {
	if c.To != "" {
		return "." + strings.TrimPrefix(strings.ToLower(c.To), "."), nil
	}
	if c.Sheet != "" && (toFolder || c.Out == source.Stdin) {
		return "." + printing.HTML, nil
	}
	if toFolder || c.Out == source.Stdin {
		return "", nil
	}
	extension := strings.ToLower(filepath.Ext(c.Out))
	if extension == "" {
		return "", fmt.Errorf("%s has no extension to name a format: add one or --to, or end it with %c for a folder",
			c.Out, filepath.Separator)
	}
	return extension, nil
}

// couldBeGlob reports whether the arguments are what a shell makes of "*.sgf" in a folder with
// two such files. The second is then meant as an input, even if an earlier conversion wrote it.
func couldBeGlob(in, out string) bool {
	if filepath.Dir(in) != filepath.Dir(out) || filepath.Ext(in) != filepath.Ext(out) {
		return false
	}
	entries, _ := os.ReadDir(filepath.Dir(in)) // a shell could not have listed it either
	alike := slices.DeleteFunc(entries, func(e os.DirEntry) bool {
		return filepath.Ext(e.Name()) != filepath.Ext(in)
	})
	return len(alike) == 2
}

// conversion is one run of the command.
type conversion struct {
	*convertCommand
	env Env
	out *disk.Outputs
	// extension names the format, or is "" for each game's usual one.
	extension string
	// printer is nil unless the format is a picture or a sheet.
	printer      *printing.Printer
	failures     failures
	count, saved int // games met, and games written
}

// chosen yields the games to convert, and reports their warnings and those that are unreadable.
func (c *conversion) chosen(yield func(record.Found) bool) {
	for found, err := range c.recordsBeside(c.env, c.out, c.Out, c.In) {
		c.count++
		if c.Number != 0 && c.count != c.Number {
			continue
		}
		if err != nil {
			c.failures.add(err)
		} else {
			var faults []record.Fault
			if c.printer == nil { // a printer reports those that it meets, and so need not play every variation
				faults = firstFaults(found.Record)
			}
			c.env.warn(found.Name(), warningsOf(found.Record, faults)...)
			if !yield(found) {
				return
			}
		}
		if c.count == c.Number {
			return
		}
	}
}

func (c *conversion) intoFolder() {
	c.out.Batch = new(disk.Batch)
	defer c.out.Batch.Sync()
	names := outputNames{dir: c.Out}
	save := c.saveGame
	if c.Figure == allFigures {
		save = c.saveFigures
	}
	for found := range c.chosen {
		if err := save(found, &names); err != nil {
			c.failures.add(err)
		} else {
			c.saved++
		}
	}
}

// saveGame writes a game to a file of its own.
func (c *conversion) saveGame(found record.Found, names *outputNames) error {
	extension := cmp.Or(c.extension, found.Extension())
	to := names.next(found, extension)
	out := c.out
	if disk.Resolved(to) == disk.Resolved(found.File.Name) {
		// To save a file over itself makes no output of it, which the next run would pass over.
		out = &disk.Outputs{Force: c.Force && c.printer == nil, Inputs: []string{to}, Batch: c.out.Batch}
	}
	return out.Stream(to, func(w io.Writer) error {
		return c.encode(w, to, extension, slices.Values([]record.Found{found}))
	})
}

// intoFile writes each game as it is read. No file is begun until there is a game for it.
func (c *conversion) intoFile() error {
	next, stop := iter.Pull(c.chosen)
	defer stop()
	first, ok := next()
	if !ok {
		return nil
	}
	games := func(yield func(record.Found) bool) {
		for found, ok := first, true; ok && yield(found); found, ok = next() {
			c.saved++
		}
	}
	return c.writeFile(func(w io.Writer) error {
		err := c.encode(w, c.Out, cmp.Or(c.extension, first.Extension()), games)
		if err == nil && c.isInPlace() && len(c.failures.messages) > 0 {
			return fmt.Errorf("%s is left as it was, since saving over it would lose some of its games", c.Out)
		}
		return err
	})
}

// writeFile fills the output file, or standard output.
func (c *conversion) writeFile(fill func(io.Writer) error) error {
	if c.Out == source.Stdin {
		return fill(c.env.Out)
	}
	return c.out.Stream(c.Out, fill)
}

// encode writes one game or more as the content of a file.
func (c *conversion) encode(w io.Writer, name, extension string, games iter.Seq[record.Found]) error {
	if c.printer != nil {
		return c.print(w, name, games)
	}
	file := record.NewWriter(w, extension)
	from := "" // the first game's name
	for found := range games {
		from = cmp.Or(from, found.Name())
		if err := file.Add(found.Record); err != nil {
			return fmt.Errorf("%s: %w", found.Name(), err)
		}
	}
	warnings, err := file.Close()
	if err != nil {
		return fmt.Errorf("%s: %w", from, err)
	}
	c.env.warn(name, warnings...)
	return nil
}
