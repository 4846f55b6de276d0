package localboard

// A zone, or relevance zone, of a won position is a set of cells such that the same side wins every
// position that agrees with it on those cells. A zone is closed: each of its stones
// reaches a liberty or an anchor within it, so no move outside changes anything inside.
// The loser's moves outside a zone therefore need no search.

// Implies reports whether a side that wins p in a zone wins q too, given that the two have
// the same stones there and the same side to move.
func (p *Position) Implies(q *Position, winner Side, zone Bitboard) bool {
	if p.Ko.Bit()&zone != q.Ko.Bit()&zone {
		return false
	}
	if winner == Attacker {
		return q.Target&^p.Target == 0 && q.atLeastAsHard(p.Terms)
	}
	return p.Target&zone&^q.Target == 0 && p.atLeastAsHard(q.Terms)
}

// CloseZone returns zone with what makes it closed in p.
func (lb *Board) CloseZone(p *Position, zone Bitboard) Bitboard {
	empty := lb.Empty(p)
	return lb.closeSide(p, Attacker, empty, lb.closeSide(p, Defender, empty, zone))
}

func (lb *Board) closeSide(p *Position, side Side, empty, zone Bitboard) Bitboard {
	stones := p.Stones[side&1]
	anchor := lb.Anchor[side&1]
	inside := stones & zone
	for left := inside &^ lb.Flood(inside&(anchor|lb.Adjacent(empty&zone)), inside); left != 0; {
		chain := lb.Flood(left.lowest(), stones)
		if liberties := lb.Adjacent(chain) & empty; chain&anchor == 0 && liberties&zone == 0 {
			zone |= liberties.lowest()
		}
		zone |= chain
		left &^= chain
	}
	return zone
}

// ZoneBefore turns a zone of next into one of p, in which the move between them has the
// same effect on the zone whatever lies outside.
func (lb *Board) ZoneBefore(p *Position, move Cell, next *Position, zone Bitboard, winner Side) Bitboard {
	if winner == p.Turn && move != Pass {
		if winner == Defender && lb.Exits.Has(move) {
			zone |= (lb.Neighbours(move) & p.Stones[Defender]).lowest() // the stone that it extends from
		}
		zone = lb.CloseZone(next, zone|move.Bit())
	}
	if winner == Attacker {
		zone |= p.Target | lb.Prey
	}
	them := p.Turn.Other() & 1
	if captured := p.Stones[them] &^ next.Stones[them]; captured&zone != 0 {
		// The move's neighbours decide whether the capture is a ko.
		zone = lb.CloseZone(next, zone|captured|lb.Adjacent(captured|move.Bit()))
	}
	return lb.CloseZone(p, zone)
}

// LosingZone takes the union of the zones in which some moves from p lose, and returns
// a zone in which p is lost if every legal move there loses, and passing if it serves.
// Illegal is the set of empty cells where the side to move may not play.
//
// If the side to move must finish, its moves outside need no refutation at all: its opponent passes.
func (lb *Board) LosingZone(p *Position, zone, illegal Bitboard) Bitboard {
	us := p.Turn & 1
	them := p.Turn.Other() & 1
	switch {
	case us == Attacker:
		if zone&p.Target == 0 {
			zone |= p.Target.lowest()
		}
	case p.SideToFinish() == Defender:
		// Eyes could be made anywhere short of the wall.
		wall := lb.wall(p)
		room := lb.Flood(p.Target|lb.Prey&^wall, lb.All&^wall)
		zone |= room | lb.anchored((lb.Adjacent(room)|lb.Prey)&wall, wall)
	default:
		// No win comes without taking the target's liberties.
		chains := lb.Flood(p.Target, p.Stones[Defender])
		zone |= chains | lb.Adjacent(chains) | lb.Prey
	}

	illegal &^= p.Ko.Bit()
	empty := lb.Empty(p)
	for {
		zone = lb.CloseZone(p, zone)
		suicide := (illegal & zone).lowest()
		if suicide == 0 {
			return zone
		}
		// It must stay illegal: no liberty gained, nothing captured, and for an exit no
		// stone to extend from.
		illegal &^= suicide
		chain := lb.Flood(suicide, p.Stones[us])
		zone = lb.closeSide(p, them, empty&^suicide, zone|chain|lb.Adjacent(chain))
	}
}
