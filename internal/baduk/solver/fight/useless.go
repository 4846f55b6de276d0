package fight

// Useless returns empty cells where a pass is at least as good for the defender as a
// stone, and the zone that shows it. They lie between the wall and the target's one
// chain, where a stone can gain no liberty, eye, connection or capture.
func (a *Arena) Useless(p *Position) (cells, zone Set) {
	if p.Turn != Defender {
		return 0, 0
	}
	chain := a.Flood(p.Target.lowest(), p.Stones[Defender])
	if p.Target&^chain != 0 {
		return 0, 0
	}
	wall := a.Flood(p.Stones[Attacker]&a.Anchor[Attacker], p.Stones[Attacker])
	rest := a.All &^ chain &^ wall
	liberties := a.Around(chain) & a.Empty(p) &^ a.Anchor[Defender]
	cells = liberties &^ a.Around(rest)

	// A longer gap is useless too if the attacker can fill it from the wall, and it is
	// all liberties already or a corridor that the chain enters at one end.
	fillable := (a.Around(wall) | a.Anchor[Attacker]) & a.Empty(p) &^ a.Anchor[Defender]
	for left := liberties & fillable &^ cells; left != 0; {
		gap := a.Flood(left.lowest(), fillable)
		left &^= gap
		if a.Around(gap)&rest&^gap == 0 && (gap&^liberties == 0 || a.isCorridor(gap, gap&liberties)) {
			cells |= gap
		}
	}
	if cells == 0 {
		return 0, 0
	}
	return cells, cells | chain | a.anchored(a.Around(cells)&wall, wall)
}

// isCorridor reports whether some cells are a path without branches from one end.
func (a *Arena) isCorridor(cells, end Set) bool {
	for end != 0 && !end.several() {
		cells &^= end
		end = a.Near(end.First()) & cells
	}
	return cells == 0
}
