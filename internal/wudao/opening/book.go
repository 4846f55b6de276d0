// Package opening is the Wudao engine's opening book for 5x5. It has the choices of long searches
// (this file), and the hardest positions of a checked certificate (lost.go), from which proved.go
// tells the moves that keep a win.
package opening

import (
	_ "embed"
	"encoding/binary"
	"slices"
	"sort"

	"github.com/kishi/kishi/internal/system/disk"
	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/wudao"
)

// The body is a lostSet's length in 32 bits, that set, and then sorted words, all little-endian. From the top, a
// word has a canonical board's enemy stones and own stones in 29 bits each, a spare bit, and the move.
var format = disk.Format{
	Name:    "a Wudao book",
	Command: "kishi wudao book",
	Header:  "kishi wudao book %d\n",
	// Version 1 has only the words.
	Upgrades: []func([]byte) ([]byte, error){func(words []byte) ([]byte, error) { return body(nil, words), nil }},
}

const (
	wordBytes  = 8
	moveMask   = 1<<5 - 1
	boardShift = 6
)

// Book is the parts of a file.
type Book struct {
	words []byte
	lost  lostSet
}

//go:embed book.bin
var builtIn []byte

// Default returns the built-in book.
var Default = disk.BuiltIn(builtIn, Decode)

// Entry is the move that a search chose for a board.
type Entry struct {
	Board board.Board
	Move  wudao.Move
}

func key(canonical board.Board) uint64 {
	return uint64(canonical.Enemy())<<29 | uint64(canonical.Own())
}

// Encode returns the file of a book. Of the entries for one position, the first counts.
func Encode(entries []Entry, lost []Lost) []byte {
	words := make([]uint64, len(entries))
	for i, e := range entries {
		canonical, symmetry := board.Full.CanonicalSymmetry(e.Board)
		words[i] = key(canonical)<<boardShift | uint64(board.Full.TransformMove(e.Move, symmetry))
	}
	sort.SliceStable(words, func(i, j int) bool { return words[i]>>boardShift < words[j]>>boardShift })
	words = slices.CompactFunc(words, func(a, b uint64) bool { return a>>boardShift == b>>boardShift })
	encoded, _ := binary.Append(nil, binary.LittleEndian, words) // they have a fixed size
	return format.Seal(body(lost, encoded))
}

func body(lost []Lost, words []byte) []byte {
	set := encodeLost(lost)
	return slices.Concat(binary.LittleEndian.AppendUint32(nil, uint32(len(set))), set, words)
}

// Decode reads what [Encode] wrote.
func Decode(file []byte) (*Book, error) {
	data, err := format.Open(file)
	if err != nil {
		return nil, err
	}
	if len(data) < countBytes || int64(binary.LittleEndian.Uint32(data)) > int64(len(data)-countBytes) {
		return nil, disk.Damaged("its proved positions are not whole")
	}
	end := countBytes + int(binary.LittleEndian.Uint32(data))
	k := &Book{lost: data[countBytes:end], words: data[end:]}
	if !k.lost.isWhole() || len(k.words)%wordBytes != 0 {
		return nil, disk.Damaged("its entries are not whole")
	}
	return k, nil
}

// Len returns the number of searched entries.
func (k *Book) Len() int { return len(k.words) / wordBytes }

// Find returns the searched move for a 5x5 board, under the board's own symmetry.
func (k *Book) Find(b board.Board) (m wudao.Move, ok bool) {
	canonical, symmetry := board.Full.CanonicalSymmetry(b)
	word := func(i int) uint64 { return binary.LittleEndian.Uint64(k.words[i*wordBytes:]) }
	i := sort.Search(k.Len(), func(i int) bool { return word(i)>>boardShift >= key(canonical) })
	if i == k.Len() || word(i)>>boardShift != key(canonical) {
		return m, false
	}
	return board.Full.TransformMove(wudao.Move(word(i)&moveMask), board.Inverse(symmetry)), true
}

// Move returns the book's legal move for a game, if it has one. That is a proved win if any is.
func (k *Book) Move(g *wudao.Game) (wudao.Move, bool) {
	m, ok := k.Find(board.Of(g.Position()))
	if wins := k.Proved(g).Wins; wins != 0 && (!ok || !wins.Has(m)) {
		return wins.First(), true
	}
	return m, ok && g.Position().Size() == wudao.MaxSize && g.LegalMoves().Has(m)
}
