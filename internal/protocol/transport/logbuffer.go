package transport

import (
	"fmt"
	"sync"
)

// keptBytes is how much a LogBuffer keeps of each end.
const keptBytes = 64 << 10

// LogBuffer keeps the beginning and the end of what is written to it, in bounded
// memory. It is safe for concurrent use.
type LogBuffer struct {
	mu         sync.Mutex
	head, tail []byte
	total      int
}

// Write implements [io.Writer], and never fails.
func (b *LogBuffer) Write(data []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	n := min(keptBytes-len(b.head), len(data))
	b.head = append(b.head, data[:n]...)
	b.tail = append(b.tail, data[n:]...)
	if len(b.tail) > 2*keptBytes {
		b.tail = append(b.tail[:0], b.tail[len(b.tail)-keptBytes:]...)
	}
	b.total += len(data)
	return len(data), nil
}

// Take returns the text, with a note of any that is left out, and starts afresh.
func (b *LogBuffer) Take() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	text := string(b.head)
	if lost := b.total - len(b.head) - len(b.tail); lost > 0 {
		text += fmt.Sprintf("\n[%d bytes left out]\n", lost)
	}
	text += string(b.tail)
	b.head, b.tail = nil, nil
	b.total = 0
	return text
}
