// Shogitune tunes the numbers of the minishogi search by SPSA (spsa.go), in games that package match plays.
//
//	go run ./internal/tools/shogitune -games 20000 -engine 'kishi nodes=100000' -o tuning
//	go run ./internal/tools/shogitune -games 4000 -engine 'kishi tc=2+0.02' -o clock MovesLeft=3 SoftLimit=8
//
// The arguments are parameters, each with a step if it is not to have its usual one. With none, all that
// have a usual step are tuned. It prints the result as settings for an engine of "kishi match".
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/play/player"
)

var (
	engine  = flag.String("engine", "kishi nodes=100000", "the engine, with its limits and any options to start from")
	games   = flag.Int("games", 20_000, "games to play")
	seed    = flag.Uint64("seed", 1, "seed for the openings and the perturbations")
	threads = flag.Int("threads", 0, "pairs at a time (default: all cores)")
	output  = flag.String("o", "", "folder for the results, to resume from")
)

func main() {
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if err := run(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "shogitune:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context) error {
	spec, err := player.Parse(*engine)
	if err != nil {
		return err
	}
	if spec.Command != nil || !spec.Limits.Bounded() {
		return errors.New("-engine must be the built-in one with a limit, such as 'kishi nodes=100000'")
	}
	parameters, err := chooseParameters(spec, flag.Args())
	if err != nil {
		return err
	}
	t := tuning{Engine: spec, Parameters: parameters, Pairs: *games / 2, Seed: *seed}
	values, err := t.run(ctx, *output, *threads)
	var settings []string
	for _, option := range t.options(values) {
		settings = append(settings, "option."+option[0]+"="+option[1])
	}
	fmt.Println(strings.Join(settings, " "))
	return err
}

// chooseParameters returns those that the arguments name, with the values that an engine has.
func chooseParameters(spec player.Spec, arguments []string) (chosen []game.Parameter, err error) {
	g, err := game.SetParameters(shogigame.Game{}, spec.Options)
	if err != nil {
		return nil, err
	}
	if len(arguments) == 0 {
		return slices.DeleteFunc(game.Parameters(g), func(p game.Parameter) bool { return p.Step == 0 }), nil
	}
	for _, argument := range arguments {
		name, step, hasStep := strings.Cut(argument, "=")
		p, err := game.FindParameter(g, name)
		if err != nil {
			return nil, err
		}
		if hasStep {
			p.Step, err = strconv.Atoi(step)
		}
		if err != nil || p.Step < 1 {
			return nil, fmt.Errorf("%s needs a step of 1 or more, as in %[1]s=2", p.Name)
		}
		chosen = append(chosen, p)
	}
	return chosen, nil
}
