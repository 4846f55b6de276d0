package scoring

import (
	"slices"

	"github.com/kishi/kishi/baduk"
)

const (
	// longestAttack is in moves of the attacker, of which quietMoves may be no atari.
	longestAttack = 7
	quietMoves    = 2
	// koThreats is how often the attacker may take a ko back: nobody leaves a direct ko.
	koThreats = 1
	// questionNodes bounds one question, and readerNodes all of a count's. What is not
	// read out by then is taken to be safe.
	questionNodes = 3000
	readerNodes   = 300_000
)

// reader finds out whether living stones that are short of liberties can be captured.
// It is not about one chain alone: an attack wins by taking any living stone that it
// meets, and so a double atari or a shortage of liberties counts.
type reader struct {
	*board
	attacker baduk.Color
	// sites are the chain first asked about and the attacker's moves. The fight is about
	// the chains on and beside them.
	sites []point
	// nodes have been read, of a budget for all questions and up to a limit for this one.
	nodes, budget, limit int
}

// means is what an attack has left.
type means struct {
	moves, quiet, threats int
	ko                    point // where the side to move may not retake
}

// attack returns a move that begins the capture of a chain, or Pass.
func (r *reader) attack(stone point) point {
	r.attacker, r.sites = r.at(stone).Other(), append(r.sites[:0], stone)
	r.limit = min(r.nodes+questionNodes, r.budget)
	// The plainest attacks come first, since they cost the least to find.
	for quiet := range quietMoves + 1 {
		if p := r.strike(means{moves: longestAttack, quiet: quiet, threats: koThreats}); p != baduk.Pass {
			return p
		}
	}
	return baduk.Pass
}

// list is a few points, without repeats.
type list struct {
	n      int
	points [40]point
}

func (l *list) all() []point { return l.points[:l.n] }

func (l *list) add(points ...point) {
	for _, p := range points {
		if l.n < len(l.points) && !slices.Contains(l.all(), p) {
			l.points[l.n] = p
			l.n++
		}
	}
}

// around appends the chains of a colour, on or beside some points, that have at most so
// many liberties. The chains with the fewest come first.
func (b *board) around(chains []breath, points []point, c baduk.Color, most int) []breath {
	for _, p := range points {
		near := neighbours(p)
		if b.at(p) == c {
			near = [4]point{p}
		}
		for _, n := range near {
			if b.at(n) != c {
				continue
			}
			chain := b.breath(n)
			if chain.count <= most && !slices.ContainsFunc(chains, func(o breath) bool { return o.first == chain.first }) {
				chains = append(chains, chain)
			}
		}
	}
	slices.SortStableFunc(chains, func(a, b breath) int { return a.count - b.count })
	return chains
}

// enemies is around, for the enemy chains that touch a chain.
func (b *board) enemies(chains []breath, stone point, most int) []breath {
	var room [64]point
	return b.around(chains, append(room[:0], b.chain(stone)...), b.at(stone).Other(), most)
}

// strike returns the attacker's winning move, or Pass.
func (r *reader) strike(m means) point {
	r.nodes++
	if r.nodes > r.limit {
		return baduk.Pass
	}
	var room, otherRoom [8]breath
	prey := r.around(room[:0], r.sites, r.attacker.Other(), 2+m.quiet)
	var moves list
	hunting := false
	for _, chain := range prey {
		hunting = hunting || chain.matters()
		if chain.matters() || chain.count == 1 {
			moves.add(chain.points()...)
		}
	}
	if !hunting {
		return baduk.Pass
	}
	for _, chain := range prey {
		if !chain.matters() || chain.count > 3 {
			continue
		}
		// Save the stones that do the chasing.
		for _, hunter := range r.enemies(otherRoom[:0], chain.first, 1) {
			moves.add(hunter.points()...)
		}
		// Make ready for a liberty that cannot be filled at once, or cast a net.
		if chain.count == 2 && m.quiet > 0 {
			for _, liberty := range chain.points() {
				r.addBeside(&moves, liberty)
				for _, friend := range r.around(otherRoom[:0], []point{liberty}, r.attacker, 2) {
					moves.add(friend.points()...)
				}
			}
		}
	}
	for _, p := range moves.all() {
		if r.works(p, m) {
			return p
		}
	}
	return baduk.Pass
}

func (b *board) addBeside(moves *list, p point) {
	for _, n := range neighbours(p) {
		if b.at(n) == baduk.Empty {
			moves.add(n)
		}
	}
}

// works reports whether an attacker's move wins.
func (r *reader) works(p point, m means) bool {
	if p == m.ko {
		m.threats--
		if m.threats < 0 {
			return false
		}
	}
	defer r.restore(r.now())
	o := r.play(p, cell{color: r.attacker})
	snapback := o.taken == 1 && o.own.count == 1 && o.own.size > 1
	if !o.legal || o.tookLiving {
		return o.legal && !snapback
	}
	m.moves--
	if m.moves == 0 {
		return false
	}
	m.ko, r.sites = o.ko, append(r.sites, p)
	wins := !r.parries(m)
	r.sites = r.sites[:len(r.sites)-1]
	return wins
}

// parries reports whether the defender, who is to move, can keep every living stone.
func (r *reader) parries(m means) bool {
	var room [8]breath
	defender := r.attacker.Other()
	prey := slices.DeleteFunc(r.around(room[:0], r.sites, defender, 1+m.quiet), func(c breath) bool { return !c.matters() })
	if len(prey) == 0 {
		return true
	}
	var moves list
	atari := prey[0].count == 1
	if atari {
		prey = prey[:1]
	} else {
		m.quiet -= prey[0].count - 1
	}
	r.addDefences(&moves, prey)
	for _, chain := range r.around(room[:0], r.sites[len(r.sites)-1:], r.attacker, 2) {
		moves.add(chain.points()...)
	}
	if !atari {
		for _, chain := range r.around(room[:0], r.sites[1:], r.attacker, plenty-1) {
			moves.add(chain.points()...)
			for _, liberty := range chain.points() {
				r.addBeside(&moves, liberty)
			}
		}
	}
	ko := m.ko
	for _, p := range moves.all() {
		before := r.now()
		if o := r.play(p, cell{color: defender}); o.legal {
			m.ko = o.ko
			safe := p != ko && r.strike(m) == baduk.Pass
			r.restore(before)
			if safe {
				return true
			}
		}
	}
	m.ko = baduk.Pass
	return r.strike(m) == baduk.Pass // in a seki, or before a snapback
}

// addDefences lists the moves that may save some chains, the likeliest first.
func (b *board) addDefences(moves *list, prey []breath) {
	var room [8]breath
	for _, chain := range prey {
		hunters := b.enemies(room[:0], chain.first, chain.count)
		for _, hunter := range hunters {
			if hunter.count == 1 {
				moves.add(hunter.points()...)
			}
		}
		moves.add(chain.points()...)
		for _, hunter := range hunters {
			moves.add(hunter.points()...)
		}
	}
	for _, chain := range prey {
		if chain.count == 1 {
			continue
		}
		for _, liberty := range chain.points() {
			b.addBeside(moves, liberty)
			// A friend that the chain would connect to may be short of liberties itself.
			for _, friend := range b.around(room[:0], []point{liberty}, b.at(chain.first), 2) {
				moves.add(friend.points()...)
			}
		}
	}
}
