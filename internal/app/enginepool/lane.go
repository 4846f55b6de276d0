package enginepool

import (
	"context"
	"slices"
	"sync"
	"time"
)

// leastTurn is what a search that can be cut short gets in any case.
const leastTurn = 250 * time.Millisecond

// Claim says how a piece of work shares the engines. The zero Claim waits in
// line, and keeps its turn until it ends.
type Claim struct {
	// Spare work waits behind all other kinds.
	Spare bool
	// Slice, if it is not zero, lets the work be cancelled: after that long for
	// spare work that waits, and after leastTurn for any other.
	Slice time.Duration
}

// lane runs one piece of work at a time.
type lane struct {
	mu     sync.Mutex
	holder *ticket
	queue  []*ticket
}

type ticket struct {
	Claim
	granted chan struct{}
	cancel  context.CancelFunc
	began   time.Time
	notice  *time.Timer // cancels the work, once another waits
}

// use waits its turn, unless ctx ends first, and runs work.
func (l *lane) use(ctx context.Context, claim Claim, work func(context.Context) error) error {
	turn, cancel := context.WithCancel(ctx)
	defer cancel()
	t := &ticket{Claim: claim, granted: make(chan struct{}), cancel: cancel}
	l.rearrange(func() { l.queue = append(l.queue, t) })
	defer l.rearrange(func() {
		l.queue = slices.DeleteFunc(l.queue, func(other *ticket) bool { return other == t })
		if l.holder == t {
			l.holder = nil
		}
	})
	select {
	case <-t.granted:
		return work(turn)
	case <-ctx.Done():
		return ctx.Err()
	}
}

// rearrange changes the queue, then grants a free turn and gives its holder notice.
func (l *lane) rearrange(change func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.holder != nil && l.holder.notice != nil {
		l.holder.notice.Stop()
	}
	change()
	pressing := func(t *ticket) bool { return !t.Spare }
	if l.holder == nil && len(l.queue) > 0 {
		i := max(slices.IndexFunc(l.queue, pressing), 0)
		l.holder, l.queue[i].began = l.queue[i], time.Now()
		l.queue = slices.Delete(l.queue, i, i+1)
		close(l.holder.granted)
	}
	if h := l.holder; h != nil && h.Slice > 0 && len(l.queue) > 0 {
		allowed := h.Slice
		if slices.ContainsFunc(l.queue, pressing) {
			allowed = min(allowed, leastTurn)
		}
		h.notice = time.AfterFunc(allowed-time.Since(h.began), h.cancel)
	}
}
