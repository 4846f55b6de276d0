package minishogi

import "fmt"

// Move is a move on the board or a drop. Its value is below 2048.
//
// Bits 0 to 4 hold the destination, bits 5 to 9 the origin (or, past the last
// square, the kind dropped), and bit 10 the promotion.
type Move uint16

// NoMove is the zero Move, which is never legal.
const NoMove Move = 0

const promotionFlag Move = 1 << 10

// BoardMove returns the move from one square to another, without promotion.
func BoardMove(from, to Square) Move { return Move(from)<<5 | Move(to) }

// Drop returns the drop of a kind, from Pawn to Gold.
func Drop(k Kind, to Square) Move { return BoardMove(Square(k-Pawn+Squares), to) }

// Promoting returns the same move with promotion.
func (m Move) Promoting() Move { return m | promotionFlag }

// To returns the destination.
func (m Move) To() Square { return Square(m & 31) }

// From returns the origin of a move that is not a drop.
func (m Move) From() Square { return Square(m >> 5 & 31) }

// IsDrop reports whether the move puts down a piece from the hand.
func (m Move) IsDrop() bool { return m.From() >= Squares }

// Dropped returns the kind that a drop puts down.
func (m Move) Dropped() Kind { return Kind(m.From()-Squares) + Pawn }

// Promotes reports whether the piece promotes.
func (m Move) Promotes() bool { return m&promotionFlag != 0 }

// String returns the move in USI notation: "2e3d", "5b5a+" or "P*1b".
func (m Move) String() string {
	switch {
	case m.IsDrop():
		return m.Dropped().String() + "*" + m.To().String()
	case m.Promotes():
		return m.From().String() + m.To().String() + "+"
	}
	return m.From().String() + m.To().String()
}

// ParseMove reads a move in USI notation. It does not ask whether it is legal.
func ParseMove(text string) (Move, error) {
	if len(text) == 4 || len(text) == 5 && text[4] == '+' {
		from, fromOK := parseSquare(text[:2])
		to, toOK := parseSquare(text[2:4])
		dropped := handKind(text[0])
		switch {
		case toOK && fromOK && len(text) == 5:
			return BoardMove(from, to) | promotionFlag, nil
		case toOK && fromOK:
			return BoardMove(from, to), nil
		case toOK && dropped != NoKind && text[1] == '*' && len(text) == 4:
			return Drop(dropped, to), nil
		}
	}
	return NoMove, fmt.Errorf("%.20q is not a minishogi move such as 2e3d, 5b5a+ or P*1b", text)
}
