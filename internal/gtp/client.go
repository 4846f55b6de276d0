package gtp

import (
	"errors"
	"strings"

	"github.com/kishi/kishi/internal/wire"
)

// Refusal is an engine's answer to a command that failed.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Ask sends a command to an outside engine and returns its answer. The error is
// a [Refusal] if the engine gave one.
func Ask(engine *wire.Process, command string) (string, error) {
	begun := false
	lines, err := engine.Ask(command, func(line string) bool {
		begun = begun || line != ""
		return begun && line == ""
	})
	if err != nil {
		return "", err
	}
	reply := strings.TrimSpace(strings.Join(lines, "\n"))
	if text, ok := strings.CutPrefix(reply, "="); ok {
		return strings.TrimSpace(text), nil
	}
	if text, ok := strings.CutPrefix(reply, "?"); ok {
		return "", Refusal(strings.TrimSpace(text))
	}
	return "", errors.New("not a GTP answer: " + reply)
}
