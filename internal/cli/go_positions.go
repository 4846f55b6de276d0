package cli

import (
	"cmp"
	"errors"
	"slices"

	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/baduk/network/masters"
	"github.com/kishi/kishi/internal/baduk/network/selfplay"
)

type positionsCommand struct {
	Paths   []string `arg:"" optional:"" name:"path" help:"Records, folders or archives to branch off from. Those of other frames are skipped."`
	Frame   int      `default:"19" help:"Side of the square that boards are padded to: 9, 19 or 25." placeholder:"N"`
	Tables  int      `default:"64" help:"Games to play at once." placeholder:"N"`
	Seed    uint64   `default:"1" help:"Seed for everything that uses chance." placeholder:"N"`
	HeldOut bool     `help:"Make positions to test on, from the held-out twentieth of the records." xor:"stream"`
	Masters bool     `help:"Play no games, and stream the 19x19 records' own moves, for training/masters.py." xor:"stream"`
	recordFlags
}

func (c *positionsCommand) Run(env Env) error {
	options := selfplay.Options{Frame: c.Frame, Tables: c.Tables, Seed: c.Seed, HeldOut: c.HeldOut}
	if err := cmp.Or(options.Check(), checkInputs(c.Paths...)); err != nil {
		return err
	}
	if c.Masters {
		return c.streamRecordedMoves(env)
	}
	if slices.Contains(c.Paths, "-") {
		return errors.New("standard input carries the moves, so records cannot come from it")
	}

	var accepted []*corpus.Game
	failures := failures{env: env}
	read := 0
	for g, fingerprint := range corpus.Distinct(c.records(env, c.Paths...), &corpus.Skipped{Warn: failures.add}) {
		read++
		if options.Accepts(g, fingerprint) {
			accepted = append(accepted, g)
		}
	}
	if read == 0 && len(c.Paths) > 0 {
		return failures.verdict(0, c.Paths...)
	}
	failures.flush()
	return selfplay.Serve(options, accepted, env.In, env.Out)
}

func (c *positionsCommand) streamRecordedMoves(env Env) error {
	var examples masters.Examples
	failures := failures{env: env}
	for found, err := range c.records(env, c.Paths...) {
		if err == nil {
			err = examples.Add(found)
		}
		if err != nil {
			failures.add(err)
		}
	}
	failures.flush()
	return examples.Write(env.Out, c.Seed)
}
