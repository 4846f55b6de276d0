package game

import (
	"context"
	"strings"
	"time"
)

// Benchmark is a fixed piece of work. On one thread its signature is the same on
// every run, and changes only when the code's behaviour does.
type Benchmark struct {
	Name string
	Unit string // what is counted
	// Prepare, unless it is nil, comes before each run and is not timed.
	Prepare func()
	// Run does the work, and returns the count with a finer one as its
	// signature. Only a search makes use of more than one thread.
	Run func(threads int) (count, signature uint64, err error)
}

// Measurement is one timed run of a benchmark.
type Measurement struct {
	Name      string  `json:"name"`
	Unit      string  `json:"unit"`
	Count     uint64  `json:"count"`
	Signature uint64  `json:"signature"`
	Seconds   float64 `json:"seconds"`
	Rate      float64 `json:"rate"` // units a second
}

// Measure runs the benchmark against the wall clock.
func (b Benchmark) Measure(threads int) (Measurement, error) {
	if b.Prepare != nil {
		b.Prepare()
	}
	began := time.Now()
	count, signature, err := b.Run(threads)
	seconds := time.Since(began).Seconds()
	return Measurement{
		Name:      b.Name,
		Unit:      b.Unit,
		Count:     count,
		Signature: signature,
		Seconds:   seconds,
		Rate:      float64(count) / seconds,
	}, err
}

// SearchBenchmark returns the benchmark that searches the position after each
// line of moves.
func SearchBenchmark(g Game, name, unit string, setup Setup, limits Limits, lines ...string) Benchmark {
	run := func(threads int) (count, signature uint64, err error) {
		engine := g.NewEngine(EngineOptions{Threads: threads})
		for _, line := range lines {
			s, err := g.Start(setup)
			if err == nil {
				err = PlayAll(s, strings.Fields(line))
			}
			if err != nil {
				return 0, 0, err
			}
			a, err := engine.Search(context.Background(), s, limits, nil)
			if err != nil {
				return 0, 0, err
			}
			count += a.Nodes
			signature += a.Nodes + a.Candidates[0].Visits
		}
		return count, signature, nil
	}
	return Benchmark{Name: name, Unit: unit, Run: run}
}
