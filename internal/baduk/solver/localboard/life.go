package localboard

import (
	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/eye"
)

// Unconditional reports whether the defender has reached its goal, and if so the zone that shows it. For life, a
// stone of the target is joined to an anchor or is alive by Benson's test.
func (lb *Board) Unconditional(p *Position) (zone Bitboard, won bool) { return lb.alive(p, false) }

// alive is Unconditional, but may also accept a stone that surrounds a living shape.
func (lb *Board) alive(p *Position, byShape bool) (zone Bitboard, won bool) {
	if captured := lb.Prey &^ p.Stones[Attacker]; captured != 0 {
		if zone, won := lb.hasLiberties(p, 2); won {
			return lb.CloseZone(p, zone|captured.lowest()), true
		}
	}
	if lb.Prey != 0 && p.Eyes {
		return 0, false
	}

	stones := p.Stones[Defender]
	if anchored := stones & lb.Finish; anchored != 0 {
		if out := lb.Flood(anchored, stones) & p.Target; out != 0 {
			return lb.Flood(out.lowest(), stones), true
		}
	}
	if p.alwaysEyes {
		return 0, false
	}
	if lb.EscapeLiberties > 0 {
		if zone, won := lb.hasLiberties(p, lb.EscapeLiberties); won {
			return zone, true
		}
	}

	empty := lb.Empty(p)
	rest := lb.All &^ stones
	enclosed := rest &^ lb.Flood(rest&lb.Anchor[Attacker], rest)
	if !(enclosed & empty).several() {
		return 0, false
	}
	if byShape {
		zone, won = lb.livingShape(p, enclosed)
	}
	if won {
		return zone, true
	}

	// An eye is an enclosed region whose empty cells are all liberties.
	eyes := enclosed &^ lb.Flood(enclosed&empty&^lb.Adjacent(stones), enclosed)
	var regions [MaxCells / 2]Bitboard
	count := 0
	for left := eyes; left != 0 && count < len(regions); count++ {
		regions[count] = lb.Flood(left.lowest(), eyes)
		left &^= regions[count]
	}
	if count < 2 {
		return 0, false
	}

	// Drop the chains without two vital eyes, and the eyes that they touch, until
	// nothing changes.
	for {
		var living, vital Bitboard
		for left := lb.Adjacent(eyes) & stones; left != 0; {
			chain := lb.Flood(left.lowest(), stones)
			left &^= chain
			beside := lb.Adjacent(chain)
			var own Bitboard
			found := 0
			for _, region := range regions[:count] {
				if region&eyes&beside != 0 && region&empty&^beside == 0 && found < 2 {
					own |= region
					found++
				}
			}
			if found == 2 || chain&lb.Anchor[Defender] != 0 {
				living, vital = living|chain, vital|own
			}
		}
		if living&p.Target == 0 {
			return 0, false
		}
		lost := lb.Adjacent(stones&^living) & eyes
		if lost == 0 {
			return lb.CloseZone(p, living|vital), true
		}
		eyes &^= lb.Flood(lost, eyes)
	}
}

// hasLiberties reports whether a chain of the target has so many liberties, and if so the zone that shows it.
func (lb *Board) hasLiberties(p *Position, count int) (zone Bitboard, has bool) {
	for left := p.Target; left != 0; {
		chain := lb.Flood(left.lowest(), p.Stones[Defender])
		if liberties := lb.Adjacent(chain) & lb.Empty(p); liberties.Len() >= count {
			return chain | liberties, true
		}
		left &^= chain
	}
	return 0, false
}

// minLiving is the size of the smallest eye space that lives with the attacker to move.
const minLiving = 4

// livingShape looks up the enclosed regions in the table of eye shapes. The table is
// a proof only for an empty space inside a solid wall, which is to say one chain.
func (lb *Board) livingShape(p *Position, enclosed Bitboard) (zone Bitboard, won bool) {
	for enclosed.Len() >= minLiving {
		space := lb.Flood(enclosed.lowest(), enclosed)
		enclosed &^= space
		size := space.Len()
		if size < minLiving || size > eye.MaxSize || space&(p.Stones[Attacker]|lb.Anchor[Defender]) != 0 {
			continue
		}
		wall := lb.Adjacent(space) &^ space
		chain := lb.Flood(wall.lowest(), p.Stones[Defender])
		if wall&^chain != 0 || chain&p.Target == 0 {
			continue
		}
		var points [eye.MaxSize]baduk.Point
		for i, left := 0, space; left != 0; i, left = i+1, left&(left-1) {
			points[i] = lb.points[left.First()]
		}
		width, height := lb.Layout.Board.Size()
		if v, known := eye.Lookup(points[:size], width, height, 0); known && v.AttackerFirst == eye.Alive {
			return chain | space, true
		}
	}
	return 0, false
}
