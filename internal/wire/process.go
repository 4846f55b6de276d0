package wire

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
)

// Process is an outside program that takes lines and gives lines.
type Process struct {
	name   string
	cmd    *exec.Cmd
	input  io.Writer
	output <-chan Line
	kill   context.CancelFunc
}

// Start runs a program, which is killed when ctx ends. No shell is involved.
func Start(ctx context.Context, command ...string) (*Process, error) {
	if len(command) == 0 {
		return nil, errors.New("the command is empty")
	}
	ctx, kill := context.WithCancel(ctx)
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	input, inputErr := cmd.StdinPipe()
	output, outputErr := cmd.StdoutPipe()
	err := errors.Join(inputErr, outputErr)
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		kill()
		return nil, err
	}
	return &Process{name: command[0], cmd: cmd, input: input, output: Lines(ctx, output), kill: kill}, nil
}

// Ask sends some lines, and returns those received up to and including the
// first that last accepts.
func (p *Process) Ask(text string, last func(line string) bool) ([]string, error) {
	if _, err := io.WriteString(p.input, text+"\n"); err != nil {
		return nil, fmt.Errorf("%s takes no more input: %w", p.name, err)
	}
	var reply []string
	for line := range p.output {
		if line.Err != nil {
			return reply, fmt.Errorf("%s: %w", p.name, line.Err)
		}
		if reply = append(reply, line.Text); last(line.Text) {
			return reply, nil
		}
	}
	return reply, fmt.Errorf("%s ended without answering %.60q", p.name, text)
}

// Close kills the program and waits for it to go.
func (p *Process) Close() {
	p.kill()
	_ = p.cmd.Wait() // it reports only that the program was killed
}
