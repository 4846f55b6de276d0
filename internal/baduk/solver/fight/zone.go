package fight

// A zone of a won position is a set of cells such that the same side wins every
// position that agrees with it on those cells. A zone is closed: each of its stones
// reaches a liberty or an anchor within it, so no move outside changes anything inside.
// The loser's moves outside a zone therefore need no search.

// Close returns zone with what makes it closed in p.
func (a *Arena) Close(p *Position, zone Set) Set {
	empty := a.Empty(p)
	return a.closeSide(p, Attacker, empty, a.closeSide(p, Defender, empty, zone))
}

func (a *Arena) closeSide(p *Position, side Side, empty, zone Set) Set {
	stones := p.Stones[side&1]
	anchor := a.Anchor[side&1]
	inside := stones & zone
	for left := inside &^ a.Flood(inside&(anchor|a.Around(empty&zone)), inside); left != 0; {
		chain := a.Flood(left.lowest(), stones)
		if liberties := a.Around(chain) & empty; chain&anchor == 0 && liberties&zone == 0 {
			zone |= liberties.lowest()
		}
		zone |= chain
		left &^= chain
	}
	return zone
}

// Before turns a zone of next into one of p, in which the move between them has the
// same effect on the zone whatever lies outside.
func (a *Arena) Before(p *Position, move Cell, next *Position, zone Set, winner Side) Set {
	if winner == p.Turn && move != Pass {
		if winner == Defender && a.Exits.Has(move) {
			zone |= (a.Near(move) & p.Stones[Defender]).lowest() // the stone that it extends from
		}
		zone = a.Close(next, zone|move.Set())
	}
	if winner == Attacker {
		zone |= p.Target
	}
	them := p.Turn.Other() & 1
	if captured := p.Stones[them] &^ next.Stones[them]; captured&zone != 0 {
		// The move's neighbours decide whether the capture is a ko.
		zone = a.Close(next, zone|captured|a.Around(captured|move.Set()))
	}
	return a.Close(p, zone)
}

// Confine takes the union of the zones in which some moves from p lose, and returns
// a zone in which p is lost if every legal move there loses, and passing if it serves.
// Illegal is the set of empty cells where the side to move may not play.
//
// The prover's moves outside need no refutation at all: its opponent passes.
func (a *Arena) Confine(p *Position, zone, illegal Set) Set {
	us := p.Turn & 1
	them := p.Turn.Other() & 1
	switch {
	case us == Attacker:
		if zone&p.Target == 0 {
			zone |= p.Target.lowest()
		}
	case p.Level.Prover() == Defender:
		// Eyes could be made anywhere short of the wall.
		s, _ := a.enclose(p)
		room := a.Flood(p.Target, a.All&^s.Wall)
		zone |= room | a.anchored(a.Around(room)&s.Wall, s.Wall)
	default:
		// No win comes without taking the target's liberties.
		chains := a.Flood(p.Target, p.Stones[Defender])
		zone |= chains | a.Around(chains)
	}

	illegal &^= p.Ko.Set()
	empty := a.Empty(p)
	for {
		zone = a.Close(p, zone)
		suicide := (illegal & zone).lowest()
		if suicide == 0 {
			return zone
		}
		// It must stay illegal: no liberty gained, nothing captured, and for an exit no
		// stone to extend from.
		illegal &^= suicide
		chain := a.Flood(suicide, p.Stones[us])
		zone = a.closeSide(p, them, empty&^suicide, zone|chain|a.Around(chain))
	}
}
