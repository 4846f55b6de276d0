package minishogi

// Color is one of the two sides.
type Color uint8

// Sente moves first, and starts on rank e.
const (
	Sente Color = iota
	Gote
)

// Other returns the opponent.
func (c Color) Other() Color { return c ^ 1 }

// String returns "sente" or "gote".
func (c Color) String() string {
	if c == Sente {
		return "sente"
	}
	return "gote"
}

// Kind is a piece without its owner. Pawn to Gold can be held in hand.
type Kind uint8

// The kinds. A promoted kind is its unpromoted kind plus a constant.
const (
	NoKind Kind = iota
	Pawn
	Silver
	Bishop
	Rook
	Gold
	King

	Tokin          = Pawn + promotedBit
	PromotedSilver = Silver + promotedBit
	Horse          = Bishop + promotedBit
	Dragon         = Rook + promotedBit

	promotedBit = 8
)

const kindLetters = ".PSBRGK?"

var kindNames = [8]string{"piece", "pawn", "silver", "bishop", "rook", "gold", "king"}

// Unpromoted returns the kind that k becomes when captured.
func (k Kind) Unpromoted() Kind { return k &^ promotedBit }

// Promoted returns the promoted form of a pawn, silver, bishop or rook.
func (k Kind) Promoted() Kind { return k | promotedBit }

func (k Kind) canPromote() bool { return k-Pawn <= Rook-Pawn }

// String returns the kind as SFEN writes it for sente, such as "S" or "+R".
func (k Kind) String() string {
	letter := kindLetters[k&7 : k&7+1]
	if k&promotedBit != 0 {
		return "+" + letter
	}
	return letter
}

// handKind returns the kind of hand piece that an upper-case letter names, or NoKind.
func handKind(letter byte) Kind {
	for k := Pawn; k <= Gold; k++ {
		if kindLetters[k] == letter {
			return k
		}
	}
	return NoKind
}

// Piece is a kind with its owner. Its value is below 32.
type Piece uint8

// NoPiece stands on an empty square.
const NoPiece Piece = 0

// MakePiece returns c's piece of kind k.
func MakePiece(c Color, k Kind) Piece { return Piece(c)<<4 | Piece(k) }

// Kind returns what the piece is.
func (p Piece) Kind() Kind { return Kind(p & 15) }

// Color returns who owns the piece.
func (p Piece) Color() Color { return Color(p >> 4 & 1) }
