package minishogi

// MaxMoves is room enough for the legal moves of any position.
const MaxMoves = 256

// LegalMoves appends every legal move to moves. It ignores repetition.
func (p *Position) LegalMoves(moves []Move) []Move {
	moves = p.boardMoves(moves, allSquares, allSquares)
	return p.drops(moves, &everywhere)
}

// Captures appends the legal moves that capture.
func (p *Position) Captures(moves []Move) []Move {
	return p.boardMoves(moves, allSquares, p.byColor[p.side.Other()&1])
}

// Quiets appends the legal moves that do not capture, drops included.
func (p *Position) Quiets(moves []Move) []Move {
	moves = p.boardMoves(moves, allSquares, ^p.Occupied())
	return p.drops(moves, &everywhere)
}

// checkingDrops appends the legal drops that give check.
func (p *Position) checkingDrops(moves []Move) []Move {
	them := p.side.Other()
	king := p.King(them)
	occupied := p.Occupied()
	return p.drops(moves, &dropTargets{
		Pawn:   steps[MakePiece(them, Pawn)&31][king&31],
		Silver: steps[MakePiece(them, Silver)&31][king&31],
		Gold:   steps[MakePiece(them, Gold)&31][king&31],
		Bishop: bishopSlides.from(king, occupied),
		Rook:   rookSlides.from(king, occupied),
	})
}

// evasionTargets returns where a piece other than the king may land: anywhere when
// not in check, and otherwise on the checker or in its way.
func (p *Position) evasionTargets() Bitboard {
	switch {
	case p.checkers == 0:
		return allSquares
	case p.checkers.moreThanOne():
		return 0
	}
	return p.checkers | between[p.King(p.side)&31][p.checkers.First()]
}

// pinned returns the pieces that alone shield the mover's king from a slider.
func (p *Position) pinned() (pinned Bitboard) {
	king := p.King(p.side)
	occupied := p.Occupied()
	snipers := (bishopSlides.reach(king)&p.bishops | rookSlides.reach(king)&p.rooks) &^ p.Pieces(p.side)
	for ; snipers != 0; snipers &= snipers - 1 {
		if blockers := between[king&31][snipers.First()] & occupied; !blockers.moreThanOne() {
			pinned |= blockers
		}
	}
	return pinned
}

// boardMoves appends the legal moves on the board from an origin to a target.
func (p *Position) boardMoves(moves []Move, origins, targets Bitboard) []Move {
	us := p.side & 1
	king := p.kings[us] & 31
	occupied := p.Occupied()
	promotionZone := farRank[us]
	targets &^= p.byColor[us]

	// The king is lifted first, or it would shelter the square behind it.
	kingIsOrigin := -(origins >> king & 1) // every square or none
	for b := steps[King][king] & targets & kingIsOrigin; b != 0; b &= b - 1 {
		if to := b.First(); p.Attackers(to, us.Other(), occupied&^king.Bit()) == 0 {
			moves = append(moves, BoardMove(king, to))
		}
	}

	targets &= p.evasionTargets()
	pinned := p.pinned()
	for pieces := p.byColor[us] & origins &^ king.Bit(); pieces != 0; pieces &= pieces - 1 {
		from := pieces.First()
		piece := p.board[from]
		reach := Attacks(piece, from, occupied) & targets
		if reach == 0 {
			continue
		}
		if pinned.Has(from) {
			reach &= beyond[king][from]
		}
		if piece.Kind().canPromote() {
			promoting := reach
			if !promotionZone.Has(from) {
				promoting &= promotionZone
			}
			moves = appendEach(moves, BoardMove(from, 0)|promotionFlag, promoting)
			if piece.Kind() == Pawn {
				reach &^= promotionZone
			}
		}
		moves = appendEach(moves, BoardMove(from, 0), reach)
	}
	return moves
}

// dropTargets says, by kind, which squares are of interest.
type dropTargets [Gold + 1]Bitboard

var everywhere = dropTargets{0, allSquares, allSquares, allSquares, allSquares, allSquares}

func (p *Position) drops(moves []Move, targets *dropTargets) []Move {
	held := p.hands[p.side&1]
	if held == 0 {
		return moves
	}
	open := p.evasionTargets() &^ p.Occupied()
	for k := Gold; k > Pawn; k-- {
		if held.count(k) != 0 {
			moves = appendEach(moves, Drop(k, 0), open&targets[k])
		}
	}
	if held.count(Pawn) != 0 {
		moves = appendEach(moves, Drop(Pawn, 0), p.pawnDrops(open&targets[Pawn]))
	}
	return moves
}

// pawnDrops narrows a set of open squares to those that allow a pawn: not the far rank, a file
// with a pawn (nifu), or mate by the drop (uchifuzume).
func (p *Position) pawnDrops(open Bitboard) Bitboard {
	open &^= farRank[p.side&1] | p.pawnFiles(p.side)
	them := p.side.Other()
	if checking := steps[MakePiece(them, Pawn)&31][p.King(them)&31] & open; checking != 0 {
		next := *p
		next.MakeLegal(Drop(Pawn, checking.First()))
		// Nothing can be dropped between a pawn and the king that it checks.
		var replies [32]Move
		if len(next.boardMoves(replies[:0], allSquares, allSquares)) == 0 {
			open &^= checking
		}
	}
	return open
}

// pawnFiles returns the files that hold an unpromoted pawn of c.
func (p *Position) pawnFiles(c Color) (files Bitboard) {
	for b := p.pawns() & p.byColor[c&1]; b != 0; b &= b - 1 {
		files |= file5 << b.First().column()
	}
	return files
}

// appendEach appends base with each of the destinations.
func appendEach(moves []Move, base Move, destinations Bitboard) []Move {
	for ; destinations != 0; destinations &= destinations - 1 {
		moves = append(moves, base|Move(destinations.First()))
	}
	return moves
}

// Perft counts the sequences of exactly depth legal moves, ignoring repetition.
func (p *Position) Perft(depth int) uint64 { return perft(*p, depth) }

// perft takes a value, because a pointer passed in recursion escapes to the heap.
func perft(p Position, depth int) uint64 {
	if depth <= 0 {
		return 1
	}
	var buffer [MaxMoves]Move
	moves := p.LegalMoves(buffer[:0])
	if depth == 1 {
		return uint64(len(moves))
	}
	var nodes uint64
	for _, m := range moves {
		next := p
		next.MakeLegal(m)
		nodes += perft(next, depth-1)
	}
	return nodes
}
