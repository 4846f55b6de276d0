package match

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"
)

// trace is the file of [Match.ProtocolLog]. It is written a line at a time, so that it is whole up to
// any crash. A nil one writes nothing.
type trace struct {
	mu   sync.Mutex
	file *os.File
	err  error // the first
}

// openTrace opens a file to add to, or returns nil for no path.
func openTrace(path string) (*trace, error) {
	if path == "" {
		return nil, nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return nil, err
	}
	return &trace{file: file}, nil
}

// printf writes a line with the time, and with the worker whose games it is about.
func (t *trace) printf(worker int, format string, args ...any) {
	if t == nil {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	stamp := time.Now().Format("15:04:05.000")
	_, err := fmt.Fprintf(t.file, "%s [%d] %s\n", stamp, worker+1, fmt.Sprintf(format, args...))
	t.err = cmp.Or(t.err, err)
}

// forEngine returns the function that logs an engine's lines, or nil.
func (t *trace) forEngine(worker int, name string) func(sent bool, line string) {
	if t == nil {
		return nil
	}
	return func(sent bool, line string) {
		direction := "<"
		if sent {
			direction = ">"
		}
		t.printf(worker, "%s %s %s", name, direction, line)
	}
}

func (t *trace) close() error {
	if t == nil {
		return nil
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	return cmp.Or(t.err, t.file.Close())
}
