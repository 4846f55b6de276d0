package testenv

import (
	"bufio"
	"io"
	"testing"
	"time"
)

// lineTimeout is how long a test waits for a line that should come at once.
const lineTimeout = 30 * time.Second

// Dialogue is a test's end of a conversation with a protocol server.
type Dialogue struct {
	t     testing.TB
	input io.Writer
	lines chan string
}

// Converse runs serve until the test ends, when its input is closed.
func Converse(t testing.TB, serve func(in io.Reader, out io.Writer) error) *Dialogue {
	in, input := io.Pipe()
	output, out := io.Pipe()
	d := &Dialogue{t: t, input: input, lines: make(chan string, 1<<16)}
	served := make(chan error, 1)
	go func() {
		served <- serve(in, out)
		out.Close()
	}()
	go func() {
		defer close(d.lines)
		for scanner := bufio.NewScanner(output); scanner.Scan(); {
			d.lines <- scanner.Text()
		}
	}()
	t.Cleanup(func() {
		input.Close()
		if err := <-served; err != nil {
			t.Errorf("the server failed: %v", err)
		}
	})
	return d
}

// Send writes a line.
func (d *Dialogue) Send(line string) {
	d.t.Helper()
	if _, err := io.WriteString(d.input, line+"\n"); err != nil {
		d.t.Fatal(err)
	}
}

// Until returns the lines up to and including the first that last accepts.
func (d *Dialogue) Until(last func(line string) bool) (lines []string) {
	d.t.Helper()
	for timeout := time.After(lineTimeout); ; {
		select {
		case line, open := <-d.lines:
			if !open {
				d.t.Fatalf("the server ended after %q", lines)
			}
			lines = append(lines, line)
			if last(line) {
				return lines
			}
		case <-timeout:
			d.t.Fatalf("no answer after %q", lines)
		}
	}
}
