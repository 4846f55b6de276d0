package position

import (
	"slices"

	"github.com/kishi/kishi/baduk"
)

// ladderBudget is the number of moves after which a chain is taken to escape.
const ladderBudget = 25_000

// ladder reads whether a chain can be captured by a run of ataris. The networks
// learned from these very answers, so it keeps to their conventions: a ko favours
// the prey, unless it is a double ko that the prey can never end.
type ladder struct {
	*board
	prey          cell
	owner, hunter baduk.Color
	longest       int // plies, after which the prey counts as caught
	moves         int // played so far
	stack         []cell
}

// caught reports whether the chain at prey is lost, with its owner to move.
func (l *ladder) caught(prey cell) bool {
	l.prey, l.owner, l.hunter, l.moves = prey, l.color[prey], l.color[prey].Other(), 0
	ko := l.ko
	l.ko = 0
	escaped := l.run(0)
	l.ko = ko
	return !escaped && l.moves < ladderBudget
}

// catches reports whether a stone on one of its two liberties dooms the chain at prey.
func (l *ladder) catches(at, prey cell) bool {
	if !l.try(at, l.color[prey].Other()) {
		return false
	}
	defer l.undo()
	return l.caught(prey)
}

// run reports whether the prey escapes, with its owner to move.
func (l *ladder) run(ply int) (escapes bool) {
	if ply >= l.longest {
		return false
	}
	if l.moves >= ladderBudget || l.ko != 0 || l.liberties(l.prey, 2) == 2 {
		return true
	}
	bottom, liberty := len(l.stack), l.free[0]
	first := l.pushCaptures()
	if !slices.Contains(l.stack[first:], liberty) {
		l.stack = append(l.stack, liberty)
	}
	for i, end := first, len(l.stack); i < end && !escapes; i++ {
		if l.try(l.stack[i], l.owner) {
			l.moves++
			escapes = !l.chase(ply + 1)
			l.undo()
		}
	}
	l.stack = l.stack[:bottom]
	return escapes
}

// pushCaptures puts l.chain on the stack, and then, from the index that it returns,
// the moves that capture a chain beside it.
func (l *ladder) pushCaptures() (first int) {
	bottom := len(l.stack)
	l.stack = append(l.stack, l.chain...)
	first = len(l.stack)
	for i := bottom; i < first; i++ {
		for _, next := range l.stack[i].neighbours() {
			if l.color[next] == l.hunter && l.liberties(next, 2) == 1 && !slices.Contains(l.stack[first:], l.free[0]) {
				l.stack = append(l.stack, l.free[0])
			}
		}
	}
	return first
}

// chase reports whether the prey is caught, with the hunter to move.
func (l *ladder) chase(ply int) (caught bool) {
	if ply >= l.longest {
		return true
	}
	if n := l.liberties(l.prey, 3); n != 2 {
		return n < 2
	}
	// Block the roomier side first.
	near, far := l.free[0], l.free[1]
	if l.beside(far, baduk.Empty) > l.beside(near, baduk.Empty) {
		near, far = far, near
	}
	if l.beside(near, baduk.Empty) == 0 && l.doubleKo(near, far) {
		return true
	}
	for _, at := range [...]cell{near, far} {
		if !caught && l.try(at, l.hunter) {
			l.moves++
			caught = !l.run(ply + 1)
			l.undo()
		}
	}
	return caught
}

// doubleKo reports whether both of the prey's liberties are kos, which it gains
// nothing by filling, and it has nothing to capture.
func (l *ladder) doubleKo(one, other cell) bool {
	for _, mouth := range [...]cell{one, other} {
		l.play(mouth, l.hunter)
		isKo := l.ko != 0
		l.undo()
		if !isKo {
			return false
		}
		gains := l.play(mouth, l.owner) == 0 && l.liberties(mouth, 3) == 3
		l.undo()
		if gains {
			return false
		}
	}
	l.liberties(l.prey, 3)
	bottom := len(l.stack)
	first := l.pushCaptures()
	helpless := len(l.stack) == first
	l.stack = l.stack[:bottom]
	return helpless
}

// markLadders sets a plane on the stones that a ladder can capture. If hunts is not
// zero, it sets that on the moves which start one against the opponent of hunter.
func (p *Position) markLadders(plane, hunts uint32, hunter baduk.Color) {
	var seen [cells]bool
	for _, at := range p.points {
		owner := p.color[at]
		if owner == baduk.Empty || seen[at] {
			continue
		}
		n := p.liberties(at, 3)
		for _, stone := range p.chain {
			seen[stone] = true
		}
		caught := n == 1 && p.ladder.caught(at)
		if n == 2 {
			for _, liberty := range [...]cell{p.free[0], p.free[1]} {
				if p.ladder.catches(liberty, at) {
					caught = true
					if owner != hunter {
						p.planes[liberty] |= hunts
					}
				}
			}
		}
		if caught {
			p.liberties(at, 3)
			for _, stone := range p.chain {
				p.planes[stone] |= plane
			}
		}
	}
}
