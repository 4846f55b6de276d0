package gtp

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/kishi/kishi/internal/protocol/transport"
)

// Refusal is an engine's answer to a command that failed.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Refused reports whether an error wraps a [Refusal].
func Refused(err error) bool {
	_, ok := errors.AsType[Refusal](err)
	return ok
}

// answer gathers the lines of one answer.
type answer struct {
	opened, failed bool
	text           strings.Builder
	// stream, if not nil, takes the lines of a success in place of text.
	stream func(line string)
	// stray is the last line before the answer: some engines print a banner.
	stray string
}

// take adds a line, and reports whether the answer is whole.
func (a *answer) take(line string) bool {
	line = strings.TrimSpace(line)
	switch {
	case a.opened && line == "":
		return true
	case a.opened:
	case opensAnswer(line):
		a.opened, a.failed, line = true, line[0] == '?', line[1:]
	case line != "":
		a.stray = line
		fallthrough
	default:
		return false
	}
	if a.stream != nil && !a.failed {
		a.stream(line)
	} else if a.text.Len() < transport.MaxLine {
		a.text.WriteString(line + "\n")
	}
	return false
}

// opensAnswer tells "= text" from a rule of equals signs.
func opensAnswer(line string) bool {
	return line != "" && (line[0] == '=' || line[0] == '?') && !strings.HasPrefix(line, "==")
}

// result returns the answer's text, or the reason that there is none.
func (a *answer) result(command string, err error) (string, error) {
	text := strings.TrimSpace(a.text.String())
	if err == nil && a.failed {
		err = Refusal(fmt.Sprintf("%.200s", strings.Join(strings.Fields(text), " ")))
	}
	switch {
	case err == nil:
		return text, nil
	case a.stray != "":
		return "", fmt.Errorf("%.60q: %w, after the line %.80q", command, err, a.stray)
	}
	return "", fmt.Errorf("%.60q: %w", command, err)
}

// Ask sends a command to an outside engine and returns its answer. The error
// wraps a [Refusal] if the engine gave one.
func Ask(engine *transport.Process, command string) (string, error) {
	return ask(context.Background(), engine, command)
}

func ask(ctx context.Context, engine *transport.Process, command string) (string, error) {
	var a answer
	foreign := false
	err := engine.Send(ctx, command)
	if err == nil {
		err = engine.Until(ctx, func(line string) bool {
			// This is how engines of the other protocols answer.
			foreign = !a.opened && !opensAnswer(line) && strings.Contains(strings.ToLower(line), "unknown command")
			return a.take(line) || foreign
		})
	}
	if foreign {
		err = errors.New("the program does not speak GTP")
	}
	return a.result(command, err)
}
