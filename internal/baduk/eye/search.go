package eye

import "errors"

// maxPositions bounds a search to about 100 MB. No space in the table needs as many.
const maxPositions = 1 << 19

// ErrTooLarge is the answer of a search that met too many positions to finish.
var ErrTooLarge = errors.New("the space has too many positions to solve")

// search solves positions of one game exactly. Play can go round in circles, so
// it builds their graph for a retrograde analysis, a ply further each round
// and only below positions that are still open. What is open when nothing is left
// to add is where neither side can force its goal: a seki.
type search struct {
	rules
	index map[position]int32
	nodes []node
	links []link
	round int32
	queue []int32 // decided, and their parents not yet told
}

type node struct {
	position
	outcome Outcome // Dead, Seki, Alive or Unknown
	// plies falls with each move of a proof, so the winner gets somewhere by following it.
	plies       uint16
	unrefuted   int8  // moves not yet known to lose
	first, last int32 // the links to its children; last is 0 until they are made
	parents     int32 // the first of the links to it, or 0
	round       int32 // in which it was last visited
}

type link struct {
	parent, child int32
	next          int32 // with the same child, or 0
}

func newSearch(s Space, koMaster Role) *search {
	return &search{rules: newRules(s, koMaster), index: map[position]int32{}, links: make([]link, 1)}
}

// goal returns the outcome that a side plays for.
func (r Role) goal() Outcome { return [...]Outcome{Alive, Dead}[r] }

// solve returns a position's node, with its outcome known.
func (s *search) solve(p position) (node, error) { return s.solveWithin(p, maxPositions) }

// solveWithin gives up once the graph has more than some number of positions.
func (s *search) solveWithin(p position, limit int) (node, error) {
	root := s.find(p)
	var open []int32
	for s.nodes[root].outcome == Unknown {
		// Step 1. Gather the open positions that the root still depends on.
		s.round++
		open = append(open[:0], root)
		s.nodes[root].round = s.round
		for i := 0; i < len(open); i++ {
			n := &s.nodes[open[i]]
			for _, l := range s.links[n.first:n.last] {
				if child := &s.nodes[l.child]; child.outcome == Unknown && child.round != s.round {
					child.round = s.round
					open = append(open, l.child)
				}
			}
		}

		// Step 2. Give moves to those that have none.
		grown := false
		for _, i := range open {
			if s.nodes[i].last == 0 && s.nodes[root].outcome == Unknown {
				if len(s.nodes) > limit {
					return node{}, ErrTooLarge
				}
				s.expand(i)
				grown = true
			}
		}

		// Step 3. With nothing new, both sides can stay among them for ever.
		if !grown {
			for _, i := range open {
				s.nodes[i].outcome = Seki
			}
		}
	}
	return s.nodes[root], nil
}

func (s *search) find(p position) int32 {
	i, ok := s.index[p]
	if !ok {
		n := node{position: p}
		if p.captured {
			n.outcome = Dead
		} else if s.twoEyes(&p) {
			n.outcome = Alive
		}
		i = int32(len(s.nodes))
		s.index[p] = i
		s.nodes = append(s.nodes, n)
	}
	return i
}

// expand adds a node's children, and passes on what follows from them.
func (s *search) expand(parent int32) {
	p := s.nodes[parent].position
	first := int32(len(s.links))
	for m := range s.candidates(&p).All() {
		if next, ok := s.play(p, Move(m)); ok {
			child := s.find(next)
			s.links = append(s.links, link{parent, child, s.nodes[child].parents})
			s.nodes[child].parents = int32(len(s.links) - 1)
		}
	}
	n := &s.nodes[parent]
	n.first = first
	n.last = int32(len(s.links))
	n.unrefuted = int8(n.last - n.first)

	s.queue = s.queue[:0]
	for _, l := range s.links[first:] {
		s.propagate(l)
	}
	for i := 0; i < len(s.queue); i++ {
		for l := s.nodes[s.queue[i]].parents; l != 0; l = s.links[l].next {
			s.propagate(s.links[l])
		}
	}
}

// propagate lets a parent know how one of its moves ends.
func (s *search) propagate(l link) {
	parent := &s.nodes[l.parent]
	child := &s.nodes[l.child]
	if parent.outcome != Unknown || child.outcome == Unknown || child.outcome == Seki {
		return
	}
	if child.outcome == parent.toMove.goal() {
		parent.plies = child.plies + 1
	} else {
		parent.plies = max(parent.plies, child.plies+1)
		parent.unrefuted--
		if parent.unrefuted > 0 {
			return
		}
	}
	parent.outcome = child.outcome
	s.queue = append(s.queue, l.parent)
}
