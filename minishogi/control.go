package minishogi

// movers sorts pieces by the ways in which they go, as their owners see the board, so
// that attacks can be found for all at once. A search that asked each piece in turn
// would spend its time on mispredicted branches.
type movers struct {
	// A step ahead, diagonally ahead, sideways or straight back, and diagonally back.
	// Horses and dragons have only the steps that their slides do not make.
	ahead, wide, level, rear Bitboard
	bishops, rooks           Bitboard // with horses and dragons
}

// waysOf has every square in each set that a kind belongs to.
var waysOf = func() [16]movers {
	const all = allSquares
	gold := movers{ahead: all, wide: all, level: all}
	return [16]movers{
		Pawn: {ahead: all}, Silver: {ahead: all, wide: all, rear: all},
		Gold: gold, Tokin: gold, PromotedSilver: gold,
		King:   {ahead: all, wide: all, level: all, rear: all},
		Bishop: {bishops: all}, Horse: {bishops: all, ahead: all, level: all},
		Rook: {rooks: all}, Dragon: {rooks: all, wide: all, rear: all},
	}
}()

// toggle adds a piece on a square, or takes it away.
func (m *movers) toggle(piece Piece, bit Bitboard) {
	ways := &waysOf[piece&15]
	m.ahead ^= bit & ways.ahead
	m.wide ^= bit & ways.wide
	m.level ^= bit & ways.level
	m.rear ^= bit & ways.rear
	m.bishops ^= bit & ways.bishops
	m.rooks ^= bit & ways.rooks
}

// pawns returns the unpromoted ones.
func (m *movers) pawns() Bitboard { return m.ahead &^ (m.wide | m.level) }

// Attackers returns c's pieces that attack s, counting only those on the given
// squares as present.
func (p *Position) Attackers(s Square, c Color, occupied Bitboard) Bitboard {
	// A step to s is the opponent's step from s.
	from := func(k Kind) Bitboard { return steps[MakePiece(c.Other(), k)&31][s&31] }
	pawn, silver, gold := from(Pawn), from(Silver), from(Gold)
	return (pawn&p.ahead | silver&gold&^pawn&p.wide | gold&^silver&p.level | silver&^gold&p.rear |
		bishopSlides.from(s, occupied)&p.bishops | rookSlides.from(s, occupied)&p.rooks) & p.byColor[c&1] & occupied
}

// Control returns, for each side, the squares that it attacks, and those that it attacks
// with more than one piece.
func (p *Position) Control() (once, twice [2]Bitboard) {
	// A word has sente's squares in its lower half, and gote's in its upper.
	const (
		both              = 1<<32 + 1
		board             = uint64(allSquares) * both
		notLeft, notRight = board &^ (uint64(file5) * both), board &^ (uint64(file5) << (Size - 1) * both)
	)
	sides := uint64(p.byColor[Sente]) | uint64(p.byColor[Gote])<<32
	owned := func(sente, gote Bitboard) uint64 { return (uint64(sente) | uint64(gote)<<32) & sides }
	var one, two uint64
	add := func(attacks uint64) { one, two = one|attacks, two|one&attacks }

	up, level, down := owned(p.wide, p.rear), owned(p.level, p.level), owned(p.rear, p.wide)
	add(up & notLeft >> (Size + 1))
	add(owned(p.ahead, p.level) >> Size)
	add(up & notRight >> (Size - 1))
	add(level & notLeft >> 1)
	add(level & notRight << 1)
	add(down & notLeft << (Size - 1))
	add(owned(p.level, p.ahead) << Size)
	add(down & notRight << (Size + 1))

	// There are at most two of each slider, and one that is missing stands on NoSquare.
	occupied := p.Occupied()
	slide := func(t *slideTable, pieces Bitboard) uint64 {
		s := (pieces | NoSquare.Bit()).First()
		return uint64(t.from(s, occupied)) << (p.board[s] & 16 * 2)
	}
	add(slide(&bishopSlides, p.bishops))
	add(slide(&bishopSlides, p.bishops&(p.bishops-1)))
	add(slide(&rookSlides, p.rooks))
	add(slide(&rookSlides, p.rooks&(p.rooks-1)))
	one, two = one&board, two&board
	return [2]Bitboard{Bitboard(one), Bitboard(one >> 32)}, [2]Bitboard{Bitboard(two), Bitboard(two >> 32)}
}
