package gtp

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/kishi/kishi/internal/protocol/transport"
)

// Refusal is an engine's failure response: the text after "?".
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Refused reports whether an error wraps a [Refusal].
func Refused(err error) bool {
	_, ok := errors.AsType[Refusal](err)
	return ok
}

// response gathers the lines of one response.
type response struct {
	opened, failed bool
	text           strings.Builder
	// stream, if not nil, takes the lines of a success in place of text.
	stream func(line string)
	// banner is the last line before the response: some engines print one as they start.
	banner string
}

// take adds a line, and reports whether the response is complete.
func (r *response) take(line string) bool {
	line = strings.TrimSpace(line)
	if line == "" {
		return r.opened
	}
	if !r.opened {
		if !opensResponse(line) {
			r.banner = line
			return false
		}
		r.opened = true
		r.failed = line[0] == '?'
		line = line[1:]
	}

	if r.stream != nil && !r.failed {
		r.stream(line)
	} else if r.text.Len() < transport.MaxLine {
		r.text.WriteString(line + "\n")
	}
	return false
}

// opensResponse tells "= text" from a rule of equals signs.
func opensResponse(line string) bool {
	return line != "" && (line[0] == '=' || line[0] == '?') && !strings.HasPrefix(line, "==")
}

// result returns the answer's text, or the reason that there is none.
func (r *response) result(command string, err error) (string, error) {
	text := strings.TrimSpace(r.text.String())
	if err == nil && r.failed {
		err = Refusal(fmt.Sprintf("%.200s", strings.Join(strings.Fields(text), " ")))
	}
	switch {
	case err == nil:
		return text, nil
	case r.banner != "":
		return "", fmt.Errorf("%.60q: %w, after the line %.80q", command, err, r.banner)
	}
	return "", fmt.Errorf("%.60q: %w", command, err)
}

// Ask sends a command to an outside engine and returns its answer. The error
// wraps a [Refusal] if the engine gave one.
func Ask(engine *transport.Process, command string) (string, error) {
	return ask(context.Background(), engine, command)
}

func ask(ctx context.Context, engine *transport.Process, command string) (string, error) {
	var r response
	otherProtocol := false
	err := engine.Send(ctx, command)
	if err == nil {
		err = engine.ReadUntil(ctx, func(line string) bool {
			// This is how engines of the other protocols answer.
			unframed := !r.opened && !opensResponse(line)
			otherProtocol = unframed && strings.Contains(strings.ToLower(line), "unknown command")
			return r.take(line) || otherProtocol
		})
	}
	if otherProtocol {
		err = errors.New("the program does not speak GTP")
	}
	return r.result(command, err)
}
