package localboard

// Splitter decides a position by the sum of its independent eye spaces, as in the dynamic decomposition
// of Kishimoto and Müller (2005).
//
// The target's chain and the wall divide the other cells into areas. Each is searched as a game of its own, in
// which the chain cannot be captured and the loser moves first and may always retake a ko. The winner then
// answers each move in the area where it was played, so the search is the sum of the areas' and not their
// product, and an area's result serves wherever that area comes up again.
type Splitter struct {
	board *Board
	salt  uint64
	// results has a game's key, with whether the winner wins it in the lowest bit.
	results [1 << 14]uint64

	// The game in hand.
	winner        Side
	area, chain   Bitboard
	anchor        [2]Bitboard
	eyeAllowed    bool
	context       uint64
	positionsLeft int
}

const (
	maxAreaEmpty = 7
	// maxAreaPositions bounds a search. What it has proved is kept, so the next of that area gets further.
	maxAreaPositions = 100
	// maxAreaPlies ends the lines that go round in a cycle.
	maxAreaPlies = 16
)

// Use sets the splitter to a board. The salt keeps its results apart from those of other boards.
func (s *Splitter) Use(lb *Board, salt uint64) { s.board, s.salt = lb, salt }

// Loses reports whether the side to move is found to lose p, on any ko terms, and if so the zone that shows it.
func (s *Splitter) Loses(p *Position) (zone Bitboard, lost bool) {
	lb := s.board
	s.winner = p.Turn.Other()
	s.chain = lb.Flood(p.Target.lowest(), p.Stones[Defender])
	if lb.Layout.Aim != Life || p.Ko != Pass || s.winner == Attacker && p.Target&^s.chain != 0 {
		return 0, false
	}

	wall := lb.wall(p)
	rest := lb.All &^ s.chain &^ wall
	var buffer [MaxCells / 2]Bitboard
	areas := buffer[:0]
	for doors := lb.Adjacent(s.chain) & rest; doors != 0 && len(areas) < len(buffer); {
		area := lb.Flood(doors.lowest(), rest)
		doors &^= area
		if (area & lb.Empty(p)).Len() <= maxAreaEmpty {
			areas = append(areas, area)
		} else if s.winner == Attacker {
			return 0, false
		}
	}
	if len(areas) < 2 || len(areas) == len(buffer) {
		return 0, false
	}

	s.positionsLeft = maxAreaPositions
	s.anchor = lb.Anchor
	s.anchor[Defender] |= s.chain
	if s.winner == Attacker {
		zone, lost = s.oneEyeAtMost(p, areas, wall)
	} else {
		zone, lost = s.twoEyes(p, areas, wall)
	}
	if !lost {
		return 0, false
	}
	around := lb.Adjacent(zone) | lb.diagonals(zone)
	return lb.CloseZone(p, zone|s.chain|lb.anchored((around|lb.Adjacent(s.chain))&wall, wall)), true
}

// oneEyeAtMost reports whether the attacker holds one area to an eye, and the others to none.
func (s *Splitter) oneEyeAtMost(p *Position, areas []Bitboard, wall Bitboard) (used Bitboard, won bool) {
	eyeTaken := false
	for _, area := range areas {
		used |= area
		if s.wins(p, area, wall, false) {
			continue
		}
		if eyeTaken || !s.wins(p, area, wall, true) {
			return 0, false
		}
		eyeTaken = true
	}
	return used, true
}

// twoEyes reports whether the defender makes an eye in each of two areas.
func (s *Splitter) twoEyes(p *Position, areas []Bitboard, wall Bitboard) (used Bitboard, won bool) {
	for i, area := range areas {
		if used == 0 && i == len(areas)-1 || !s.wins(p, area, wall, false) {
			continue
		}
		if used != 0 {
			return used | area, true
		}
		used = area
	}
	return 0, false
}

// wins searches the game in one area.
func (s *Splitter) wins(p *Position, area, wall Bitboard, eyeAllowed bool) bool {
	lb := s.board
	s.area = area
	s.eyeAllowed = eyeAllowed
	wall &= lb.Adjacent(area) | lb.diagonals(area)
	context := Position{Stones: [2]Bitboard{area, wall}, Turn: s.winner, Terms: Terms{Eyes: eyeAllowed}}
	s.context = context.Hash() ^ s.salt
	start := p.On(Terms{})
	return s.isReached(&start) || s.search(&start, maxAreaPlies)
}

// search reports whether the winner wins a position in which the goal is not yet reached.
func (s *Splitter) search(p *Position, plies int) bool {
	lb := s.board
	local := Position{Stones: [2]Bitboard{p.Stones[0] & s.area, p.Stones[1] & s.area}, Turn: p.Turn, Ko: p.Ko}
	key := (local.Hash() ^ s.context) &^ 1
	result := &s.results[key>>1%uint64(len(s.results))]
	if *result&^1 == key {
		return *result&1 != 0
	}
	if plies == 0 || s.positionsLeft == 0 {
		return false
	}
	s.positionsLeft--

	var won bool
	if p.Turn == s.winner {
		won = s.findMove(p, plies)
	} else {
		// Without a liberty here, the chain could be captured by a move in another area.
		liberties := lb.Adjacent(lb.Flood(s.chain, p.Stones[Defender])) & lb.Empty(p) & s.area
		won = (s.winner == Attacker || liberties != 0) && !s.isHopeless(p) && s.answerAll(p, plies)
	}
	if won {
		*result = key | 1
	} else if s.positionsLeft > 0 {
		*result = key
	}
	return won
}

func (s *Splitter) findMove(p *Position, plies int) bool {
	var buffer [MaxCells / 4]Position
	nexts := buffer[:0]
	for left := s.area & s.board.Empty(p); left != 0 && len(nexts) < len(buffer); left &= left - 1 {
		next := &buffer[len(nexts)]
		if !s.board.play(p, left.First(), next, &s.anchor) {
			continue
		}
		if s.isReached(next) {
			return true
		}
		next.Ko = Pass
		nexts = buffer[:len(nexts)+1]
	}
	for i := range nexts {
		if s.search(&nexts[i], plies-1) {
			return true
		}
	}
	return false
}

// answerAll answers the loser's pass, and then its moves.
func (s *Splitter) answerAll(p *Position, plies int) bool {
	var next Position
	s.board.play(p, Pass, &next, &s.anchor)
	won := s.search(&next, plies-1)
	for left := s.area & s.board.Empty(p); left != 0 && won; left &= left - 1 {
		if s.board.play(p, left.First(), &next, &s.anchor) {
			won = s.search(&next, plies-1)
		}
	}
	return won
}

// isReached reports whether the winner has got what it needs of the area.
func (s *Splitter) isReached(p *Position) bool {
	if s.winner == Defender {
		return s.hasEye(p)
	}
	lb := s.board
	within := s.area | s.chain
	space, touched := lb.enclose(p, within)
	eyes := lb.mayBeEyes(lb.openCells(p, space, touched), space.Wall)
	if eyes != 0 && (!s.eyeAllowed || !lb.oneEye(p, eyes)) {
		return false
	}
	_, shut := lb.shutIn(space, within)
	return shut
}

// isHopeless reports whether the winner surely fails.
func (s *Splitter) isHopeless(p *Position) bool {
	lb := s.board
	if s.winner == Attacker {
		return lb.Flood(s.chain, p.Stones[Defender])&lb.Finish != 0 || !s.eyeAllowed && s.hasEye(p)
	}
	space, touched := lb.enclose(p, s.area|s.chain)
	return lb.mayBeEyes(space.Core&^touched&^p.Stones[Defender], space.Wall) == 0
}

// hasEye reports whether the area has a region that the chain alone encloses, and that is vital
// to it in Benson's sense.
func (s *Splitter) hasEye(p *Position) bool {
	lb := s.board
	chain := lb.Flood(s.chain, p.Stones[Defender])
	rest := s.area &^ p.Stones[Defender]
	empty := lb.Empty(p)
	spoiled := lb.Anchor[Attacker] | lb.Adjacent(lb.All&^rest&^chain) | empty&^lb.Adjacent(chain)
	return rest&empty&^lb.Flood(rest&spoiled, rest) != 0
}
