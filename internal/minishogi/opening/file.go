package opening

import (
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kishi/kishi/internal/system/disk"
	"github.com/kishi/kishi/minishogi"
)

// A file is text. Its first line ends with how it was searched. Each other line has
// a position's SFEN, a colon, and moves that are each followed by a score. A move may have
// its expected reply after a comma.
var format = disk.Format{
	Name:    "a book for minishogi",
	Command: "kishi minishogi book",
	Header:  "Kishi minishogi book %d ",
	MaxSize: 256 << 20,
	Upgrades: []func([]byte) ([]byte, error){
		func(body []byte) ([]byte, error) { return body, nil }, // version 1 has no replies
	},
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
		for _, m := range e.moves {
			text = fmt.Appendf(text, " %v", m.move)
			if m.reply != minishogi.NoMove {
				text = fmt.Appendf(text, ",%v", m.reply)
			}
			text = fmt.Appendf(text, " %d", m.score)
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
		if err := b.addLine(line); err != nil {
			return nil, fmt.Errorf("line %d: %w", i+2, err)
		}
	}
	b.backUp()
	return b, nil
}

// addLine adds a position and its moves, from a line of a file.
func (b *Book) addLine(line string) error {
	sfen, rest, _ := strings.Cut(line, ":")
	p, err := minishogi.ParseSFEN(sfen)
	if err != nil {
		return err
	}

	fields := strings.Fields(rest)
	if len(fields) == 0 || len(fields)%2 != 0 {
		return errors.New("a position needs moves, each with a score")
	}
	var moves []bookMove
	for pair := range slices.Chunk(fields, 2) {
		m, ok := parseMove(p, pair[0])
		score, err := strconv.ParseInt(pair[1], 10, 16)
		if !ok || err != nil {
			return fmt.Errorf("%.20q and %.20q are not a legal move and a score", pair[0], pair[1])
		}
		m.score = int(score)
		moves = append(moves, m)
	}
	b.add(p, moves)
	return nil
}

// parseMove reads a move with any reply, and reports whether they are legal.
func parseMove(p minishogi.Position, text string) (bookMove, bool) {
	var line [2]minishogi.Move
	for i, name := range strings.SplitN(text, ",", len(line)) {
		m, err := minishogi.ParseMove(name)
		if err != nil || !p.IsLegal(m) {
			return bookMove{}, false
		}
		p.MakeLegal(m)
		line[i] = m
	}
	return bookMove{move: line[0], reply: line[1]}, true
}
