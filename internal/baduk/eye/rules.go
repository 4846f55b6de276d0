package eye

// Role is a side in the fight over a space.
type Role uint8

// The roles. The wall is the defender's.
const (
	Defender Role = iota
	Attacker
)

// Other returns the opponent.
func (r Role) Other() Role { return r ^ 1 }

// String returns "defender" or "attacker".
func (r Role) String() string { return [...]string{"defender", "attacker"}[r] }

// Move is a cell of the shape's box, Fill or Pass.
type Move int8

// The moves that are not inside the wall.
const (
	Fill Move = 30 + iota // the attacker takes an outside liberty
	Pass
)

// position is all that the result depends on. Once the wall is captured it is
// enough to know that, so nothing is taken off.
type position struct {
	stones    [2]Cells // by Role; the wall is left out
	liberties uint8    // outside
	toMove    Role
	ko        Move // where the side to move may not retake, or Pass
	captured  bool // the wall
}

// rules is the game inside one space. It has its own bitboards, and Benson's algorithm on
// them, for speed: playing each move of a position and testing for two eyes takes 0.46 µs of
// CPU time here, and 3.6 µs with package board (BenchmarkExpand).
type rules struct {
	box
	inside   Cells // the space and its islands
	rim      Cells // the inside cells next to the wall
	koMaster Role  // may retake a ko at once
}

func newRules(s Space, koMaster Role) rules {
	r := rules{box: s.box(), inside: s.Points | s.Islands(), koMaster: koMaster}
	r.rim = (s.rim() | r.neighbours(r.all&^r.inside)) & r.inside
	return r
}

func start(s Space, liberties int, first Role) position {
	return position{stones: [2]Cells{Defender: s.Islands()}, liberties: uint8(liberties), toMove: first, ko: Pass}
}

func (r *rules) empty(p *position) Cells { return r.inside &^ (p.stones[0] | p.stones[1]) }

// wall returns the stones that are joined to the wall.
func (r *rules) wall(p *position) Cells { return r.flood(r.rim, p.stones[Defender]) }

func (r *rules) hasLiberty(p *position, wall Cells) bool {
	return p.liberties > 0 || (r.rim|r.neighbours(wall))&r.empty(p) != 0
}

// withoutLiberties returns the stones among some whole chains that have no liberty.
func (r *rules) withoutLiberties(p *position, chains Cells) Cells {
	return chains &^ r.flood(r.neighbours(r.empty(p)), chains)
}

// candidates returns a bit for each Move that may be legal.
func (r *rules) candidates(p *position) Cells {
	moves := r.empty(p)&^(1<<p.ko) | 1<<Pass
	if p.toMove == Attacker && p.liberties > 0 {
		moves |= 1 << Fill
	}
	return moves
}

// play makes one of the candidates, and reports whether it is legal.
func (r *rules) play(p position, m Move) (position, bool) {
	us := p.toMove
	p.toMove = us.Other()
	p.ko = Pass
	var stone Cells
	switch m {
	case Pass:
		return p, true
	case Fill:
		p.liberties--
	default:
		stone = 1 << m
		p.stones[us] |= stone
	}

	wall := r.wall(&p)
	loose := [2]Cells{Defender: p.stones[Defender] &^ wall, Attacker: p.stones[Attacker]}
	captives := r.withoutLiberties(&p, loose[us.Other()])
	p.captured = us == Attacker && !r.hasLiberty(&p, wall)
	p.stones[us.Other()] &^= captives
	if captives == 0 {
		return p, p.captured || r.withoutLiberties(&p, loose[us]) == 0 && r.hasLiberty(&p, wall)
	}
	alone := stone&loose[us] != 0 && r.neighbours(stone)&p.stones[us] == 0
	if alone && r.neighbours(stone)&r.empty(&p) == captives && captives.Count() == 1 && p.toMove != r.koMaster {
		for cell := range captives.All() {
			p.ko = Move(cell)
		}
	}
	return p, true
}

// twoEyes reports whether the wall survives any number of moves by the attacker.
// It is Benson's test: a chain stays if two regions have all their empty points
// among its liberties, and a region stays if all the chains round it do.
func (r *rules) twoEyes(p *position) bool {
	empty := r.empty(p)
	wall := r.wall(p)
	regions := r.inside &^ p.stones[Defender]
	others := p.stones[Defender] &^ wall
	for r.hasTwoEyes(r.rim|r.neighbours(wall), regions, empty) {
		var lost Cells
		for left := others; left != 0; {
			chain := r.flood(left&-left, left)
			left &^= chain
			if !r.hasTwoEyes(r.neighbours(chain), regions, empty) {
				lost |= chain
			}
		}
		if lost == 0 {
			return true
		}
		others &^= lost
		regions &^= r.flood(r.neighbours(lost), regions)
	}
	return false
}

// hasTwoEyes reports whether two of the regions have all their empty points next
// to a chain.
func (r *rules) hasTwoEyes(next, regions, empty Cells) bool {
	eyes := r.flood(next, regions&^r.flood(empty&^next, regions))
	return r.flood(eyes&-eyes, eyes) != eyes
}
