package enginepool

import (
	"context"
	"slices"
	"sync"
	"time"
)

// minTimeSlice is what a search that can be preempted gets in any case.
const minTimeSlice = 250 * time.Millisecond

// Priority says how a piece of work shares the engines. The zero Priority waits in
// the queue, and is never preempted.
type Priority struct {
	// Background work waits behind all foreground work.
	Background bool
	// TimeSlice, if it is not zero, lets the work be preempted: after that long if only
	// background work waits, and after minTimeSlice if foreground work does.
	TimeSlice time.Duration
}

// scheduler runs one piece of work at a time.
type scheduler struct {
	mu      sync.Mutex
	running *ticket
	queue   []*ticket
}

// ticket is a piece of work, in the queue or running.
type ticket struct {
	Priority
	granted chan struct{} // closed when it may run
	cancel  context.CancelFunc
	began   time.Time
	preempt *time.Timer // cancels the work, once another waits
}

func (t *ticket) foreground() bool { return !t.Background }

// run waits its turn, unless ctx ends first, and runs work.
func (s *scheduler) run(ctx context.Context, priority Priority, work func(context.Context) error) error {
	turn, release, err := s.acquire(ctx, priority)
	if err != nil {
		return err
	}
	defer release()
	return work(turn)
}

// acquire waits for a turn, unless ctx ends first. The turn's context ends if it is preempted.
func (s *scheduler) acquire(ctx context.Context, priority Priority) (turn context.Context, release func(), err error) {
	turn, cancel := context.WithCancel(ctx)
	t := &ticket{Priority: priority, granted: make(chan struct{}), cancel: cancel}
	s.update(func() { s.queue = append(s.queue, t) })
	release = func() {
		cancel()
		s.update(func() {
			s.queue = slices.DeleteFunc(s.queue, func(other *ticket) bool { return other == t })
			if s.running == t {
				s.running = nil
			}
		})
	}

	select {
	case <-t.granted:
		return turn, release, nil
	case <-ctx.Done():
		release()
		return nil, nil, ctx.Err()
	}
}

// waiting reports whether any work waits for a turn, and whether any foreground work does.
func (s *scheduler) waiting() (some, foreground bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.queue) > 0, slices.ContainsFunc(s.queue, (*ticket).foreground)
}

// update changes the queue under the lock, and schedules again.
func (s *scheduler) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.running != nil && s.running.preempt != nil {
		s.running.preempt.Stop()
	}
	change()

	// Start the first foreground work, or else the first of all.
	if s.running == nil && len(s.queue) > 0 {
		next := max(slices.IndexFunc(s.queue, (*ticket).foreground), 0)
		s.running = s.queue[next]
		s.running.began = time.Now()
		s.queue = slices.Delete(s.queue, next, next+1)
		close(s.running.granted)
	}

	// If others still wait, preempt the running work at the end of its slice.
	if len(s.queue) > 0 && s.running.TimeSlice > 0 {
		allowed := s.running.TimeSlice
		if slices.ContainsFunc(s.queue, (*ticket).foreground) {
			allowed = min(allowed, minTimeSlice)
		}
		s.running.preempt = time.AfterFunc(allowed-time.Since(s.running.began), s.running.cancel)
	}
}
