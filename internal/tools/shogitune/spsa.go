package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/play/match"
	"github.com/kishi/kishi/internal/play/player"
	"github.com/kishi/kishi/internal/system/job"
)

const (
	// learningRate is the share of its step by which a parameter first moves after a pair won twice.
	// By the last pair it has lost the share rateDecay.
	learningRate = 0.05
	rateDecay    = 0.8

	openingPlies = 6
	clockMargin  = 100 * time.Millisecond
)

var resignRule = match.ResignRule{MoveCount: 2, Score: 2000}

// tuning is a run of Spall's SPSA: each pair of games is between the parameters perturbed by a step,
// each in a random direction, and their opposite. They then move towards the winner.
type tuning struct {
	Engine     player.Spec
	Parameters []game.Parameter
	Pairs      int
	Seed       uint64
}

// run returns the parameters' values after the pairs that it has played, of which a folder may have
// some already. With several threads they depend on timing.
func (t tuning) run(ctx context.Context, dir string, threads int) (values []float64, err error) {
	for _, p := range t.Parameters {
		values = append(values, float64(p.Value))
	}
	var mu sync.Mutex
	err = job.Job[int]{
		Name:     "shogitune",
		Dir:      dir,
		Settings: t,
		Units:    t.Pairs,
		Workers:  threads,
		Progress: os.Stderr,
		Noun:     "pairs",
		Work: func(ctx context.Context, _, pair int) (int, error) {
			mu.Lock()
			up, down := t.perturbed(values, pair, 1), t.perturbed(values, pair, -1)
			mu.Unlock()
			return t.playPair(ctx, pair, up, down)
		},
		Observe: func(pair, lead int) bool {
			mu.Lock()
			defer mu.Unlock()
			rate := learningRate * (1 - rateDecay*float64(pair)/float64(t.Pairs))
			values = t.perturbed(values, pair, rate*float64(lead)/2)
			return false
		},
	}.Run(ctx)
	return values, err
}

// perturbed returns values that have moved some share of their steps, in a pair's directions.
func (t tuning) perturbed(from []float64, pair int, share float64) (to []float64) {
	rng := rand.New(rand.NewPCG(t.Seed, uint64(pair)))
	for i, p := range t.Parameters {
		direction := 2*rng.IntN(2) - 1
		moved := from[i] + share*float64(direction*p.Step)
		to = append(to, min(max(moved, float64(p.Min)), float64(p.Max)))
	}
	return to
}

// options names some values of the parameters, as an engine takes them.
func (t tuning) options(values []float64) (options [][2]string) {
	for i, p := range t.Parameters {
		options = append(options, [2]string{p.Name, fmt.Sprintf("%.0f", values[i])})
	}
	return options
}

// playPair plays a match of two games from one opening, and returns the first side's wins less its losses.
func (t tuning) playPair(ctx context.Context, pair int, sides ...[]float64) (lead int, err error) {
	dir, err := os.MkdirTemp("", "shogitune")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(dir)

	m := match.Match{
		Game:     shogigame.Game{},
		Games:    2,
		Openings: match.Openings{Plies: openingPlies},
		Seed:     t.Seed<<32 + uint64(pair),
		Margin:   clockMargin,
		Resign:   &resignRule,
		Dir:      dir,
	}
	for _, values := range sides {
		spec := t.Engine
		spec.Options = slices.Concat(spec.Options, t.options(values))
		m.Engines = append(m.Engines, spec)
	}
	summary, err := m.Run(ctx)
	if err != nil {
		return 0, err
	}
	return summary.Wins - summary.Losses, nil
}
