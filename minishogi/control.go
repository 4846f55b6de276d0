package minishogi

// movers sorts pieces by the ways in which they go, as their owners see the board, so
// that attacks can be found for all at once. A search that asked each piece in turn
// would spend its time on mispredicted branches.
type movers struct {
	// The pieces that step in each direction. Horses and dragons have only the steps that their slides do not make.
	forward, forwardDiagonal, sideOrBack, backDiagonal Bitboard
	bishops, rooks                                     Bitboard // with horses and dragons
}

// moversOf has every square in each set that a kind belongs to.
var moversOf = func() [16]movers {
	const all = allSquares
	gold := movers{forward: all, forwardDiagonal: all, sideOrBack: all}
	return [16]movers{
		Pawn:           {forward: all},
		Silver:         {forward: all, forwardDiagonal: all, backDiagonal: all},
		Gold:           gold,
		Tokin:          gold,
		PromotedSilver: gold,
		King:           {forward: all, forwardDiagonal: all, sideOrBack: all, backDiagonal: all},
		Bishop:         {bishops: all},
		Horse:          {bishops: all, forward: all, sideOrBack: all},
		Rook:           {rooks: all},
		Dragon:         {rooks: all, forwardDiagonal: all, backDiagonal: all},
	}
}()

// toggle adds a piece on a square, or takes it away.
func (m *movers) toggle(piece Piece, bit Bitboard) {
	sets := &moversOf[piece&15]
	m.forward ^= bit & sets.forward
	m.forwardDiagonal ^= bit & sets.forwardDiagonal
	m.sideOrBack ^= bit & sets.sideOrBack
	m.backDiagonal ^= bit & sets.backDiagonal
	m.bishops ^= bit & sets.bishops
	m.rooks ^= bit & sets.rooks
}

// pawns returns the unpromoted ones.
func (m *movers) pawns() Bitboard { return m.forward &^ (m.forwardDiagonal | m.sideOrBack) }

// Attackers returns c's pieces that attack s, counting only those on the given
// squares as present.
func (p *Position) Attackers(s Square, c Color, occupied Bitboard) Bitboard {
	// A step to s is the opponent's step from s.
	from := func(k Kind) Bitboard { return steps[MakePiece(c.Other(), k)&31][s&31] }
	pawn := from(Pawn)
	silver := from(Silver)
	gold := from(Gold)
	steppers := pawn&p.forward |
		silver&gold&^pawn&p.forwardDiagonal |
		gold&^silver&p.sideOrBack |
		silver&^gold&p.backDiagonal
	sliders := bishopSlides.from(s, occupied)&p.bishops | rookSlides.from(s, occupied)&p.rooks
	return (steppers | sliders) & p.byColor[c&1] & occupied
}

// Control returns, for each side, the squares that it attacks, and those that it attacks
// with more than one piece.
func (p *Position) Control() (once, twice [2]Bitboard) {
	// A word has sente's squares in its lower half, and gote's in its upper.
	const (
		both     = 1<<32 + 1
		board    = uint64(allSquares) * both
		notLeft  = board &^ (uint64(file5) * both)
		notRight = board &^ (uint64(file5) << (Size - 1) * both)
	)
	sides := uint64(p.byColor[Sente]) | uint64(p.byColor[Gote])<<32
	owned := func(sente, gote Bitboard) uint64 { return (uint64(sente) | uint64(gote)<<32) & sides }
	var onceBoth, twiceBoth uint64
	add := func(attacks uint64) {
		twiceBoth |= onceBoth & attacks
		onceBoth |= attacks
	}

	// Up is forward for sente, and backward for gote.
	upDiagonal := owned(p.forwardDiagonal, p.backDiagonal)
	sideways := owned(p.sideOrBack, p.sideOrBack)
	downDiagonal := owned(p.backDiagonal, p.forwardDiagonal)
	add(upDiagonal & notLeft >> (Size + 1))
	add(owned(p.forward, p.sideOrBack) >> Size)
	add(upDiagonal & notRight >> (Size - 1))
	add(sideways & notLeft >> 1)
	add(sideways & notRight << 1)
	add(downDiagonal & notLeft << (Size - 1))
	add(owned(p.sideOrBack, p.forward) << Size)
	add(downDiagonal & notRight << (Size + 1))

	// There are at most two of each slider, and one that is missing stands on NoSquare.
	occupied := p.Occupied()
	slide := func(t *magicTable, pieces Bitboard) uint64 {
		s := (pieces | NoSquare.Bit()).First()
		return uint64(t.from(s, occupied)) << (p.board[s] & 16 * 2)
	}
	add(slide(&bishopSlides, p.bishops))
	add(slide(&bishopSlides, p.bishops&(p.bishops-1)))
	add(slide(&rookSlides, p.rooks))
	add(slide(&rookSlides, p.rooks&(p.rooks-1)))

	onceBoth &= board
	twiceBoth &= board
	once = [2]Bitboard{Bitboard(onceBoth), Bitboard(onceBoth >> 32)}
	twice = [2]Bitboard{Bitboard(twiceBoth), Bitboard(twiceBoth >> 32)}
	return once, twice
}
