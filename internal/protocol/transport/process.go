package transport

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
	"unicode"
)

// ErrFlood says that a program wrote far more than any answer needs.
var ErrFlood = errors.New("flooded its output")

// ErrExited says that a program has exited, or has closed its pipes.
var ErrExited = errors.New("ended")

// The rate limit: after each Send a program may write a burst, and then at a steady rate. Both
// are well above what an analysis of hundreds of lines takes, and the rates are
// well below what even a busy machine can read.
const (
	burstBytes     = 16 << 20
	bytesPerSecond = 4 << 20
	burstLines     = 100_000
	linesPerSecond = 5000
)

// notRunPrefix begins the exit status of a program that the system would not run.
const notRunPrefix = "could not be run: "

// quitTimeout is how long a program has to end by itself.
const quitTimeout = time.Second

// Process is an outside program that takes lines and gives lines. Only Close and
// Stderr may be called while another method runs.
type Process struct {
	name   string
	input  io.WriteCloser
	output chan Line
	stderr LogBuffer
	trace  func(sent bool, line string) // or nil

	kill func()
	// exited is closed when the program and its children have ended, and then
	// exitStatus says how.
	exited     chan struct{}
	exitStatus string
	closed     chan struct{}
	once       sync.Once

	sent         time.Time // when Send was last called
	bytes, lines float64   // received since then
}

// Start runs a program, which is killed when ctx ends. No shell is involved.
func Start(ctx context.Context, command ...string) (*Process, error) {
	return StartWith(ctx, Options{}, command...)
}

// Options are what a program may be started with.
type Options struct {
	// Dir is its working folder, from which a relative path to the program then counts.
	Dir string
	// Trace is given each line as it is sent or arrives, from any goroutine.
	Trace func(sent bool, line string)
}

// StartWith is [Start] with options.
func StartWith(ctx context.Context, o Options, command ...string) (*Process, error) {
	if len(command) == 0 {
		return nil, errors.New("the command is empty")
	}
	path, err := FindProgram(o.Dir, command[0])
	if err != nil {
		return nil, err
	}
	// The pipes are ours, since those of package exec close when the program
	// ends, with its last words unread.
	stdin, input, inputErr := os.Pipe()
	output, stdout, outputErr := os.Pipe()
	defer stdin.Close()
	defer stdout.Close()
	p := newProcess(filepath.Base(command[0]), input)
	p.trace = o.Trace
	var wait func() string
	err = errors.Join(inputErr, outputErr)
	if err == nil {
		wait, p.kill, err = launch(program{
			path:   path,
			args:   command,
			dir:    o.Dir,
			stdin:  stdin,
			stdout: stdout,
			stderr: &p.stderr,
		})
	}
	if err != nil {
		input.Close()
		output.Close()
		return nil, fmt.Errorf("cannot run %s: %w", command[0], err)
	}
	go p.read(output)
	go func() {
		stop := context.AfterFunc(ctx, p.Close)
		p.exitStatus = wait()
		close(p.exited)
		<-p.closed
		stop()
		output.Close()
	}()
	return p, nil
}

func newProcess(name string, input io.WriteCloser) *Process {
	return &Process{
		name:   name,
		input:  input,
		output: make(chan Line, 16),
		exited: make(chan struct{}),
		closed: make(chan struct{}),
		sent:   time.Now(),
	}
}

// Replay stands in for a program that writes a text and ends, whatever it is sent. It
// lets a controller be fuzzed without a process for each input.
func Replay(text string) *Process {
	p := newProcess("the replay", nopCloser{io.Discard})
	p.kill = func() {}
	p.exitStatus = "it has no more to say"
	close(p.exited)
	go p.read(strings.NewReader(text))
	return p
}

type nopCloser struct{ io.Writer }

func (nopCloser) Close() error { return nil }

// program is what each system's launch function needs. That returns a function
// which waits for the program and its children and says how it ended, and one
// which kills them all.
type program struct {
	path          string
	args          []string
	dir           string
	stdin, stdout *os.File
	stderr        io.Writer
}

func (p *Process) read(r io.Reader) {
	defer close(p.output)
	deliver := func(line Line) bool {
		select {
		case p.output <- line:
			return true
		case <-p.closed:
			return false
		}
	}
	scanner := bufio.NewScanner(r)
	scanner.Buffer(nil, MaxLine)
	for scanner.Scan() {
		text := plainText(scanner.Text())
		if p.trace != nil {
			p.trace(false, text)
		}
		if !deliver(Line{Text: text}) {
			break
		}
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		deliver(Line{Err: ErrTooLong})
	}
}

// plainText makes a program's line fit for a record, a table or a terminal,
// whatever bytes it has.
func plainText(line string) string {
	return strings.Map(func(r rune) rune { // which also mends invalid UTF-8
		if unicode.IsControl(r) && r != '\t' {
			return ' '
		}
		return r
	}, strings.TrimPrefix(line, "\ufeff"))
}

// Send writes some lines. If ctx ends while the program is not reading, the
// program is killed.
func (p *Process) Send(ctx context.Context, text string) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	p.sent = time.Now()
	p.bytes, p.lines = 0, 0
	if p.trace != nil {
		for line := range strings.SplitSeq(text, "\n") {
			p.trace(true, line)
		}
	}

	written := make(chan struct{})
	defer close(written)
	defer context.AfterFunc(ctx, func() {
		select {
		case <-written:
		case <-time.After(quitTimeout):
			p.kill()
		}
	})()
	if _, err := io.WriteString(p.input, text+"\n"); err != nil {
		return p.pipeError(ctx, "closed its input")
	}
	return nil
}

// Receive returns the next line. If ctx ends first it returns the cause, and
// the program runs on.
func (p *Process) Receive(ctx context.Context) (string, error) {
	select {
	case line, open := <-p.output:
		p.bytes += float64(len(line.Text))
		p.lines++
		switch {
		case !open:
			return "", p.pipeError(ctx, "closed its output")
		case line.Err != nil:
			return "", fmt.Errorf("%s %w: %w", p.name, ErrFlood, line.Err)
		case p.flooding():
			return "", fmt.Errorf("%s %w with lines such as %.60q", p.name, ErrFlood, line.Text)
		}
		return line.Text, nil
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
}

// flooding reports whether the program has passed its rate limit.
func (p *Process) flooding() bool {
	seconds := time.Since(p.sent).Seconds()
	return p.bytes > burstBytes+bytesPerSecond*seconds || p.lines > burstLines+linesPerSecond*seconds
}

// ReadUntil passes lines to take until it accepts one as the last.
func (p *Process) ReadUntil(ctx context.Context, take func(line string) (last bool)) error {
	for {
		line, err := p.Receive(ctx)
		if err != nil || take(line) {
			return err
		}
	}
}

// ReadSearch is ReadUntil for the output of a search. If ctx ends first, it sends
// stop, if there is such a command, and reads on for the grace period.
func (p *Process) ReadSearch(ctx context.Context, stop string, grace time.Duration, take func(line string) bool) error {
	err := p.ReadUntil(ctx, take)
	if err == nil || ctx.Err() == nil {
		return err
	}

	late, cancel := WithGrace(ctx, grace)
	defer cancel()
	if stop != "" {
		if err := p.Send(late, stop); err != nil {
			return err
		}
	}
	return p.ReadUntil(late, take)
}

// pipeError explains a broken pipe, which is nearly always the program's end.
func (p *Process) pipeError(ctx context.Context, otherwise string) error {
	select {
	case <-p.exited:
		if strings.HasPrefix(p.exitStatus, notRunPrefix) {
			return fmt.Errorf("%s %s", p.name, p.exitStatus)
		}
		return fmt.Errorf("%s %w (%s)", p.name, ErrExited, p.exitStatus)
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(5 * quitTimeout):
		return fmt.Errorf("%s %w the exchange: it %s", p.name, ErrExited, otherwise)
	}
}

// Ask sends some lines, and returns those received up to and including the
// first that last accepts.
func (p *Process) Ask(text string, last func(line string) bool) (reply []string, err error) {
	ctx := context.Background() // Start's context bounds the wait
	err = p.Send(ctx, text)
	if err == nil {
		err = p.ReadUntil(ctx, func(line string) bool {
			reply = append(reply, line)
			return last(line)
		})
	}
	if err != nil {
		return reply, fmt.Errorf("no answer to %.60q: %w", text, err)
	}
	return reply, nil
}

// Stderr returns what the program has written to its standard error since the
// last call. After Close nothing more is to come.
func (p *Process) Stderr() string { return p.stderr.Take() }

// Quit sends a last command, and gives the program a moment to end before Close.
func (p *Process) Quit(command string) {
	ctx, cancel := context.WithTimeout(context.Background(), quitTimeout)
	defer cancel()
	if p.Send(ctx, command) == nil {
		p.input.Close()
		select {
		case <-p.exited:
		case <-ctx.Done():
		}
	}
	p.Close()
}

// Close kills the program with its children, and waits for them to go.
func (p *Process) Close() {
	p.once.Do(func() {
		p.kill()
		close(p.closed)
		p.input.Close()
	})
	<-p.exited
}
