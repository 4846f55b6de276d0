package mate

import (
	"math"

	"github.com/kishi/kishi/minishogi"
)

const (
	// maxPly is the deepest that one search goes, and the longest mate that can be
	// proved the shortest.
	maxPly = 400
	// never is the length of a mate that does not exist, or is not known.
	never = math.MaxUint16
	// unlimited is the limit of a search for a mate of any length.
	unlimited = never - 1
	// infinite is the effort of proving what is false.
	infinite = math.MaxUint32 / 4

	pollNodes = 1024
)

// value is what is known of a position.
type value struct {
	// proof and disproof estimate the effort of showing that there is a mate within
	// the limit, and that there is none. One of them is 0 once that is settled.
	proof, disproof uint32
	// The shortest mate takes from least to most plies. These hold under any limit
	// and by any path.
	least, most uint16
}

func (v value) settled() bool { return v.proof == 0 || v.disproof == 0 }

// under settles the value for a limit, if its bounds allow.
func (v value) under(limit uint16) value {
	switch {
	case v.most <= limit:
		v.proof, v.disproof = 0, infinite
	case v.least > limit:
		v.proof, v.disproof = infinite, 0
	}
	return v
}

// efforts returns the effort of a win, and of a loss, for one side.
func (v value) efforts(attacking bool) (win, loss uint32) {
	if attacking {
		return v.proof, v.disproof
	}
	return v.disproof, v.proof
}

type child struct {
	value
	move minishogi.Move
}

// within reports whether there is proved to be a mate in at most so many plies.
func (s *Solver) within(p minishogi.Position, plies uint16) bool {
	return s.settle(p, min(plies, maxPly)).most <= plies
}

// settle searches a position until it is settled under a limit, or the budget ends.
func (s *Solver) settle(p minishogi.Position, limit uint16) value {
	s.path[0] = p
	v := s.estimate(&s.path[0], limit)
	if !v.settled() {
		v = s.search(0, limit, v, infinite, infinite)
	}
	return v
}

// estimate returns a position's value without a search.
func (s *Solver) estimate(p *minishogi.Position, limit uint16) value {
	if s.barred != nil && s.barred[p.Key()] {
		return value{infinite, 0, never, never}
	}
	v := value{1, 1, 1, never}
	e := s.table.find(p.Key())
	if e != nil {
		if e.scope == s.scope(limit) {
			return e.under(limit)
		}
		v.least, v.most = e.least, e.most
		v = v.under(limit)
		if v.settled() {
			return v
		}
	}
	if p.ToMove() != s.attacker {
		// A check that leaves few replies is the likeliest to mate.
		v.proof, v.least = uint32(len(p.LegalMoves(s.replies[:0]))), max(v.least, 2)
		if v.proof == 0 {
			v.least, v.most = 0, 0
		}
	}
	return v.under(limit)
}

// scope names what an entry's proof and disproof hold for: a limit or, with none,
// the round of [Solver.decide].
func (s *Solver) scope(limit uint16) uint16 {
	if limit == unlimited {
		return firstRound + s.round
	}
	return limit
}

// search works below the position at a ply, whose value so far is given, until it is
// settled or the mover's effort of a win or a loss reaches its threshold.
func (s *Solver) search(ply int, limit uint16, known value, winBelow, lossBelow uint32) value {
	p, began, base := &s.path[ply], s.nodes, len(s.children)
	attacking := p.ToMove() == s.attacker
	below := limit
	if limit != unlimited {
		below--
	}
	s.onPath[bucketOf(p)]++
	children := s.expand(ply, below)

	var v value
	for {
		// Step 1. The mover needs one move to win, and loses only if all do.
		var next choice
		v, next = combine(children, attacking)
		v.least, v.most = max(v.least, known.least), min(v.most, known.most)
		v = v.under(limit)
		win, loss := v.efforts(attacking)
		if v.settled() || win >= winBelow || loss >= lossBelow || s.stopped {
			break
		}

		// Step 2. Follow the most promising move until another is clearly better.
		// Switching at once would go back and forth, and do little else.
		s.path[ply+1] = *p
		s.path[ply+1].MakeLegal(next.move)
		next.value = s.search(ply+1, below, next.value, lossBelow-next.others, min(winBelow, next.second+next.second/4+1))
	}

	s.onPath[bucketOf(p)]--
	s.children = s.children[:base]
	s.table.store(p.Key(), v, s.scope(limit), s.nodes-began)
	return v
}

// expand lists the moves at a ply with their values.
func (s *Solver) expand(ply int, limit uint16) []child {
	p, next, base := &s.path[ply], &s.path[ply+1], len(s.children)
	for _, m := range s.movesOf(p, s.moves[:0]) {
		*next = *p
		next.MakeLegal(m)
		v := s.estimate(next, limit)
		// Checking for ever loses, so going round is taken for an escape, and so is going
		// too deep. Under a limit nothing is assumed, as each turn uses up some of it.
		if limit == unlimited && !v.settled() && (ply+1 == maxPly || s.repeats(ply+1)) {
			v.proof, v.disproof = infinite, 0
		}
		s.children = append(s.children, child{v, m})
	}
	s.nodes += uint64(len(s.children)-base) + 1
	if s.nodes >= s.nextPoll {
		s.poll()
	}
	return s.children[base:]
}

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

func bucketOf(p *minishogi.Position) uint64 { return p.Key() >> 1 % uint64(len(Solver{}.onPath)) }

// repeats reports whether the position at a ply stands higher on the path.
func (s *Solver) repeats(ply int) bool {
	if p := &s.path[ply]; s.onPath[bucketOf(p)] > 0 {
		for i := ply - 4; i >= 0; i -= 2 {
			if s.path[i].Key() == p.Key() {
				return true
			}
		}
	}
	return false
}

// choice is the child with the least effort of a win for the mover.
type choice struct {
	*child
	second uint32 // the next least effort
	others uint32 // how many other children are not yet lost
}

// combine returns a node's value from its children's, and the one to follow.
//
// The effort of a loss is that of the hardest move plus one for each other. Their sum
// would count a position once for every path to it, and there are many.
func combine(children []child, attacking bool) (value, choice) {
	var win, loss, open uint32 = infinite, 0, 0
	best := choice{second: infinite}
	soonest, latest := value{least: never, most: never}, value{}
	for i := range children {
		c := &children[i]
		childWin, childLoss := c.efforts(attacking)
		if childWin < win {
			best.child, best.second, win = c, win, childWin
		} else {
			best.second = min(best.second, childWin)
		}
		if childLoss > 0 {
			loss, open = max(loss, childLoss), open+1
		}
		soonest.least, soonest.most = min(soonest.least, c.least), min(soonest.most, c.most)
		latest.least, latest.most = max(latest.least, c.least), max(latest.most, c.most)
	}
	if open > 0 && loss < infinite {
		best.others = open - 1
		loss = min(loss+best.others, infinite-1)
	}
	if attacking {
		return value{win, loss, later(soonest.least), later(soonest.most)}, best
	}
	return value{loss, win, later(latest.least), later(latest.most)}, best
}

// later adds a ply to a length.
func later(plies uint16) uint16 {
	if plies >= unlimited {
		return plies
	}
	return plies + 1
}
