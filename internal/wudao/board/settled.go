package board

// Settled is what no play can change.
type Settled struct {
	// Stones can never be captured.
	Stones Board
	// Havens are the empty points on which a side's stone could never be captured.
	Havens Board
}

// Settle finds the largest set of stones of which none can be the first to be captured.
//
// A stone is captured from one side, by a pair of which one stone is new. That
// cannot happen if there is no room for the pair, if a settled stone of its own
// colour stands in the pair's place or is its root, or if both of the pair's points
// hold settled stones. The set never shrinks as a game goes on.
func (s *Shape) Settle(b Board) Settled {
	for f := b; ; {
		all := f | f.Passed()
		across, up := all&(all>>1), all&(all>>stride)
		exposed := (s.right&^(f>>2|across>>1)|s.left&^(f<<2|across<<2))&^(f<<1|f>>1) |
			(s.above&^(f>>(2*stride)|up>>stride)|s.below&^(f<<(2*stride)|up<<(2*stride)))&^
				(f<<stride&^rank1|f&^rank1>>stride)
		if f&exposed == 0 {
			return Settled{f, Board(s.Empty(b)) * both &^ exposed}
		}
		f &^= exposed
	}
}

// Own returns the stones that the mover is sure to end with, by taking a haven at
// each turn while there is one. The cycle rule cannot forbid that: had the move been
// played from this board before, its stone would still be there.
func (s Settled) Own() int { return s.Stones.Own().Count() + (s.Havens.Own().Count()+1)/2 }

// Enemy returns the stones that the opponent is sure to end with.
func (s Settled) Enemy() int { return s.Stones.Enemy().Count() + s.Havens.Enemy().Count()/2 }

// Majority returns the fewest stones that win whatever else happens.
func (s *Shape) Majority() int { return s.Size*s.Size/2 + 1 }
