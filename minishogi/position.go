package minishogi

import "math/rand/v2"

// Position is a board, both hands and the side to move. It is a small value:
// copy it to keep it. Get one from [Start], [ParseSFEN] or [ParseProblem].
type Position struct {
	board   [32]Piece
	key     uint64
	byColor [2]Bitboard
	movers
	checkers Bitboard
	hands    [2]hand
	kings    [2]Square
	side     Color
	plies    int32 // played before this position
}

// hand keeps a two-bit count for each kind.
type hand uint16

// handUnit returns the hand that holds one piece of a kind.
func handUnit(k Kind) hand { return 1 << (2 * (k & 7)) }

func (h hand) count(k Kind) int { return int(h >> (2 * (k & 7)) & 3) }

// Zobrist hashing, but a key is a sum and not an exclusive or, so
// that two equal pieces in hand do not cancel. Its lowest bit is the side to move.
var (
	pieceKeys [32][32]uint64
	handKeys  [32]uint64
)

func init() {
	random := rand.NewPCG(5, 5)
	for p := range pieceKeys {
		handKeys[p] = random.Uint64() << 1
		for s := range pieceKeys[p] {
			pieceKeys[p][s] = random.Uint64() << 1
		}
	}
}

// ToMove returns the side to move.
func (p *Position) ToMove() Color { return p.side }

// At returns the piece on s, or NoPiece.
func (p *Position) At(s Square) Piece { return p.board[s&31] }

// Board returns the piece on each square.
func (p *Position) Board() [Squares]Piece { return [Squares]Piece(p.board[:]) }

// Pieces returns the squares of c's pieces.
func (p *Position) Pieces(c Color) Bitboard { return p.byColor[c&1] }

// Occupied returns the squares of all pieces.
func (p *Position) Occupied() Bitboard { return p.byColor[Sente] | p.byColor[Gote] }

// King returns the square of c's king, or NoSquare if a problem leaves it out.
func (p *Position) King(c Color) Square { return p.kings[c&1] }

// InHand returns how many pieces of kind k, from Pawn to Gold, c holds.
func (p *Position) InHand(c Color, k Kind) int { return p.hands[c&1].count(k) }

// InCheck reports whether the side to move is in check.
func (p *Position) InCheck() bool { return p.checkers != 0 }

// Key returns a hash of the board, the hands and the side to move. It may
// differ between releases, so do not store it.
func (p *Position) Key() uint64 { return p.key }

// MakeLegal plays a move that came from this position's move lists.
func (p *Position) MakeLegal(m Move) {
	us := p.side & 1
	to := m.To()
	var piece Piece
	if m.IsDrop() {
		piece = MakePiece(us, m.Dropped())
		p.hands[us] -= handUnit(m.Dropped())
		p.key -= handKeys[piece&31]
	} else {
		piece = p.remove(m.From())
		if p.board[to] != NoPiece {
			p.addToHand(us, p.remove(to).Kind().Unpromoted())
		}
		if m.Promotes() {
			piece |= promotedBit
		}
	}
	p.put(piece, to)
	p.side = us.Other()
	p.key ^= 1
	p.plies++

	// Only the moved piece can have begun a check by a single step.
	king := p.kings[p.side&1]
	occupied := p.Occupied()
	sliders := bishopSlides.from(king, occupied)&p.bishops | rookSlides.from(king, occupied)&p.rooks
	stepper := steps[piece&31][to] >> (king & 31) & 1 << to
	p.checkers = sliders&p.byColor[us] | stepper
}

func (p *Position) put(piece Piece, s Square) {
	c := piece.Color()
	p.board[s&31] = piece
	p.key += pieceKeys[piece&31][s&31]
	p.byColor[c] |= s.Bit()
	p.toggle(piece, s.Bit())
	king := p.kings[c] // so that no branch is needed
	if piece.Kind() == King {
		king = s
	}
	p.kings[c] = king
}

func (p *Position) remove(s Square) Piece {
	piece := p.board[s&31]
	p.board[s&31] = NoPiece
	p.key -= pieceKeys[piece&31][s&31]
	p.byColor[piece.Color()] &^= s.Bit()
	p.toggle(piece, s.Bit())
	return piece
}

func (p *Position) addToHand(c Color, k Kind) {
	p.hands[c&1] += handUnit(k)
	p.key += handKeys[MakePiece(c, k)&31]
}
