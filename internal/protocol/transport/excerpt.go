package transport

import (
	"fmt"
	"sync"
)

// excerptPart is the size of each of the two parts of an excerpt, in bytes.
const excerptPart = 64 << 10

// Excerpt keeps the beginning and the end of what is written to it, in bounded
// memory. It is safe for concurrent use.
type Excerpt struct {
	mu         sync.Mutex
	head, tail []byte
	total      int
}

// Write implements [io.Writer], and never fails.
func (e *Excerpt) Write(data []byte) (int, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	n := min(excerptPart-len(e.head), len(data))
	e.head, e.tail = append(e.head, data[:n]...), append(e.tail, data[n:]...)
	if len(e.tail) > 2*excerptPart {
		e.tail = append(e.tail[:0], e.tail[len(e.tail)-excerptPart:]...)
	}
	e.total += len(data)
	return len(data), nil
}

// Take returns the text, with a note of any that is left out, and starts afresh.
func (e *Excerpt) Take() string {
	e.mu.Lock()
	defer e.mu.Unlock()
	text := string(e.head)
	if lost := e.total - len(e.head) - len(e.tail); lost > 0 {
		text += fmt.Sprintf("\n[%d bytes left out]\n", lost)
	}
	text += string(e.tail)
	e.head, e.tail, e.total = nil, nil, 0
	return text
}
