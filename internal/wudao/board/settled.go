package board

// Settled is what no play can change, like the stable discs of Othello.
type Settled struct {
	// Stones can never be captured.
	Stones Board
	// SafePoints are the empty points on which a side's stone could never be captured.
	SafePoints Board
}

// Settle finds the largest set of stones of which none can be the first to be captured.
//
// A stone is captured from one side, by a pair of which one stone is new. That
// cannot happen if there is no room for the pair, if a settled stone of its own
// colour stands in the pair's place or is its root, or if both of the pair's points
// hold settled stones. The set never shrinks as a game goes on.
func (s *Shape) Settle(b Board) Settled {
	stable := b
	for {
		// The lower point of each two neighbours that both hold stable stones.
		all := stable | stable.Passed()
		fullAcross := all & (all >> 1)
		fullUp := all & (all >> stride)

		// The points beside which a capturing pair could still be completed, and those with a root.
		pairAcross := s.right&^(stable>>2|fullAcross>>1) | s.left&^(stable<<2|fullAcross<<2)
		pairUp := s.above&^(stable>>(2*stride)|fullUp>>stride) | s.below&^(stable<<(2*stride)|fullUp<<(2*stride))
		rootedAcross := stable<<1 | stable>>1
		rootedUp := stable<<stride&^rank1 | stable&^rank1>>stride

		exposed := pairAcross&^rootedAcross | pairUp&^rootedUp
		if stable&exposed == 0 {
			return Settled{Stones: stable, SafePoints: Board(s.Empty(b)) * both &^ exposed}
		}
		stable &^= exposed
	}
}

// Own returns the stones that the mover is sure to end with, by taking a safe point at
// each turn while there is one. The cycle rule cannot forbid that: had the move been
// played from this board before, its stone would still be there.
func (s Settled) Own() int { return s.Stones.Own().Count() + (s.SafePoints.Own().Count()+1)/2 }

// Enemy returns the stones that the opponent is sure to end with.
func (s Settled) Enemy() int { return s.Stones.Enemy().Count() + s.SafePoints.Enemy().Count()/2 }

// Majority returns the fewest stones that win whatever else happens.
func (s *Shape) Majority() int { return s.Size*s.Size/2 + 1 }
