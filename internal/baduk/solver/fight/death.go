package fight

// Space is the room that the target has left.
type Space struct {
	Wall     Set // the attacker's stones that can never be captured
	Fillable Set // empty cells where a stone of the attacker's would join the wall
	Core     Set // what the target reaches without crossing either
	Eyes     Set // cells of the core that may yet be part of a real eye
}

// Space measures the target's room.
func (a *Arena) Space(p *Position) Space {
	s, touched := a.enclose(p)
	s.Eyes = a.mayBeEyes(s.Core&^touched&^p.Stones[Defender], s.Wall)
	return s
}

// enclose returns a Space without its eyes, and the cells beside the wall.
func (a *Arena) enclose(p *Position) (s Space, touched Set) {
	s.Wall = a.Flood(p.Stones[Attacker]&a.Anchor[Attacker], p.Stones[Attacker])
	touched = a.Around(s.Wall) | a.Anchor[Attacker]
	s.Fillable = touched & a.Empty(p)
	s.Core = a.Flood(p.Target, a.All&^s.Wall&^s.Fillable)
	return s, touched
}

// mayBeEyes returns those of some cells that the wall has not made false.
func (a *Arena) mayBeEyes(cells, wall Set) Set {
	for left := cells; left != 0; left &= left - 1 {
		if c := left.First() % MaxCells; (a.diagonal[c] & wall).Len() >= int(a.falsifies[c]) {
			cells &^= c.Set()
		}
	}
	return cells
}

// maxNakade is the most cells of a big eye that is judged without search.
const maxNakade = 6

// oneEye reports whether some cells can hold neither two eyes nor a seki: they are one,
// or two side by side, or a chain of the attacker's and its liberties that make a nakade.
func (a *Arena) oneEye(p *Position, cells Set) bool {
	others := cells & (cells - 1)
	if others == 0 || !others.several() && a.Near(cells.First())&others != 0 {
		return true
	}
	attackers := p.Stones[Attacker]
	if cells&attackers == 0 || cells.Len() > maxNakade {
		return false
	}

	inner := a.Flood((cells & attackers).lowest(), attackers)
	liberties := a.Around(inner) & a.Empty(p)
	if cells&^inner&^liberties != 0 || (inner|liberties).Len() > maxNakade {
		return false
	}
	// The chain must grow only by its liberties, and win none back by capturing.
	if a.Around(liberties)&attackers&^inner&^a.Flood(attackers&a.Anchor[Attacker], attackers) != 0 {
		return false
	}
	if inner.several() && liberties.Len() > 2 {
		chain := a.Flood(p.Target.lowest(), p.Stones[Defender])
		if p.Target&^chain != 0 || liberties&^a.Around(chain) != 0 {
			return false
		}
	}
	return a.nakade(inner, liberties)
}

// nakade reports whether the attacker can add to an inner chain until it has one
// liberty and a dead shape, whichever liberties the defender fills first.
func (a *Arena) nakade(inner, liberties Set) bool {
	if !a.deadShape(inner) {
		return false
	}
	grows := !liberties.several()
	for left := liberties; left != 0 && liberties.several(); left &= left - 1 {
		rest := liberties &^ left.lowest()
		if rest.several() && !a.nakade(inner, rest) {
			return false
		}
		grows = grows || a.nakade(inner|left.lowest(), rest)
	}
	return grows
}

// deadShape reports whether an eye space of up to five cells dies with the attacker
// to move: a vital point touches all the others, but for one that completes a square.
func (a *Arena) deadShape(shape Set) bool {
	for left := shape; left != 0; left &= left - 1 {
		arms := a.Near(left.First()) & shape
		if far := shape &^ arms &^ left.lowest(); far == 0 || !far.several() && (a.Near(far.First())&arms).several() {
			return true
		}
	}
	return false
}

// dead reports whether the target is captured, or is shut in with room for one eye
// at most, so that the attacker captures it by filling liberties from the wall.
func (a *Arena) dead(p *Position) (zone Set, won bool) {
	if p.Target == 0 {
		return 0, true
	}
	s, touched := a.enclose(p)
	stones := p.Stones[Defender]
	open := s.Core &^ touched &^ stones
	if !a.oneEye(p, a.mayBeEyes(open, s.Wall)) {
		return 0, false
	}

	// Every way out must be two fillable cells in a row, so that the attacker can
	// answer either with the other.
	rim := a.Around(s.Core) & s.Fillable
	inside := s.Core | rim
	if inside&a.Anchor[Defender] != 0 {
		return 0, false
	}
	beyond := a.Around(rim) &^ inside &^ s.Wall
	if beyond&^s.Fillable != 0 {
		return 0, false
	}
	var gates Set
	for left := beyond; left != 0; left &= left - 1 {
		gate := a.Near(left.First()) & rim
		if gate.several() || gate&gates != 0 {
			return 0, false
		}
		gates |= gate
	}

	// A chain that the attacker's inner stones help to capture leaves room in which
	// the defender may play under the stones.
	if inner := s.Core & p.Stones[Attacker]; inner != 0 {
		spare := stones & s.Core
		if chain := a.Flood(p.Target.lowest(), stones); p.Target&^chain == 0 {
			spare &^= chain
		}
		open |= spare &^ touched
		if !a.oneEye(p, a.mayBeEyes(open, s.Wall)) {
			return 0, false
		}
	}

	zone = inside | beyond
	wall := a.Around(zone)
	for left := open; left != 0; left &= left - 1 {
		wall |= a.diagonal[left.First()]
	}
	return a.Close(p, zone|a.anchored(wall&s.Wall, s.Wall)), true
}

// anchored returns some stones of the wall with those that join them to an anchor.
func (a *Arena) anchored(stones, wall Set) Set {
	return stones | a.Flood(stones&^a.Flood(stones&a.Anchor[Attacker], stones), wall)
}
