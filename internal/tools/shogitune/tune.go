package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/kishi/kishi/internal/minishogi/search"
	"github.com/kishi/kishi/internal/minishogi/train"
	"github.com/kishi/kishi/internal/system/job"
)

// learningRate is the share of its step by which a parameter first moves after a pair won twice.
const learningRate = 0.05

// tune runs Spall's SPSA: each pair of games is between the parameters perturbed by a step,
// each in a random direction, and their opposite. They then move towards the winner.
// With several threads the result depends on timing.
func tune(ctx context.Context, p player) error {
	var fields []reflect.StructField
	var values, steps []float64
	for _, f := range reflect.VisibleFields(reflect.TypeFor[search.Params]()) {
		if step, err := strconv.ParseFloat(f.Tag.Get("tune"), 64); err == nil {
			fields = append(fields, f)
			steps = append(steps, step)
			values = append(values, float64(reflect.ValueOf(p.params).FieldByIndex(f.Index).Int()))
		}
	}
	// perturbed returns parameters that have moved some share of a pair's steps.
	perturbed := func(from []float64, pair int, share float64) []float64 {
		to := slices.Clone(from)
		rng := rand.New(rand.NewPCG(*seed, uint64(pair)))
		for i := range to {
			to[i] += share * steps[i] * float64(2*rng.IntN(2)-1)
		}
		return to
	}
	playerAt := func(values []float64) player {
		q := p
		for i, f := range fields {
			reflect.ValueOf(&q.params).Elem().FieldByIndex(f.Index).SetInt(int64(math.Round(values[i])))
		}
		return q
	}

	var mu sync.Mutex
	pairs := *games / 2
	err := job.Job[train.Game]{
		Name:     train.JobName,
		Dir:      *output,
		Settings: map[string]any{"format": train.GameFormat, "player": p.settings(), "pairs": pairs},
		Units:    pairs,
		Workers:  *threads,
		Progress: os.Stderr,
		Noun:     "pairs",
		Work: func(ctx context.Context, _, pair int) (train.Game, error) {
			mu.Lock()
			up, down := playerAt(perturbed(values, pair, 1)), playerAt(perturbed(values, pair, -1))
			mu.Unlock()
			return playPair(ctx, up, down, pair)
		},
		Observe: func(pair int, played train.Game) bool {
			scores := halfPoints(played)
			lead := scores[0] + scores[1] - 2
			mu.Lock()
			defer mu.Unlock()
			rate := learningRate * (1 - 0.8*float64(pair)/float64(pairs))
			values = perturbed(values, pair, rate*float64(lead)/2)
			return false
		},
	}.Run(ctx)
	var text []string
	for i, f := range fields {
		text = append(text, fmt.Sprintf("%s=%.0f", f.Name, values[i]))
	}
	fmt.Println(strings.Join(text, " "))
	return err
}
