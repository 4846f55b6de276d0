package cli

import (
	"encoding/json"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
)

type infoCommand struct {
	Paths []string `arg:"" name:"path" help:"A record, a folder, a .zip or .tar.gz, or - for standard input."`
	recordFlags
	Summary bool `help:"Check every game, and print only how many there are."`
	JSON    bool `help:"Print one JSON object."`
}

// summary counts what a command has read.
type summary struct {
	Games   int      `json:"games"`
	Moves   int      `json:"moves"`
	Illegal int      `json:"illegal_games"`
	Failed  int      `json:"failed"`
	Errors  []string `json:"errors"`
}

func (c *infoCommand) Run(env Env) error {
	defer runtime.KeepAlive(ballast())
	var total summary
	listing := recordListing{env: env}
	failures := failures{env: env}
	for found, err := range c.records(env, c.Paths...) {
		if err != nil {
			failures.add(err)
			continue
		}
		faults := firstFaults(found.Record)
		env.warn(found.Name(), warningsOf(found.Record, faults)...)
		total.Games++
		total.Moves += found.Length()
		if len(faults) > 0 {
			total.Illegal++
		}
		switch {
		case c.Summary:
		case c.JSON:
			if err := listing.add(describe(found, faults)); err != nil {
				return err
			}
		default:
			if total.Games > 1 {
				fmt.Fprintln(env.Out)
			}
			if err := printDescription(env, describe(found, faults)); err != nil {
				return err
			}
		}
	}
	total.Failed = len(failures.messages)
	total.Errors = failures.list()
	if total.Games > 0 {
		if err := c.printTotal(env, total, &listing); err != nil {
			return err
		}
	}
	return failures.verdict(total.Games, c.Paths...)
}

func (c *infoCommand) printTotal(env Env, total summary, listing *recordListing) (err error) {
	switch {
	case c.Summary && c.JSON:
		return env.printJSON(total)
	case c.Summary:
		_, err = fmt.Fprintf(env.Out, "%d games, %d moves; %d with an illegal move, %d unreadable\n",
			total.Games, total.Moves, total.Illegal, total.Failed)
	case c.JSON:
		return listing.finish(total)
	}
	return err
}

// recordListing prints the JSON of some games as they come, since there may be too many to
// hold. The first game's fields also stand at the top, so that one game reads simply.
type recordListing struct {
	env   Env
	first map[string]any
	// begun says that the object and its list of records have been opened.
	begun bool
}

func (l *recordListing) add(fields map[string]any) error {
	if l.first == nil {
		l.first = fields
		return nil
	}
	if !l.begun {
		l.begun = true
		if err := l.print(`{"records":[`, l.first); err != nil {
			return err
		}
	}
	return l.print(",", fields)
}

func (l *recordListing) print(before string, fields map[string]any) error {
	text, err := json.Marshal(fields)
	if err == nil {
		_, err = fmt.Fprintf(l.env.Out, "%s%s", before, text)
	}
	return err
}

func (l *recordListing) finish(total summary) error {
	maps.Copy(l.first, map[string]any{"games": total.Games, "failed": total.Failed, "errors": total.Errors})
	if !l.begun {
		return l.env.printJSON(l.first)
	}
	top, err := json.Marshal(l.first)
	if err == nil {
		_, err = fmt.Fprintf(l.env.Out, "],%s\n", top[len("{"):])
	}
	return err
}

// illegalMove is a fault in JSON.
type illegalMove struct {
	Move        int    `json:"move"`
	InVariation bool   `json:"in_variation"`
	Reason      string `json:"reason"`
}

// describe returns the fields of a record by their JSON names.
func describe(found record.Found, faults []record.Fault) map[string]any {
	info := found.Info()
	illegal := []illegalMove{}
	for _, fault := range faults {
		illegal = append(illegal, illegalMove{
			Move:        fault.Number,
			InVariation: fault.InVariation,
			Reason:      fault.Err.Error(),
		})
	}
	fields := map[string]any{
		"file":       found.Name(),
		"format":     found.Format,
		"encoding":   found.Encoding,
		"game":       found.Game.Info().Name,
		"black":      info.Players[game.Black],
		"black_rank": info.Ranks[game.Black],
		"white":      info.Players[game.White],
		"white_rank": info.Ranks[game.White],
		"name":       info.Name,
		"event":      info.Event,
		"place":      info.Place,
		"date":       info.Date,
		"moves":      found.Length(),
		"position":   found.End().Position(),
		"result":     found.ResultText(),
		"winner":     "unknown",
		"reason":     "",
		"warnings":   warningsOf(found.Record, faults),
		"illegal":    illegal,
	}
	if o := found.Result(); o != nil {
		fields["result"] = record.FormatResult(o)
		fields["winner"] = sideWords[o.Winner]
		fields["reason"] = o.Reason
	}
	maps.Copy(fields, found.Facts())
	return fields
}

// The fields that a person reads first, and those that are shown as warnings instead.
var (
	leadingFields = []string{
		"file", "format", "encoding", "game", "black", "black_rank", "white", "white_rank",
		"name", "event", "place", "date", "moves", "result", "winner", "reason",
	}
	hiddenFields = []string{"warnings", "illegal"}
)

func printDescription(env Env, fields map[string]any) error {
	const widest = 80 // a Go position is better seen as a diagram
	rest := slices.DeleteFunc(slices.Sorted(maps.Keys(fields)), func(key string) bool {
		tooWide := len(fmt.Sprint(fields[key])) > widest
		return tooWide || slices.Contains(leadingFields, key) || slices.Contains(hiddenFields, key)
	})
	w := tabwriter.NewWriter(env.Out, 0, 0, 2, ' ', 0)
	for _, key := range slices.Concat(leadingFields, rest) {
		if text := fmt.Sprint(fields[key]); text != "" {
			fmt.Fprintf(w, "%s\t%s\n", strings.ReplaceAll(key, "_", " "), printable(text))
		}
	}
	return w.Flush()
}
