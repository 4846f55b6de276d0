package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/kishi/kishi/internal/diagram"
	"github.com/kishi/kishi/internal/disk"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/record"
	"github.com/kishi/kishi/internal/source"
	"github.com/kishi/kishi/sgf"
)

type convertCommand struct {
	In     string `arg:"" help:"A record, a folder, a .zip or .tar.gz, or - for standard input."`
	Out    string `arg:"" help:"A file, whose extension names the format; a folder, to get a file for each game; or - for standard output."`
	To     string `help:"The format, in place of the extension: sgf, kif, kifu, ki2, ki2u, csa, msk, sfen, usi, wudao or svg." placeholder:"FORMAT"`
	Number int    `help:"Take only this game of the input, counting from 1." placeholder:"N"`
	Move   *int   `help:"For a diagram: show the position after this many moves (default: all of the main line)." placeholder:"N"`
	recordFlags
}

const diagramExtension = ".svg"

func (c *convertCommand) Run(env Env) error {
	info, err := os.Stat(c.Out)
	toFolder := c.Out != source.Stdin && (err == nil && info.IsDir() || c.Out != "" && os.IsPathSeparator(c.Out[len(c.Out)-1]))
	extension := ""
	switch {
	case c.To != "":
		extension = "." + strings.TrimPrefix(strings.ToLower(c.To), ".")
	case !toFolder && c.Out != source.Stdin:
		if extension = strings.ToLower(filepath.Ext(c.Out)); extension == "" {
			return fmt.Errorf("%s has no extension to name a format: add one or --to, or end it with %c for a folder", c.Out, filepath.Separator)
		}
	}
	if c.Number < 0 || c.Move != nil && (*c.Move < 0 || extension != diagramExtension) {
		return errors.New("--number counts games from 1, and --move counts the moves of an SVG diagram from 0")
	}

	var chosen []record.Found
	failures := failures{env: env}
	count, saved := 0, 0
	names := outputNames{dir: c.Out}
	for found, err := range c.records(env, c.In) {
		if count++; c.Number != 0 && count != c.Number {
			continue
		}
		if err == nil {
			env.warn(found.Name(), warningsOf(found.Record, firstFaults(found.Record))...)
			if toFolder {
				err = c.saveInFolder(env, &names, extension, found)
			} else {
				chosen = append(chosen, found)
			}
		}
		if err != nil {
			failures.add(err)
		} else {
			saved++
		}
	}
	switch {
	case count > 0 && c.Number > count:
		return fmt.Errorf("%s has %d games, so there is no game %d", c.In, count, c.Number)
	case len(chosen) > 0 && len(chosen) < count && sameFile(c.In, c.Out):
		failures.flush()
		return fmt.Errorf("%s is left as it was, since saving over it would lose some of its games", c.Out)
	case len(chosen) > 0:
		if err := c.save(env, c.Out, cmp.Or(extension, chosen[0].Extension()), chosen...); err != nil {
			failures.flush()
			return err
		}
	}
	return failures.verdict(saved, c.In)
}

// outputNames gives each game a file in a folder, after the file that it came from.
type outputNames struct {
	dir   string
	taken map[string]int // how often each name has been asked for, in lower case as some systems compare
}

func (o *outputNames) next(found record.Found, extension string) string {
	if o.taken == nil {
		o.taken = map[string]int{}
	}
	stem := strings.TrimSuffix(found.File.Path, path.Ext(found.File.Path))
	name, key := stem+extension, strings.ToLower(stem+extension)
	for o.taken[strings.ToLower(name)] > 0 {
		o.taken[key]++
		name = fmt.Sprintf("%s-%d%s", stem, o.taken[key], extension)
	}
	o.taken[strings.ToLower(name)]++
	return filepath.Join(o.dir, filepath.FromSlash(name))
}

func (c *convertCommand) saveInFolder(env Env, names *outputNames, extension string, found record.Found) error {
	extension = cmp.Or(extension, found.Extension())
	to := names.next(found, extension)
	// What is there may be a file that has yet to be read, or one of several games.
	if _, err := os.Stat(to); err == nil && extension != diagramExtension && within(to, c.In) {
		return fmt.Errorf("%s: %s is part of the input, and is left as it was", found.Name(), to)
	}
	return c.save(env, to, extension, found)
}

func (c *convertCommand) save(env Env, to, extension string, games ...record.Found) error {
	data, warnings, err := c.encode(extension, games)
	if err != nil {
		return fmt.Errorf("%s: %w", games[0].Name(), err)
	}
	env.warn(to, warnings...)
	if to == source.Stdin {
		_, err = env.Out.Write(data)
		return err
	}
	return disk.WriteFile(to, data)
}

func (c *convertCommand) encode(extension string, games []record.Found) (data []byte, warnings []string, err error) {
	if extension != diagramExtension {
		records := make([]*record.Record, len(games))
		for i, found := range games {
			records[i] = found.Record
		}
		return record.Encode(extension, records...)
	}
	if len(games) > 1 {
		warnings = append(warnings, fmt.Sprintf("the diagram is of the first of %d games: choose another with --number", len(games)))
	}
	d, err := diagramOf(games[0].Record, c.Move)
	if err != nil {
		return nil, nil, err
	}
	return d.SVG(), warnings, nil
}

// diagramOf shows a record after some moves of its main line, or for nil after its last node.
func diagramOf(r *record.Record, after *int) (d diagram.Diagram, err error) {
	state, moves, toEnd := r.End(), r.Length(), after == nil
	if !toEnd {
		moves = *after
		if state, err = r.StateAfter(moves); err != nil {
			return d, err
		}
	}
	var shown *sgf.Node
	played := 0
	for n := range r.Root.MainLine() {
		m, moved := r.Move(n)
		if moved && played == moves || !toEnd && moves > 0 && played == moves {
			break
		}
		if shown = n; moved {
			played, d.LastMove = played+1, m.Text
		}
	}
	if shown != nil {
		d.Marks = r.Marks(shown)
	}
	players, sides := r.Info().Players, r.Game.Info().Sides
	d.View = state.View()
	d.Title = fmt.Sprintf("%s – %s, move %d", cmp.Or(players[game.Black], sides[game.Black]), cmp.Or(players[game.White], sides[game.White]), moves)
	return d, nil
}
