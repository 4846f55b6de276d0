package mate

import (
	"math"

	"github.com/kishi/kishi/minishogi"
)

const (
	// maxDepth is the deepest that one search goes, and the longest mate that can be
	// proved the shortest.
	maxDepth = 400
	// noMate is the length of a mate that does not exist, or is not known.
	noMate = math.MaxUint16
	// unlimited is the depth limit of a search for a mate of any length.
	unlimited = noMate - 1
	// infinite is the proof number of a disproved node, and the disproof number of a proved one.
	infinite = math.MaxUint32 / 4

	pollNodes = 1024
)

// value is what is known of a position.
type value struct {
	// pn and dn are the proof and disproof numbers of a mate within the depth limit.
	// One of them is 0 once the node is solved.
	pn, dn uint32
	// The shortest mate takes from minPlies to maxPlies. These hold under any limit
	// and by any path.
	minPlies, maxPlies uint16
}

func (v value) solved() bool { return v.pn == 0 || v.dn == 0 }

// withLimit solves the value for a depth limit, if its bounds on the length allow.
func (v value) withLimit(limit uint16) value {
	switch {
	case v.maxPlies <= limit:
		v.pn, v.dn = 0, infinite
	case v.minPlies > limit:
		v.pn, v.dn = infinite, 0
	}
	return v
}

// phiDelta returns φ and δ for the side to move at a node: (pn, dn) at an OR node, where the
// attacker moves, and (dn, pn) at an AND node. So φ is the work of a win and δ of a loss.
func (v value) phiDelta(orNode bool) (phi, delta uint32) {
	if orNode {
		return v.pn, v.dn
	}
	return v.dn, v.pn
}

type child struct {
	value
	move minishogi.Move
}

// matesWithin reports whether there is proved to be a mate in at most so many plies.
func (s *Solver) matesWithin(p minishogi.Position, plies uint16) bool {
	return s.solveNode(p, min(plies, maxDepth)).maxPlies <= plies
}

// solveNode searches a position until it is solved under a depth limit, or the budget ends.
func (s *Solver) solveNode(p minishogi.Position, limit uint16) value {
	s.path[0] = p
	v := s.lookUp(&s.path[0], limit)
	if !v.solved() {
		v = s.search(0, limit, v, infinite, infinite)
	}
	return v
}

// lookUp returns a position's value from the transposition table, or else its initial value.
func (s *Solver) lookUp(p *minishogi.Position, limit uint16) value {
	if s.barred != nil && s.barred[p.Key()] {
		return value{pn: infinite, dn: 0, minPlies: noMate, maxPlies: noMate}
	}

	v := value{pn: 1, dn: 1, minPlies: 1, maxPlies: noMate}
	if e := s.table.find(p.Key()); e != nil {
		if e.scope == s.scope(limit) {
			return e.withLimit(limit)
		}
		v.minPlies, v.maxPlies = e.minPlies, e.maxPlies
		v = v.withLimit(limit)
		if v.solved() {
			return v
		}
	}

	if p.ToMove() != s.attacker {
		// Mobility initialisation: a check that leaves few evasions is the likeliest to mate.
		v.pn = uint32(len(p.LegalMoves(s.replies[:0])))
		v.minPlies = max(v.minPlies, 2)
		if v.pn == 0 {
			v.minPlies, v.maxPlies = 0, 0
		}
	}
	return v.withLimit(limit)
}

// scope names what an entry's pn and dn hold for: a depth limit or, with none,
// the round of [Solver.solveUnlimited].
func (s *Solver) scope(limit uint16) uint16 {
	if limit == unlimited {
		return firstRound + s.round
	}
	return limit
}

// search is df-pn's MID (multiple iterative deepening). It works below the position at a ply,
// whose value so far is given, until that is solved or its φ or δ reaches its threshold.
func (s *Solver) search(ply int, limit uint16, known value, phiThreshold, deltaThreshold uint32) value {
	p := &s.path[ply]
	orNode := p.ToMove() == s.attacker
	nodesBefore := s.nodes
	base := len(s.children)
	childLimit := limit
	if limit != unlimited {
		childLimit--
	}
	s.onPath[pathBucket(p)]++
	children := s.expand(ply, childLimit)

	var v value
	for {
		// Step 1. Compute the node's numbers from its children's, and stop at a threshold.
		var best selection
		v, best = combine(children, orNode)
		v.minPlies = max(v.minPlies, known.minPlies)
		v.maxPlies = min(v.maxPlies, known.maxPlies)
		v = v.withLimit(limit)
		phi, delta := v.phiDelta(orNode)
		if v.solved() || phi >= phiThreshold || delta >= deltaThreshold || s.stopped {
			break
		}

		// Step 2. Search the most-proving child until the second is clearly better: the 1+ε
		// trick, with ε = 1/4. Switching at once would go back and forth, and do little else.
		childPhiThreshold := deltaThreshold - best.unsolvedSiblings
		childDeltaThreshold := min(phiThreshold, best.secondDelta+best.secondDelta/4+1)
		s.path[ply+1] = *p
		s.path[ply+1].MakeLegal(best.move)
		best.value = s.search(ply+1, childLimit, best.value, childPhiThreshold, childDeltaThreshold)
	}

	s.onPath[pathBucket(p)]--
	s.children = s.children[:base]
	s.table.store(p.Key(), v, s.scope(limit), s.nodes-nodesBefore)
	return v
}

// expand lists the moves at a ply with their values.
func (s *Solver) expand(ply int, limit uint16) []child {
	p, next := &s.path[ply], &s.path[ply+1]
	base := len(s.children)
	for _, m := range s.movesOf(p, s.moves[:0]) {
		*next = *p
		next.MakeLegal(m)
		v := s.lookUp(next, limit)
		// Perpetual check loses, so a repetition is taken for a disproof, and so is going
		// too deep. Under a limit nothing is assumed, as each ply uses up some of it.
		if limit == unlimited && !v.solved() && (ply+1 == maxDepth || s.repeats(ply+1)) {
			v.pn, v.dn = infinite, 0
		}
		s.children = append(s.children, child{v, m})
	}

	s.nodes += uint64(len(s.children)-base) + 1
	if s.nodes >= s.nextPoll {
		s.poll()
	}
	return s.children[base:]
}

// movesOf returns the checks at an OR node, and the evasions at an AND node.
func (s *Solver) movesOf(p *minishogi.Position, moves []minishogi.Move) []minishogi.Move {
	if p.ToMove() == s.attacker {
		return p.Checks(moves)
	}
	return p.LegalMoves(moves)
}

func (s *Solver) poll() {
	s.nextPoll = min(s.nodes+pollNodes, s.budget)
	s.stopped = s.stopped || s.nodes >= s.budget || s.ctx.Err() != nil
}

func pathBucket(p *minishogi.Position) uint64 { return p.Key() >> 1 % uint64(len(Solver{}.onPath)) }

// repeats reports whether the position at a ply stands higher on the path.
func (s *Solver) repeats(ply int) bool {
	p := &s.path[ply]
	if s.onPath[pathBucket(p)] == 0 {
		return false
	}
	for i := ply - 4; i >= 0; i -= 2 {
		if s.path[i].Key() == p.Key() {
			return true
		}
	}
	return false
}

// selection is the most-proving child: the one with the least δ.
type selection struct {
	*child
	secondDelta      uint32 // the next least δ
	unsolvedSiblings uint32 // how many other children have φ > 0
}

// combine returns a node's value from its children's, and the child to search.
//
//	φ = min δ(child)
//	δ = max φ(child) + (the number of children with φ > 0) - 1
//
// That δ is the weak proof number. The usual sum would count a position once for
// every path to it, and there are many.
func combine(children []child, orNode bool) (value, selection) {
	phi := uint32(infinite)
	var delta, unsolved uint32
	best := selection{secondDelta: infinite}
	shortest := value{minPlies: noMate, maxPlies: noMate}
	var longest value
	for i := range children {
		c := &children[i]
		childDelta, childPhi := c.phiDelta(orNode) // exchanged, as the other side is to move there
		if childDelta < phi {
			best.child = c
			best.secondDelta = phi
			phi = childDelta
		} else {
			best.secondDelta = min(best.secondDelta, childDelta)
		}
		if childPhi > 0 {
			delta = max(delta, childPhi)
			unsolved++
		}

		shortest.minPlies = min(shortest.minPlies, c.minPlies)
		shortest.maxPlies = min(shortest.maxPlies, c.maxPlies)
		longest.minPlies = max(longest.minPlies, c.minPlies)
		longest.maxPlies = max(longest.maxPlies, c.maxPlies)
	}
	if unsolved > 0 && delta < infinite {
		best.unsolvedSiblings = unsolved - 1
		delta = min(delta+best.unsolvedSiblings, infinite-1)
	}

	if orNode {
		return value{pn: phi, dn: delta, minPlies: addPly(shortest.minPlies), maxPlies: addPly(shortest.maxPlies)}, best
	}
	return value{pn: delta, dn: phi, minPlies: addPly(longest.minPlies), maxPlies: addPly(longest.maxPlies)}, best
}

// addPly adds a ply to a length, unless it is of no mate.
func addPly(plies uint16) uint16 {
	if plies >= unlimited {
		return plies
	}
	return plies + 1
}
