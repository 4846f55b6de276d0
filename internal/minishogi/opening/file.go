package opening

import (
	_ "embed"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/kishi/kishi/minishogi"
)

// A file is text: this line, then for each position its SFEN, a colon, and moves
// that are each followed by a score.
const (
	header  = "Kishi minishogi book %d nodes %d network %s"
	version = 1
)

//go:embed book.txt
var embedded string

// Default returns the built-in book.
var Default = sync.OnceValue(func() *Book {
	b, err := Parse(embedded)
	if err != nil {
		panic(err)
	}
	return b
})

// Encode returns the book as a file.
func (b *Book) Encode() []byte {
	text := fmt.Appendf(nil, header+"\n", version, b.Nodes, b.Network)
	for _, e := range b.entries {
		text = fmt.Appendf(text, "%v:", e.position)
		for _, c := range e.choices {
			text = fmt.Appendf(text, " %v %d", c.move, c.score)
		}
		text = append(text, '\n')
	}
	return text
}

// Parse reads what Encode wrote.
func Parse(text string) (*Book, error) {
	lines := strings.Split(strings.TrimSpace(strings.TrimPrefix(text, "\ufeff")), "\n")
	b, found := New(0, ""), 0
	if fields, _ := fmt.Sscanf(lines[0], header, &found, &b.Nodes, &b.Network); fields > 0 && found != version {
		return nil, fmt.Errorf("the book has format version %d, and this Kishi reads version %d", found, version)
	} else if fields < 3 {
		return nil, errors.New("this is not a book from 'kishi minishogi book'")
	}
	for i, line := range lines[1:] {
		e, err := parseEntry(line)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i+2, err)
		}
		b.add(e)
	}
	b.backUp()
	return b, nil
}

func parseEntry(line string) (*entry, error) {
	sfen, rest, _ := strings.Cut(line, ":")
	p, err := minishogi.ParseSFEN(sfen)
	if err != nil {
		return nil, err
	}
	e, fields := &entry{position: p}, strings.Fields(rest)
	if len(fields) == 0 || len(fields)%2 != 0 {
		return nil, errors.New("a position needs moves, each with a score")
	}
	for ; len(fields) > 0; fields = fields[2:] {
		m, err := minishogi.ParseMove(fields[0])
		score, scoreErr := strconv.ParseInt(fields[1], 10, 16)
		if err != nil || scoreErr != nil || !p.IsLegal(m) {
			return nil, fmt.Errorf("%.20q and %.20q are not a legal move and a score", fields[0], fields[1])
		}
		e.choices = append(e.choices, choice{move: m, score: int(score)})
	}
	return e, nil
}
