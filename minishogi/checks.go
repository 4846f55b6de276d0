package minishogi

// Checks appends the legal moves that give check, drops included.
func (p *Position) Checks(moves []Move) []Move {
	us := p.side & 1
	kept := len(moves)
	king := p.King(us.Other())
	moves = p.boardMoves(moves, allSquares, allSquares)
	for _, m := range moves[kept:] {
		from, to := m.From(), m.To()
		piece := p.board[from]
		occupied := p.Occupied()&^from.Bit() | to.Bit()
		if m.Promotes() {
			piece |= promotedBit
		}
		discovered := bishopSlides.from(king, occupied)&p.bishops | rookSlides.from(king, occupied)&p.rooks
		if discovered&p.byColor[us]&^from.Bit() != 0 || Attacks(piece, to, occupied).Has(king) {
			moves[kept] = m
			kept++
		}
	}
	return p.checkingDrops(moves[:kept])
}
