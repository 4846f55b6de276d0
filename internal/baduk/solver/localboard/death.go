package localboard

// Space is the room that the target has left.
type Space struct {
	Wall     Bitboard // the attacker's stones that can never be captured
	Fillable Bitboard // empty cells where a stone of the attacker's would join the wall
	Core     Bitboard // what the target reaches without crossing either
	Eyes     Bitboard // cells of the core that may yet be part of a real eye
}

// Space measures the target's room.
func (lb *Board) Space(p *Position) Space {
	s, touched := lb.enclose(p, lb.All)
	s.Eyes = lb.mayBeEyes(s.Core&^touched&^p.Stones[Defender], s.Wall)
	return s
}

// wall returns the attacker's stones that can never be captured.
func (lb *Board) wall(p *Position) Bitboard {
	return lb.Flood(p.Stones[Attacker]&lb.Anchor[Attacker], p.Stones[Attacker])
}

// enclose returns the Space within some cells, without its eyes, and the cells beside the wall.
func (lb *Board) enclose(p *Position, within Bitboard) (s Space, touched Bitboard) {
	s.Wall = lb.wall(p)
	touched = lb.Adjacent(s.Wall) | lb.Anchor[Attacker]
	s.Fillable = touched & lb.Empty(p) & within
	s.Core = lb.Flood(p.Target, within&^s.Wall&^s.Fillable)
	return s, touched
}

// mayBeEyes returns the cells, among those given, that the wall has not made false eyes.
func (lb *Board) mayBeEyes(cells, wall Bitboard) Bitboard {
	for left := cells; left != 0; left &= left - 1 {
		if c := left.First() % MaxCells; (lb.diagonal[c] & wall).Len() >= int(lb.falseEyeDiagonals[c]) {
			cells &^= c.Bit()
		}
	}
	return cells
}

// maxNakade is the most cells of a big eye that is judged without search.
const maxNakade = 6

// oneEye reports whether some cells can hold neither two eyes nor a seki: they are one,
// or two side by side, or a chain of the attacker's and its liberties that make a nakade.
func (lb *Board) oneEye(p *Position, cells Bitboard) bool {
	others := cells & (cells - 1)
	if others == 0 || !others.several() && lb.Neighbours(cells.First())&others != 0 {
		return true
	}
	attackers := p.Stones[Attacker]
	if cells&attackers == 0 || cells.Len() > maxNakade {
		return false
	}

	inner := lb.Flood((cells & attackers).lowest(), attackers)
	liberties := lb.Adjacent(inner) & lb.Empty(p)
	if cells&^inner&^liberties != 0 || (inner|liberties).Len() > maxNakade {
		return false
	}
	// The chain must grow only by its liberties, and win none back by capturing.
	if lb.Adjacent(liberties)&attackers&^inner&^lb.wall(p) != 0 {
		return false
	}
	if inner.several() && liberties.Len() > 2 {
		chain := lb.Flood(p.Target.lowest(), p.Stones[Defender])
		if p.Target&^chain != 0 || liberties&^lb.Adjacent(chain) != 0 {
			return false
		}
	}
	return lb.nakade(inner, liberties)
}

// nakade reports whether the attacker can add to an inner chain until it has one
// liberty and a dead shape, whichever liberties the defender fills first.
func (lb *Board) nakade(inner, liberties Bitboard) bool {
	if !lb.deadShape(inner) {
		return false
	}
	grows := !liberties.several()
	for left := liberties; left != 0 && liberties.several(); left &= left - 1 {
		rest := liberties &^ left.lowest()
		if rest.several() && !lb.nakade(inner, rest) {
			return false
		}
		grows = grows || lb.nakade(inner|left.lowest(), rest)
	}
	return grows
}

// deadShape reports whether an eye space of up to five cells dies with the attacker
// to move: a vital point touches all the others, but for one that completes a square.
func (lb *Board) deadShape(shape Bitboard) bool {
	for left := shape; left != 0; left &= left - 1 {
		arms := lb.Neighbours(left.First()) & shape
		far := shape &^ arms &^ left.lowest()
		if far == 0 || !far.several() && (lb.Neighbours(far.First())&arms).several() {
			return true
		}
	}
	return false
}

// dead reports whether the target is captured, or cannot reach its aim. For life, it is shut in with room
// for one eye at most, so that the attacker captures it by filling liberties from the wall.
func (lb *Board) dead(p *Position) (zone Bitboard, won bool) {
	if p.Target == 0 {
		return 0, true
	}
	s, touched := lb.enclose(p, lb.All)
	var open Bitboard
	switch {
	case lb.Prey&^s.Wall != 0:
		return 0, false
	case lb.Prey != 0 && p.Eyes:
		return lb.anchored(lb.Prey, s.Wall), true
	case !p.alwaysEyes:
		open = lb.openCells(p, s, touched)
		if !lb.oneEye(p, lb.mayBeEyes(open, s.Wall)) {
			return 0, false
		}
	}
	zone, won = lb.shutIn(s, lb.All)
	if !won || lb.EscapeLiberties > 0 && (zone&^p.Target).Len() >= lb.EscapeLiberties {
		return 0, false
	}

	wall := lb.Adjacent(zone) | lb.diagonals(open) | lb.Prey
	return lb.CloseZone(p, zone|lb.anchored(wall&s.Wall, s.Wall)), true
}

// openCells returns the cells of the core that could be eyes, but for their diagonals.
func (lb *Board) openCells(p *Position, s Space, touched Bitboard) Bitboard {
	stones := p.Stones[Defender]
	open := s.Core &^ touched &^ stones
	if s.Core&p.Stones[Attacker] == 0 {
		return open
	}
	// A chain that the attacker's inner stones help to capture leaves room in which
	// the defender may play under the stones.
	spare := stones & s.Core
	if chain := lb.Flood(p.Target.lowest(), stones); p.Target&^chain == 0 {
		spare &^= chain
	}
	return open | spare&^touched
}

// shutIn reports whether the target cannot leave the core through some cells, and if so the cells that show it.
// Every way out must be two fillable cells in a row, so that the attacker can answer either with the other.
func (lb *Board) shutIn(s Space, within Bitboard) (zone Bitboard, shut bool) {
	border := lb.Adjacent(s.Core) & s.Fillable
	inside := s.Core | border
	beyond := lb.Adjacent(border) & within &^ inside &^ s.Wall
	if inside&lb.Finish != 0 || beyond&^s.Fillable != 0 {
		return 0, false
	}
	var gates Bitboard
	for left := beyond; left != 0; left &= left - 1 {
		gate := lb.Neighbours(left.First()) & border
		if gate.several() || gate&gates != 0 {
			return 0, false
		}
		gates |= gate
	}
	return inside | beyond, true
}

// Separated reports whether the wall stands between the target and all that it could connect to, and if so the zone
// that shows it.
func (lb *Board) Separated(p *Position) (zone Bitboard, separated bool) {
	wall := lb.wall(p)
	room := lb.Flood(p.Target, lb.All&^wall)
	return room | lb.anchored(lb.Adjacent(room)&wall, wall), room&lb.Finish == 0
}

// diagonals returns every cell that is diagonal to one of some.
func (lb *Board) diagonals(cells Bitboard) (all Bitboard) {
	for ; cells != 0; cells &= cells - 1 {
		all |= lb.diagonal[cells.First()]
	}
	return all
}

// anchored returns some stones of the wall with those that join them to an anchor.
func (lb *Board) anchored(stones, wall Bitboard) Bitboard {
	return stones | lb.Flood(stones&^lb.Flood(stones&lb.Anchor[Attacker], stones), wall)
}
