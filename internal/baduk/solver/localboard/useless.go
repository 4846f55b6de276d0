package localboard

// useless returns empty cells where a pass is at least as good for the defender as a
// stone, and the zone that shows it. They lie between the wall and the target's one
// chain, where a stone can gain no liberty, eye, connection or capture.
func (lb *Board) useless(p *Position) (cells, zone Bitboard) {
	if p.Turn != Defender {
		return 0, 0
	}
	chain := lb.Flood(p.Target.lowest(), p.Stones[Defender])
	if p.Target&^chain != 0 {
		return 0, 0
	}
	wall := lb.wall(p)
	rest := lb.All &^ chain &^ wall
	liberties := lb.Adjacent(chain) & lb.Empty(p) &^ lb.Anchor[Defender]
	cells = liberties &^ lb.Adjacent(rest)

	// A longer gap is useless too if the attacker can fill it from the wall, and it is
	// all liberties already or a corridor that the chain enters at one end.
	fillable := (lb.Adjacent(wall) | lb.Anchor[Attacker]) & lb.Empty(p) &^ lb.Anchor[Defender]
	for left := liberties & fillable &^ cells; left != 0; {
		gap := lb.Flood(left.lowest(), fillable)
		left &^= gap
		if lb.Adjacent(gap)&rest&^gap == 0 && (gap&^liberties == 0 || lb.isCorridor(gap, gap&liberties)) {
			cells |= gap
		}
	}
	if cells == 0 {
		return 0, 0
	}
	return cells, cells | chain | lb.anchored(lb.Adjacent(cells)&wall, wall)
}

// isCorridor reports whether some cells are a path without branches from one end.
func (lb *Board) isCorridor(cells, end Bitboard) bool {
	for end != 0 && !end.several() {
		cells &^= end
		end = lb.Neighbours(end.First()) & cells
	}
	return cells == 0
}
