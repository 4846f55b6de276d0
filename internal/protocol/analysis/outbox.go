package analysis

import (
	"encoding/json"
	"io"
	"sync"
)

// maxBacklog is how many bytes of unread answers make the searches wait.
const maxBacklog = 1 << 20

// outbox writes lines on a goroutine of its own. A client may send all its queries before it
// reads an answer, so the reading of queries must not wait for a write.
type outbox struct {
	mu      sync.Mutex
	changed sync.Cond
	lines   [][]byte
	backlog int // bytes in lines, and in the one being written
	closed  bool
	err     error
	writer  sync.WaitGroup

	progress chan struct{} // has a value after a line has been written
}

// newOutbox starts to write. If that fails it calls onFailure, and drops all later lines.
func newOutbox(w io.Writer, onFailure func()) *outbox {
	o := &outbox{progress: make(chan struct{}, 1)}
	o.changed.L = &o.mu
	o.writer.Go(func() {
		for line := o.next(); line != nil; line = o.next() {
			_, err := w.Write(line)
			o.written(len(line), err)
			if err != nil {
				onFailure()
				return
			}
		}
	})
	return o
}

// next waits for a line, and returns nil if no more will come.
func (o *outbox) next() []byte {
	o.mu.Lock()
	defer o.mu.Unlock()
	for len(o.lines) == 0 {
		if o.closed {
			return nil
		}
		o.changed.Wait()
	}
	line := o.lines[0]
	o.lines[0] = nil
	o.lines = o.lines[1:]
	return line
}

func (o *outbox) written(bytes int, err error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.backlog -= bytes
	o.err = err
	signal(o.progress)
	o.changed.Broadcast()
}

// send queues a value as a line of JSON, and does not wait.
func (o *outbox) send(value any) {
	line, err := json.Marshal(value)
	if err != nil {
		panic(err) // an engine's numbers are finite
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.err == nil {
		o.lines = append(o.lines, append(line, '\n'))
		o.backlog += len(line) + 1
		o.changed.Broadcast()
	}
}

// waitUntilUnder waits until no more than so many bytes are unwritten.
func (o *outbox) waitUntilUnder(bytes int) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for o.backlog > bytes && o.err == nil {
		o.changed.Wait()
	}
}

// size returns how many bytes are unwritten.
func (o *outbox) size() int {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.backlog
}

// close waits until all is written, and returns any error in that.
func (o *outbox) close() error {
	o.mu.Lock()
	o.closed = true
	o.changed.Broadcast()
	o.mu.Unlock()
	o.writer.Wait()
	return o.err
}
