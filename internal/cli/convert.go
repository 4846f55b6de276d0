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

	"github.com/kishi/kishi/internal/records/diagram"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/records/source"
	"github.com/kishi/kishi/internal/system/disk"
)

type convertCommand struct {
	In     string `arg:"" help:"A record, a folder, a .zip or .tar.gz, or - for standard input."`
	Out    string `arg:"" help:"A file, whose extension names the format; a folder, to get a file for each game; or - for standard output."`
	To     string `help:"The format, in place of the extension: sgf, kif, kifu, ki2, ki2u, csa, msk, sfen, usi, wudao or svg." placeholder:"FORMAT"`
	Number int    `help:"Take only this game of the input, counting from 1." placeholder:"N"`
	Move   *int   `help:"For a diagram: show the position after this many moves (default: all of the main line)." placeholder:"N"`
	recordFlags
	forceFlag
}

const diagramExtension = ".svg"

func (c *convertCommand) Run(env Env) error {
	defer runtime.KeepAlive(ballast())
	toFolder := c.outIsFolder()
	extension, err := c.outputExtension(toFolder)
	if err != nil {
		return err
	}
	badMove := c.Move != nil && (*c.Move < 0 || extension != diagramExtension)
	if c.Number < 0 || badMove {
		return errors.New("--number counts games from 1, and --move counts the moves of an SVG diagram from 0")
	}

	out := c.outputs(env)
	out.Origin = fmt.Sprint(disk.Resolved(c.In), " ", c.Number)
	out.SameOrigin = toFolder || couldBeGlob(c.In, c.Out)
	if extension != diagramExtension && c.In != source.Stdin {
		out.Inputs = []string{c.In}
	}

	run := conversion{convertCommand: c, env: env, out: out, extension: extension, failures: failures{env: env}}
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
	extension    string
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
			c.env.warn(found.Name(), warningsOf(found.Record, firstFaults(found.Record))...)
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
	for found := range c.chosen {
		extension := cmp.Or(c.extension, found.Extension())
		to := names.next(found, extension)
		out := c.out
		if disk.Resolved(to) == disk.Resolved(found.File.Name) {
			// To save a file over itself makes no output of it, which the next run would pass over.
			out = &disk.Outputs{Force: c.Force, Inputs: []string{to}, Batch: c.out.Batch}
		}
		err := out.Stream(to, func(w io.Writer) error {
			return c.encode(w, to, extension, slices.Values([]record.Found{found}))
		})
		if err != nil {
			c.failures.add(err)
		} else {
			c.saved++
		}
	}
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
	inPlace := c.Out != source.Stdin && disk.Resolved(c.In) == disk.Resolved(c.Out)
	fill := func(w io.Writer) error {
		err := c.encode(w, c.Out, cmp.Or(c.extension, first.Extension()), games)
		if err == nil && inPlace && len(c.failures.messages) > 0 {
			return fmt.Errorf("%s is left as it was, since saving over it would lose some of its games", c.Out)
		}
		return err
	}
	if c.Out == source.Stdin {
		return fill(c.env.Out)
	}
	return c.out.Stream(c.Out, fill)
}

// encode writes one game or more as the content of a file.
func (c *conversion) encode(w io.Writer, name, extension string, games iter.Seq[record.Found]) error {
	if extension == diagramExtension {
		return c.draw(w, name, games)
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

// draw writes the diagram of the first game.
func (c *conversion) draw(w io.Writer, name string, games iter.Seq[record.Found]) error {
	var first record.Found
	count := 0
	for found := range games {
		count++
		if count == 1 {
			first = found
		}
	}
	d, err := diagram.OfRecord(first.Record, c.Move)
	if err != nil {
		return fmt.Errorf("%s: %w", first.Name(), err)
	}
	if count > 1 {
		c.env.warn(name, fmt.Sprintf("the diagram is of the first of %d games: choose another with --number", count))
	}
	_, err = w.Write(d.SVG())
	return err
}
