// Package job runs long work as numbered units that can be stopped, resumed,
// shared among machines and merged.
//
// Start with [Job] in this file. A unit's result must depend only on the job's
// settings and the unit's number; then any sharding gives the same results.
// journal.go is the file that keeps them, lock.go keeps a second process off it,
// folder.go reads and merges such files, index.go reads them piece by piece, settings.go
// names what changed between two runs, shard.go divides the units and progress.go reports
// on the way. Work that is not in independent units has a [Checkpoint] instead, which
// training.go keeps for a network.
package job

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync"
)

// ErrInterrupted says that a job's context ended before its work did.
var ErrInterrupted = errors.New("interrupted; repeat the command to resume")

// Job is work whose units each give an R, which must survive a trip through JSON.
type Job[R any] struct {
	// Name is the kind of job, such as "match". A folder holds one job.
	Name string
	// Dir is the output folder. With none, nothing is saved.
	Dir string
	// Settings is everything that results depend on, as a struct or a map. A
	// folder that was begun with others is refused, naming the JSON field.
	Settings any
	// Units is the size of the whole job, whose units count from 0. It may change
	// between runs, unless it is also among the Settings.
	Units   int
	Shard   Shard
	Workers int // units at a time; 0 is one for each core

	// Work does a unit. No two calls at once have the same worker, which is below
	// Workers. An error ends the job. What it returns once ctx has ended is dropped.
	Work func(ctx context.Context, worker, unit int) (R, error)
	// Observe, if set, sees each of the shard's results once, in order of number,
	// the saved ones too, so its decision to stop does not depend on timing.
	Observe func(unit int, result R) (stop bool)

	// Progress, if set, is told how far the job has come, in Noun, such as "games".
	Progress io.Writer
	Noun     string
	// Status, if set, adds a few words to the progress. It is never called at the
	// same time as Observe.
	Status func() string
}

// Run does the shard's units that the folder lacks, until all are done
// or Observe stops it. If ctx ends first it returns [ErrInterrupted], with all
// finished units saved.
func (j Job[R]) Run(ctx context.Context) error {
	settings, err := json.Marshal(j.Settings)
	if err != nil {
		return err
	}
	r := &run[R]{Job: j, waiting: map[int]R{}, next: j.Shard.first(), observed: j.Shard.first()}
	if j.Dir != "" {
		r.journal, r.saved, err = openJournal(j.Dir, j.Shard, header{version, task{j.Name, settings}})
		if err != nil {
			return err
		}
	}
	err = r.all(ctx)
	if r.journal != nil {
		err = cmp.Or(err, r.journal.close())
	}
	return err
}

// run is the state of one call of [Job.Run].
type run[R any] struct {
	Job[R]
	journal  *journal
	saved    map[int]entry // when the run began
	progress *Progress

	mu       sync.Mutex
	next     int       // the first unit that no worker has taken
	observed int       // the first unit that Observe has not seen
	waiting  map[int]R // finished ahead of that one
	stopped  bool
}

// all runs the workers, and waits for them.
func (r *run[R]) all(outer context.Context) error {
	if err := r.observe(); err != nil {
		return err
	}
	done := 0
	for unit := range r.saved {
		if unit < r.Units && r.Shard.Has(unit) {
			done++
		}
	}
	r.progress = NewProgress(r.Progress, r.Name, r.Noun, done, r.Shard.Size(r.Units))
	defer r.progress.Close()

	ctx, cancel := context.WithCancelCause(outer)
	defer cancel(nil)
	workers := r.Workers
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}

	var group sync.WaitGroup
	for worker := range workers {
		group.Go(func() {
			for unit, ok := r.take(); ok && ctx.Err() == nil; unit, ok = r.take() {
				result, err := r.Work(ctx, worker, unit)
				if ctx.Err() != nil {
					return
				}
				stop := false
				if err == nil {
					stop, err = r.finish(unit, result)
				}
				if err != nil || stop {
					cancel(err)
				}
			}
		})
	}
	group.Wait()

	switch {
	case r.stopped || r.observed >= r.Units:
		return nil
	case outer.Err() != nil:
		return ErrInterrupted
	}
	return context.Cause(ctx)
}

// take returns the next unit to work on.
func (r *run[R]) take() (unit int, ok bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for !r.stopped && r.next < r.Units {
		unit = r.next
		r.next += r.Shard.step()
		if _, done := r.saved[unit]; !done {
			return unit, true
		}
	}
	return 0, false
}

// finish saves a unit's result, and reports whether Observe has stopped the job.
func (r *run[R]) finish(unit int, result R) (stop bool, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.journal != nil {
		data, err := json.Marshal(result)
		if err != nil {
			return false, err
		}
		if err := r.journal.add(entry{Unit: unit, CPU: r.journal.cpuSinceLastEntry(), Result: data}); err != nil {
			return false, err
		}
	}
	r.waiting[unit] = result
	err = r.observe()
	status := ""
	if r.Status != nil {
		status = r.Status()
	}
	r.progress.Add(1, status)
	return r.stopped, err
}

// observe passes on the results that are next in order.
func (r *run[R]) observe() error {
	for ; !r.stopped && r.observed < r.Units; r.observed += r.Shard.step() {
		result, ok := r.waiting[r.observed]
		delete(r.waiting, r.observed)
		if !ok {
			saved, ok := r.saved[r.observed]
			if !ok {
				return nil
			}
			if err := json.Unmarshal(saved.Result, &result); err != nil {
				return fmt.Errorf("%s: unit %d is damaged: %w", r.Dir, r.observed, err)
			}
		}
		r.stopped = r.Observe != nil && r.Observe(r.observed, result)
	}
	return nil
}
