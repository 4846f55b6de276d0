// Package opening is the Wudao engine's opening book for 5x5. Some of its moves are
// the choices of long searches, and the rest are the top of a checked proof.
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

// The body is sorted little-endian words. From the top, each has a canonical board's
// enemy stones and own stones in 29 bits each, whether the move is proved, and the move.
var format = disk.Format{Name: "a Wudao book", Command: "kishi wudao book", Header: "kishi wudao book %d\n"}

const (
	wordBytes  = 8
	provedBit  = 1 << 5
	boardShift = 6
)

// Book is the words of a file.
type Book []byte

//go:embed book.bin
var builtIn []byte

// Default returns the built-in book.
var Default = disk.BuiltIn(builtIn, Decode)

// Entry is the book's move for a board.
type Entry struct {
	Board board.Board
	Move  wudao.Move
	// Proved says that the move is part of a proof. All such entries come from one
	// certificate, so that following them never brings a position back.
	Proved bool
}

func key(canonical board.Board) uint64 {
	return uint64(canonical.Enemy())<<29 | uint64(canonical.Own())
}

// Encode returns the file of some entries. Of those for one position, the first counts.
func Encode(entries []Entry) []byte {
	words := make([]uint64, len(entries))
	for i, e := range entries {
		canonical, symmetry := board.Full.CanonicalSymmetry(e.Board)
		words[i] = key(canonical)<<boardShift | uint64(board.Full.TransformMove(e.Move, symmetry))
		if e.Proved {
			words[i] |= provedBit
		}
	}
	sort.SliceStable(words, func(i, j int) bool { return words[i]>>boardShift < words[j]>>boardShift })
	words = slices.CompactFunc(words, func(a, b uint64) bool { return a>>boardShift == b>>boardShift })
	body, _ := binary.Append(nil, binary.LittleEndian, words) // they have a fixed size
	return format.Seal(body)
}

// Decode reads what [Encode] wrote.
func Decode(file []byte) (Book, error) {
	words, err := format.Open(file)
	if len(words)%wordBytes != 0 {
		return nil, disk.Damaged("its last entry is not whole")
	}
	return words, err
}

// Len returns the number of entries.
func (k Book) Len() int { return len(k) / wordBytes }

// Find returns the entry for a 5x5 board, with its move under the board's own symmetry.
func (k Book) Find(b board.Board) (e Entry, ok bool) {
	canonical, symmetry := board.Full.CanonicalSymmetry(b)
	word := func(i int) uint64 { return binary.LittleEndian.Uint64(k[i*wordBytes:]) }
	i := sort.Search(k.Len(), func(i int) bool { return word(i)>>boardShift >= key(canonical) })
	if i == k.Len() || word(i)>>boardShift != key(canonical) {
		return e, false
	}
	move := board.Full.TransformMove(wudao.Move(word(i)%provedBit), board.Inverse(symmetry))
	return Entry{Board: b, Move: move, Proved: word(i)&provedBit != 0}, true
}

// Move returns the book's move for a game, if it has a legal one.
func (k Book) Move(g *wudao.Game) (wudao.Move, bool) {
	e, ok := k.Find(board.Of(g.Position()))
	return e.Move, ok && g.Position().Size() == wudao.MaxSize && g.LegalMoves().Has(e.Move)
}

// proves reports whether a move is the proved one of its board, or a mirror image of that.
func (k Book) proves(b board.Board, m wudao.Move) bool {
	e, _ := k.Find(b)
	return e.Proved && m != wudao.Pass && board.Full.Canonical(b.Play(m)) == board.Full.Canonical(b.Play(e.Move))
}

// Proved returns the legal moves that the book proves to win, and to lose. It speaks only
// for a side whose every move has been the proof's, since other moves make a history
// in which the cycle rule might bar one that the proof needs.
func (k Book) Proved(g *wudao.Game) (wins, losses wudao.Bitboard) {
	if g.Position().Size() != wudao.MaxSize {
		return 0, 0
	}
	b := board.Of(g.Position())
	moves := g.Moves()
	// Whether each side has always played the proof's move. Going back, the opponent comes first.
	const opponent, mover = 0, 1
	followed := [2]bool{true, true}
	for earlier, i := g.Clone(), 0; (followed[opponent] || followed[mover]) && earlier.Undo(); i++ {
		followed[i%2] = followed[i%2] && k.proves(board.Of(earlier.Position()), moves[len(moves)-1-i])
	}

	for legal := g.LegalMoves() &^ wudao.Pass.Bit(); legal != 0; legal &= legal - 1 {
		m := legal.First()
		if followed[mover] && k.proves(b, m) {
			wins |= m.Bit()
		} else if followed[opponent] {
			if answer, _ := k.Find(b.Play(m)); answer.Proved || len(moves) > 0 {
				losses |= m.Bit()
			}
		}
	}
	return wins, losses
}
