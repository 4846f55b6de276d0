package scoring

import (
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/board"
	"github.com/kishi/kishi/internal/baduk/grid"
)

const (
	// longestAttack is in moves of the attacker, of which quietMoves may be no atari.
	longestAttack = 7
	quietMoves    = 2
	// koThreats is how often the attacker may take a ko back: nobody leaves a direct ko.
	koThreats = 1
	// questionNodes bounds one question, and captureNodes all of a count's. What is not
	// read out by then is taken to be safe.
	questionNodes = 3000
	captureNodes  = 300_000
)

// captureReader finds out whether living stones that are short of liberties can be captured.
// It is not about one chain alone: an attack wins by taking any living stone that it
// meets, and so a double atari or a shortage of liberties counts.
type captureReader struct {
	*markedBoard
	attacker baduk.Color
	// sites are the chain first asked about and the attacker's moves. The fight is about
	// the chains on and beside them.
	sites []point
	// nodes have been read, of a budget for all questions and up to a limit for this one.
	nodes, budget, limit int
}

// attackLimits is what an attack has left: moves, of those the quiet ones, and ko threats.
type attackLimits struct {
	moves, quiet, threats int
	ko                    point // where the side to move may not retake
}

// attack returns a move that begins the capture of a chain, or Pass.
func (r *captureReader) attack(stone point) point {
	r.attacker = r.At(stone).Other()
	r.sites = append(r.sites[:0], stone)
	r.limit = min(r.nodes+questionNodes, r.budget)
	// The plainest attacks come first, since they cost the least to find.
	for quiet := range quietMoves + 1 {
		if p := r.searchAttack(attackLimits{moves: longestAttack, quiet: quiet, threats: koThreats}); p != baduk.Pass {
			return p
		}
	}
	return baduk.Pass
}

// moveList is a few points, without repeats.
type moveList struct {
	n      int
	points [40]point
}

func (l *moveList) all() []point { return l.points[:l.n] }

func (l *moveList) add(points ...point) {
	for _, p := range points {
		if l.n < len(l.points) && !slices.Contains(l.all(), p) {
			l.points[l.n] = p
			l.n++
		}
	}
}

// weakChains appends the chains of a colour, on or beside some points, that have at most so
// many liberties. The chains with the fewest come first.
func (b *markedBoard) weakChains(chains []chainInfo, points []point, c baduk.Color, most int) []chainInfo {
	for _, p := range points {
		near := grid.Neighbours(p)
		if b.At(p) == c {
			near = [4]point{p}
		}
		for _, n := range near {
			if b.At(n) != c {
				continue
			}
			chain := b.chainInfo(n)
			listed := func(other chainInfo) bool { return other.first == chain.first }
			if chain.libertyCount <= most && !slices.ContainsFunc(chains, listed) {
				chains = append(chains, chain)
			}
		}
	}
	slices.SortStableFunc(chains, func(a, b chainInfo) int { return a.libertyCount - b.libertyCount })
	return chains
}

// weakEnemies is weakChains, for the enemy chains that touch a chain.
func (b *markedBoard) weakEnemies(chains []chainInfo, stone point, most int) []chainInfo {
	var buffer [64]point
	return b.weakChains(chains, append(buffer[:0], b.Chain(stone)...), b.At(stone).Other(), most)
}

// searchAttack returns the attacker's winning move, or Pass.
func (r *captureReader) searchAttack(m attackLimits) point {
	r.nodes++
	if r.nodes > r.limit {
		return baduk.Pass
	}
	var buffer, otherBuffer [8]chainInfo
	prey := r.weakChains(buffer[:0], r.sites, r.attacker.Other(), 2+m.quiet)
	var moves moveList
	anyAffectsScore := false
	for _, chain := range prey {
		anyAffectsScore = anyAffectsScore || chain.affectsScore
		if chain.affectsScore || chain.libertyCount == 1 {
			moves.add(chain.liberties()...)
		}
	}

	if !anyAffectsScore {
		return baduk.Pass
	}
	for _, chain := range prey {
		if !chain.affectsScore || chain.libertyCount > 3 {
			continue
		}
		// Save the stones that do the chasing.
		for _, attacker := range r.weakEnemies(otherBuffer[:0], chain.first, 1) {
			moves.add(attacker.liberties()...)
		}
		// Make ready for a liberty that cannot be filled at once, or cast a net.
		if chain.libertyCount == 2 && m.quiet > 0 {
			for _, liberty := range chain.liberties() {
				r.addBeside(&moves, liberty)
				for _, friend := range r.weakChains(otherBuffer[:0], []point{liberty}, r.attacker, 2) {
					moves.add(friend.liberties()...)
				}
			}
		}
	}

	for _, p := range moves.all() {
		if r.attackWins(p, m) {
			return p
		}
	}
	return baduk.Pass
}

func (b *markedBoard) addBeside(moves *moveList, p point) {
	for _, n := range grid.Neighbours(p) {
		if b.At(n) == baduk.Empty {
			moves.add(n)
		}
	}
}

// attackWins reports whether an attacker's move wins.
func (r *captureReader) attackWins(p point, m attackLimits) bool {
	if p == m.ko {
		m.threats--
		if m.threats < 0 {
			return false
		}
	}
	defer r.undoTo(r.ply())
	played := r.play(p, r.attacker, trialStone)
	snapback := played.captured == 1 && played.own.libertyCount == 1 && played.own.size > 1
	if !played.legal || played.capturedLiving {
		return played.legal && !snapback
	}

	m.moves--
	if m.moves == 0 {
		return false
	}
	m.ko = played.ko
	r.sites = append(r.sites, p)
	wins := !r.searchDefence(m)
	r.sites = r.sites[:len(r.sites)-1]
	return wins
}

// searchDefence reports whether the defender, who is to move, can keep every living stone.
func (r *captureReader) searchDefence(m attackLimits) bool {
	var buffer [8]chainInfo
	defender := r.attacker.Other()
	prey := r.weakChains(buffer[:0], r.sites, defender, 1+m.quiet)
	prey = slices.DeleteFunc(prey, func(c chainInfo) bool { return !c.affectsScore })
	if len(prey) == 0 {
		return true
	}

	var moves moveList
	atari := prey[0].libertyCount == 1
	if atari {
		prey = prey[:1]
	} else {
		m.quiet -= prey[0].libertyCount - 1
	}

	r.addDefences(&moves, prey)
	for _, chain := range r.weakChains(buffer[:0], r.sites[len(r.sites)-1:], r.attacker, 2) {
		moves.add(chain.liberties()...)
	}
	if !atari {
		for _, chain := range r.weakChains(buffer[:0], r.sites[1:], r.attacker, board.MaxLiberties-1) {
			moves.add(chain.liberties()...)
			for _, liberty := range chain.liberties() {
				r.addBeside(&moves, liberty)
			}
		}
	}

	ko := m.ko
	for _, p := range moves.all() {
		before := r.ply()
		if played := r.play(p, defender, trialStone); played.legal {
			m.ko = played.ko
			safe := p != ko && r.searchAttack(m) == baduk.Pass
			r.undoTo(before)
			if safe {
				return true
			}
		}
	}
	m.ko = baduk.Pass
	return r.searchAttack(m) == baduk.Pass // in a seki, or before a snapback
}

// addDefences lists the moves that may save some chains, the likeliest first.
func (b *markedBoard) addDefences(moves *moveList, prey []chainInfo) {
	var buffer [8]chainInfo
	for _, chain := range prey {
		attackers := b.weakEnemies(buffer[:0], chain.first, chain.libertyCount)
		for _, attacker := range attackers {
			if attacker.libertyCount == 1 {
				moves.add(attacker.liberties()...)
			}
		}
		moves.add(chain.liberties()...)
		for _, attacker := range attackers {
			moves.add(attacker.liberties()...)
		}
	}

	for _, chain := range prey {
		if chain.libertyCount == 1 {
			continue
		}
		for _, liberty := range chain.liberties() {
			b.addBeside(moves, liberty)
			// A friend that the chain would connect to may be short of liberties itself.
			for _, friend := range b.weakChains(buffer[:0], []point{liberty}, b.At(chain.first), 2) {
				moves.add(friend.liberties()...)
			}
		}
	}
}
