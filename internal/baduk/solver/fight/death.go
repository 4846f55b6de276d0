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

// oneEye reports whether some cells are too few to hold two eyes or a seki.
func (a *Arena) oneEye(cells Set) bool {
	others := cells & (cells - 1)
	return others == 0 || !others.several() && a.Near(cells.First())&others != 0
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
	if !a.oneEye(a.mayBeEyes(open, s.Wall)) {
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
		if open |= spare &^ touched; !a.oneEye(a.mayBeEyes(open, s.Wall)) {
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
