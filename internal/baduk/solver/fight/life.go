package fight

// alive reports whether a stone of the target can never be captured, even if the
// defender always passes: it is joined to an anchor, or alive by Benson's test.
func (a *Arena) alive(p *Position) (zone Set, won bool) {
	stones := p.Stones[Defender]
	if anchored := stones & a.Anchor[Defender]; anchored != 0 {
		if out := a.Flood(anchored, stones) & p.Target; out != 0 {
			return a.Flood(out.lowest(), stones), true
		}
	}

	// An eye is a region shut off from the attacker's anchors whose empty cells are
	// all liberties.
	empty, rest := a.Empty(p), a.All&^stones
	eyes := rest &^ a.Flood(rest&a.Anchor[Attacker]|empty&^a.Around(stones), rest)
	if !(eyes & empty).several() {
		return 0, false
	}
	var regions [MaxCells / 2]Set
	count := 0
	for left := eyes; left != 0 && count < len(regions); count++ {
		regions[count] = a.Flood(left.lowest(), eyes)
		left &^= regions[count]
	}
	if count < 2 {
		return 0, false
	}

	// Drop the chains without two vital eyes, and the eyes that they touch, until
	// nothing changes.
	for {
		var living, vital Set
		for left := a.Around(eyes) & stones; left != 0; {
			chain := a.Flood(left.lowest(), stones)
			left &^= chain
			beside := a.Around(chain)
			var own Set
			found := 0
			for _, region := range regions[:count] {
				if region&eyes&beside != 0 && region&empty&^beside == 0 && found < 2 {
					own |= region
					found++
				}
			}
			if found == 2 || chain&a.Anchor[Defender] != 0 {
				living, vital = living|chain, vital|own
			}
		}
		if living&p.Target == 0 {
			return 0, false
		}
		lost := a.Around(stones&^living) & eyes
		if lost == 0 {
			return a.Close(p, living|vital), true
		}
		eyes &^= a.Flood(lost, eyes)
	}
}
