package cli

import (
	"cmp"
	"errors"
	"slices"

	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/baduk/network/selfplay"
)

type positionsCommand struct {
	Paths   []string `arg:"" optional:"" name:"path" help:"Records, folders or archives to branch off from. Those of other frames are skipped."`
	Frame   int      `default:"19" help:"Side of the square that boards are padded to: 9, 19 or 25." placeholder:"N"`
	Tables  int      `default:"64" help:"Games to play at once." placeholder:"N"`
	Seed    uint64   `default:"1" help:"Seed for everything that uses chance." placeholder:"N"`
	HeldOut bool     `help:"Make positions to test on, from the held-out twentieth of the records."`
	recordFlags
}

func (c *positionsCommand) Run(env Env) error {
	options := selfplay.Options{Frame: c.Frame, Tables: c.Tables, Seed: c.Seed, HeldOut: c.HeldOut}
	if err := cmp.Or(options.Check(), checkInputs(c.Paths...)); err != nil {
		return err
	}
	if slices.Contains(c.Paths, "-") {
		return errors.New("standard input carries the moves, so records cannot come from it")
	}
	var admitted []*corpus.Game
	failures := failures{env: env}
	read := 0
	for g, fingerprint := range corpus.Distinct(c.records(env, c.Paths...), &corpus.Skipped{Warn: failures.add}) {
		read++
		if options.Admits(g, fingerprint) {
			admitted = append(admitted, g)
		}
	}
	if read == 0 && len(c.Paths) > 0 {
		return failures.verdict(0, c.Paths...)
	}
	failures.flush()
	return selfplay.Serve(options, admitted, env.In, env.Out)
}
