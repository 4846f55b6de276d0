// Package transport carries the text protocols of engines.
//
//	lines.go         Lines reads the commands that a GUI sends us
//	process.go       Process runs an outside engine, and exchanges lines with it
//	timeout.go       timeouts and grace periods for its replies
//	logbuffer.go     its standard error, in bounded memory
//	commandline.go   splitting its command line, and finding the program
//	supervisor_*.go  making sure that neither it nor its children outlive us
package transport

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
)

// MaxLine is the longest line in bytes. A game of game.MaxMoves moves fits.
const MaxLine = 1 << 20

// ErrTooLong stands in for a line longer than MaxLine.
var ErrTooLong = fmt.Errorf("the line is longer than %d bytes", MaxLine)

// Line is a line without its ending, or ErrTooLong.
type Line struct {
	Text string
	Err  error
}

// Lines delivers the lines of r, and closes the channel when r ends or fails.
// Its goroutine ends then too, or at the first line after ctx ends: a read that
// is under way cannot be interrupted.
func Lines(ctx context.Context, r io.Reader) <-chan Line {
	lines := make(chan Line)
	go func() {
		defer close(lines)
		reader := bufio.NewReader(r)
		for {
			line, err := readLine(reader)
			if err != nil && line == (Line{}) {
				return
			}
			select {
			case lines <- line:
			case <-ctx.Done():
				return
			}
			if err != nil {
				return
			}
		}
	}()
	return lines
}

func readLine(r *bufio.Reader) (Line, error) {
	var text []byte
	for {
		part, err := r.ReadSlice('\n')
		if len(text) <= MaxLine {
			text = append(text, part...)
		}
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
		case len(text) > MaxLine:
			return Line{Err: ErrTooLong}, err
		default:
			line := strings.TrimRight(string(text), "\r\n")
			// A script saved on Windows may begin with a byte-order mark.
			return Line{Text: strings.TrimPrefix(line, "\ufeff")}, err
		}
	}
}
