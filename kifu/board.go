package kifu

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/kishi/kishi/minishogi"
)

// board follows a line of a record. Past an illegal move it goes on shifting
// pieces, so that the later moves can still be read and written.
type board struct {
	squares  [minishogi.Squares]minishogi.Piece
	position minishogi.Position // the last one that legal moves reached
	legal    bool               // whether every move has been
	side     minishogi.Color    // to move
	last     minishogi.Square   // where the last move went, or nowhere
	ply      int                // moves since the start
	totals   [2]time.Duration
}

const nowhere minishogi.Square = minishogi.Squares

func newBoard(p minishogi.Position) board {
	b := board{position: p, legal: true, side: p.ToMove(), last: nowhere}
	for s := range nowhere {
		b.squares[s] = p.At(s)
	}
	return b
}

// square returns the square on a file and a rank, which count from 1, or nowhere.
func square(file, rank int) minishogi.Square {
	if file < 1 || file > minishogi.Size || rank < 1 || rank > minishogi.Size {
		return nowhere
	}
	return minishogi.Square(rank*minishogi.Size - file)
}

func fileOf(s minishogi.Square) int { return minishogi.Size - int(s)%minishogi.Size }
func rankOf(s minishogi.Square) int { return int(s)/minishogi.Size + 1 }

// digits returns a square as its file and rank, such as "24".
func digits(s minishogi.Square) string { return strconv.Itoa(fileOf(s)*10 + rankOf(s)) }

// moveNumber returns the number of the next move in p, as its SFEN gives it.
func moveNumber(p minishogi.Position) int {
	sfen := p.String()
	number, _ := strconv.Atoi(sfen[strings.LastIndexByte(sfen, ' ')+1:]) // String wrote a number
	return number
}

func (b *board) allows(n *Node) bool {
	return b.legal && !n.OutOfTurn && b.position.IsLegal(n.Move)
}

// moved returns the kind that n moves, before any promotion. A move from an
// empty square has to be given some name.
func (b *board) moved(n *Node) minishogi.Kind {
	if n.Move.IsDrop() {
		return n.Move.Dropped()
	}
	return cmp.Or(b.squares[n.Move.From()].Kind(), n.Piece, minishogi.Pawn)
}

// landed returns the kind that stands on the destination after n.
func (b *board) landed(n *Node) minishogi.Kind {
	kind := b.moved(n)
	if n.Move.Promotes() && canPromote(kind) {
		return kind.Promoted()
	}
	return kind
}

func canPromote(k minishogi.Kind) bool { return k >= minishogi.Pawn && k <= minishogi.Rook }
func canDrop(k minishogi.Kind) bool    { return k >= minishogi.Pawn && k <= minishogi.Gold }

// total returns the time that n's side has used once n is over.
func (b *board) total(n *Node) time.Duration {
	return min(cmp.Or(n.Total, b.totals[n.side(b.side)]+n.Spent), maxTime)
}

func (b *board) play(n *Node) {
	b.legal = b.allows(n)
	if b.legal {
		b.position.MakeLegal(n.Move)
	}
	side := n.side(b.side)
	kind := b.landed(n)
	b.totals[side] = b.total(n)
	if !n.Move.IsDrop() {
		b.squares[n.Move.From()] = minishogi.NoPiece
	}
	b.squares[n.Move.To()] = minishogi.MakePiece(side, kind)
	b.side = side.Other()
	b.last = n.Move.To()
	b.ply++
}

// reaching returns the squares from which a piece attacks to, pinned or not.
func (b *board) reaching(piece minishogi.Piece, to minishogi.Square) (origins []minishogi.Square) {
	var occupied minishogi.Bitboard
	for s := range nowhere {
		if b.squares[s] != minishogi.NoPiece {
			occupied |= s.Bit()
		}
	}
	for s := range nowhere {
		if b.squares[s] == piece && minishogi.Attacks(piece, s, occupied).Has(to) {
			origins = append(origins, s)
		}
	}
	return origins
}

// moveText is what a record says of a move, in any notation.
type moveText struct {
	text         string
	side         minishogi.Color
	hasSide      bool           // whether side is given
	kind         minishogi.Kind // before the move; NoKind if it is not given
	goldLike     bool           // Gold also stands for a promoted pawn or silver
	to           minishogi.Square
	same         bool   // the destination is that of the last move
	file, rank   int    // of the origin; 0 if not given
	words        string // KI2's words for the origin, such as 右上
	drop         bool
	mayDrop      bool // it is a drop if no piece on the board can make it
	promotes     bool
	notMinishogi bool // it names a square or piece that only larger boards have
}

// move returns w as a move from a square, or as a drop from nowhere.
func (w *moveText) move(from minishogi.Square) minishogi.Move {
	text := w.kind.String() + "*" + w.to.String()
	if from != nowhere {
		text = from.String() + w.to.String()
		if w.promotes {
			text += "+"
		}
	}
	m, _ := minishogi.ParseMove(text) // the squares and the kind have been checked
	return m
}

// resolve finds the move that w means, preferring a legal one. The warning says
// what had to be assumed.
func (b *board) resolve(w moveText) (n *Node, warning string, err error) {
	n = &Node{OutOfTurn: w.hasSide && w.side != b.side}
	if w.same {
		w.to = b.last
		if w.to == nowhere {
			return nil, "", fmt.Errorf("%s follows no move, so it has no destination", w.text)
		}
	}

	from := square(w.file, w.rank)
	switch {
	case w.drop && (!canDrop(w.kind) || w.promotes):
		return nil, "", fmt.Errorf("%s drops a piece that cannot be in hand", w.text)
	case w.drop:
		n.Move = w.move(nowhere)
	case from != nowhere:
		n.Move = w.move(from)
		onOrigin := b.squares[from].Kind()
		switch {
		case onOrigin == minishogi.NoKind:
			n.Piece = w.kind
		case b.allows(n) && w.kind != minishogi.NoKind && w.kind != onOrigin && !w.goldLike:
			warning = fmt.Sprintf("%s names a piece that is not on %v; assumed that the squares are right",
				w.text, from)
		}
	default:
		warning = b.findOrigin(n, &w)
	}
	return n, warning, nil
}

// findOrigin sets n's move where the record gives only the piece and its destination.
func (b *board) findOrigin(n *Node, w *moveText) (warning string) {
	side := n.side(b.side)
	piece := minishogi.MakePiece(side, w.kind)
	origins := b.reaching(piece, w.to)
	if w.goldLike {
		origins = append(origins, b.reaching(minishogi.MakePiece(side, minishogi.Tokin), w.to)...)
		origins = append(origins, b.reaching(minishogi.MakePiece(side, minishogi.PromotedSilver), w.to)...)
	}

	var fitting, legal []minishogi.Move
	for _, from := range origins {
		if (w.file == 0 || w.file == fileOf(from)) && (w.rank == 0 || w.rank == rankOf(from)) &&
			fitsWords(w.words, side, from, w.to, origins) {
			n.Move = w.move(from)
			fitting = append(fitting, n.Move)
			if b.allows(n) {
				legal = append(legal, n.Move)
			}
		}
	}
	if len(legal) > 0 {
		n.Move = legal[0]
		if len(legal) > 1 {
			return fmt.Sprintf("%s could be %v or %v; assumed the first", w.text, legal[0], legal[1])
		}
		return ""
	}

	couldBeDrop := w.mayDrop && canDrop(w.kind) && !w.promotes && w.words == ""
	if couldBeDrop {
		n.Move = w.move(nowhere)
		held := !b.legal || b.position.InHand(side, w.kind) > 0
		if b.allows(n) || held && len(fitting) == 0 {
			return ""
		}
	}
	if len(fitting) > 0 {
		n.Move = fitting[0]
		return ""
	}

	// No piece can make the move, which has to be kept as some illegal one.
	n.Move, n.Piece = w.move(w.to), w.kind
	if couldBeDrop {
		n.Move, n.Piece = w.move(nowhere), minishogi.NoKind
	}
	for s := range nowhere {
		if b.squares[s] == piece {
			n.Move, n.Piece = w.move(s), minishogi.NoKind
		}
	}
	return fmt.Sprintf("no piece can play %s; assumed %v", w.text, n.Move)
}
