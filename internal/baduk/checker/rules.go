package checker

import (
	"slices"

	"github.com/kishi/kishi/baduk"
)

// pointSet is indexed by baduk.Point.
type pointSet [(baduk.MaxSize + 2) * (baduk.MaxSize + 2)]bool

func setOf(points []baduk.Point) (s pointSet) {
	for _, p := range points {
		s[p] = true
	}
	return s
}

// position is the whole board, with the points that are not known left empty.
type position struct {
	board         baduk.Board
	known, target pointSet
	toMove        baduk.Color
	ko            baduk.Point
	threats       int
	waited        bool
}

// rules is Go under the assumptions of a claim.
type rules struct {
	*Claim
	defender, winner      baduk.Color
	safe                  [3][]baduk.Point // by colour
	isSafe                [3]pointSet
	closed, exits, points pointSet
	neighbours            [len(pointSet{})][]baduk.Point // but for those that are closed
}

func (r *rules) findNeighbours(board *baduk.Board) {
	for p := range board.Points() {
		x, y := p.XY()
		for _, q := range [][2]int{{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}} {
			if min(q[0], q[1]) < 0 || max(q[0], q[1]) >= baduk.MaxSize {
				continue
			}
			if n := baduk.Pt(q[0], q[1]); board.Contains(n) && !r.closed[n] {
				r.neighbours[p] = append(r.neighbours[p], n)
			}
		}
	}
}

// breathes reports whether a chain is safe or has a known liberty, so that nothing unknown can have captured it.
func (r *rules) breathes(p *position, chain []baduk.Point) bool {
	isLiberty := func(n baduk.Point) bool { return p.known[n] && p.board.At(n) == baduk.Empty }
	return slices.ContainsFunc(chain, func(stone baduk.Point) bool {
		return r.isSafe[p.board.At(stone)][stone] || slices.ContainsFunc(r.neighbours[stone], isLiberty)
	})
}

// smothered returns the stones of a colour that have no liberty even if every unknown point is one.
// The rule is package baduk's, on a board where safe stones give their chains a liberty and closed points give none.
func (r *rules) smothered(p *position, color baduk.Color) []baduk.Point {
	board := p.board
	for _, point := range r.Closed {
		_ = board.Set(point, color.Other()) // every point of a claim is on the board
	}
	for _, point := range r.safe[color] {
		if board.At(point) == color {
			_ = board.Set(point, baduk.Empty)
		}
	}
	return board.RemoveSmothered(color)
}

// legality is whether a move is allowed, over all that the unknown points may hold.
type legality int

const (
	illegal legality = iota
	maybeLegal
	legal
)

// pass returns the position after a pass, or a move on any point that is not known.
func (r *rules) pass(p *position) position {
	next := *p
	next.toMove = p.toMove.Other()
	next.ko = baduk.Pass
	next.waited = p.toMove != r.defender && r.KoMaster == r.defender && p.threats > 0
	if p.waited {
		next.threats = 0
	}
	return next
}

// play returns the position after a move on a point that is known to be empty. It takes off the stones that are
// sure to be captured. Others that may be are left, but they do not breathe, so no lemma can rest on them.
func (r *rules) play(p *position, move baduk.Point) (position, legality) {
	us := p.toMove
	next := *p
	next.toMove = us.Other()
	next.ko = baduk.Pass
	next.waited = false
	if move == p.ko {
		if us != r.KoMaster || p.threats == 0 {
			return next, illegal
		}
		if p.threats != Endless {
			next.threats--
		}
	}
	mayExtend := func(n baduk.Point) bool { return r.points[n] && (!p.known[n] || p.board.At(n) == us) }
	if us == r.defender && r.exits[move] && !slices.ContainsFunc(r.neighbours[move], mayExtend) {
		return next, illegal
	}

	_ = next.board.Set(move, us)
	inDanger := func(n baduk.Point) bool {
		return next.board.At(n) == us.Other() && !r.breathes(&next, next.board.Chain(n))
	}
	var captured []baduk.Point
	if slices.ContainsFunc(r.neighbours[move], inDanger) {
		captured = r.smothered(&next, us.Other())
	}
	for _, stone := range captured {
		_ = next.board.Set(stone, baduk.Empty)
		next.target[stone] = false
	}
	mayCaptureMore := slices.ContainsFunc(r.neighbours[move], func(n baduk.Point) bool {
		return !next.known[n] || inDanger(n)
	})

	// A ko that is in doubt binds the winner, and not the loser.
	rulesOutKo := func(n baduk.Point) bool { return p.known[n] && p.board.At(n) != us.Other() }
	mayBeKo := len(captured) == 1 && !r.isSafe[us][move] && !slices.ContainsFunc(r.neighbours[move], rulesOutKo)
	if mayBeKo && (us != r.winner || !mayCaptureMore) {
		next.ko = captured[0]
	}

	switch {
	case r.breathes(&next, next.board.Chain(move)):
		return next, legal
	case !mayCaptureMore && slices.Contains(r.smothered(&next, us), move):
		return next, illegal
	}
	return next, maybeLegal
}
