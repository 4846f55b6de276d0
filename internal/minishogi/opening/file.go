package opening

import (
	_ "embed"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/kishi/kishi/internal/system/disk"
	"github.com/kishi/kishi/minishogi"
)

// A file is text. Its first line ends with how it was searched. Each other line has
// a position's SFEN, a colon, and moves that are each followed by a score.
var format = disk.Format{
	Name:    "a book for minishogi",
	Command: "kishi minishogi book",
	Header:  "Kishi minishogi book %d ",
	MaxSize: 256 << 20,
}

const searchedWith = "nodes %d network %s"

//go:embed book.txt
var embedded []byte

// Default returns the built-in book.
var Default = disk.BuiltIn(embedded, Decode)

// Encode returns the book as a file.
func (b *Book) Encode() []byte {
	text := fmt.Appendf(nil, searchedWith+"\n", b.Nodes, b.Network)
	for _, e := range b.entries {
		text = fmt.Appendf(text, "%v:", e.position)
		for _, c := range e.moves {
			text = fmt.Appendf(text, " %v %d", c.move, c.score)
		}
		text = append(text, '\n')
	}
	return format.Seal(text)
}

// Load reads a book's file.
func Load(path string) (*Book, error) { return disk.Load(format, path, Decode) }

// Decode reads what [Book.Encode] wrote.
func Decode(file []byte) (*Book, error) {
	text, err := format.Open(file)
	if err != nil {
		return nil, err
	}
	b := New(0, "")
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")
	if _, err := fmt.Sscanf(lines[0], searchedWith, &b.Nodes, &b.Network); err != nil {
		return nil, disk.Damaged("line 1 does not say how it was searched")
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
	e := &entry{position: p}
	fields := strings.Fields(rest)
	if len(fields) == 0 || len(fields)%2 != 0 {
		return nil, errors.New("a position needs moves, each with a score")
	}
	for ; len(fields) > 0; fields = fields[2:] {
		m, err := minishogi.ParseMove(fields[0])
		score, scoreErr := strconv.ParseInt(fields[1], 10, 16)
		if err != nil || scoreErr != nil || !p.IsLegal(m) {
			return nil, fmt.Errorf("%.20q and %.20q are not a legal move and a score", fields[0], fields[1])
		}
		e.moves = append(e.moves, bookMove{move: m, score: int(score)})
	}
	return e, nil
}
