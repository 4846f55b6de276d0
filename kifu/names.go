package kifu

import (
	"strings"

	"github.com/kishi/kishi/minishogi"
)

// JapaneseMove returns a move of p as Japanese players write it, such as ２四銀, 同金右, ３三歩打
// or ４一角不成. Previous is the move that led to p, or [minishogi.NoMove].
// An illegal move is given its origin, as in KIF.
func JapaneseMove(p minishogi.Position, m, previous minishogi.Move) string {
	b := newBoard(p)
	if previous != minishogi.NoMove {
		b.last = previous.To()
	}
	// Only the columns of a file need the space after 同.
	return strings.Replace(b.japaneseMove(&Node{Move: m}), "　", "", 1)
}

// WesternMove returns a move of p in Hodges's notation: S-2d, Sx2d for a capture, P*3c for
// a drop, B-4a+ for a promotion and B-4a= for one declined. The origin is given, as in
// G4e-3d, if another piece of the kind could go there, or if the move is illegal.
func WesternMove(p minishogi.Position, m minishogi.Move) string {
	if m.IsDrop() {
		return m.String()
	}
	b := newBoard(p)
	kind := b.moved(&Node{Move: m})
	text := kind.String()
	origins := b.reaching(minishogi.MakePiece(b.side, kind), m.To())
	if len(origins) > 1 || !p.IsLegal(m) {
		text += m.From().String()
	}
	if p.At(m.To()) == minishogi.NoPiece {
		text += "-"
	} else {
		text += "x"
	}
	text += m.To().String()
	switch {
	case m.Promotes():
		text += "+"
	case p.IsLegal(m.Promoting()):
		text += "="
	}
	return text
}
