package board

import (
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
)

// ladderNodes is the number of moves after which a chain is taken to escape.
const ladderNodes = 25_000

// LadderReader reads whether a chain, the prey, can be captured by a run of ataris. It
// leaves the board as it found it. The zero value is ready.
//
// KataGo's networks learned from these very answers, so it keeps to their conventions: a ko
// favours the prey, unless it is a double ko that the prey can never end.
type LadderReader struct {
	board              *Board
	prey               baduk.Point
	defender, attacker baduk.Color
	maxPly             int // after which the prey counts as captured
	nodes              int
	stack              []baduk.Point // the move lists of the plies in progress
}

// Captured reports whether a chain in atari is lost, with its owner to move.
func (l *LadderReader) Captured(b *Board, prey baduk.Point) bool {
	l.board = b
	l.prey = prey
	l.defender = b.At(prey)
	l.attacker = l.defender.Other()
	l.maxPly = len(b.points) * 3 / 2
	l.nodes = 0

	ko := b.Ko
	b.Ko = baduk.Pass
	escapes := l.defend(0)
	b.Ko = ko
	return !escapes && l.nodes < ladderNodes
}

// Works reports whether an atari on one of a chain's two liberties captures it in a ladder.
func (l *LadderReader) Works(b *Board, atari, prey baduk.Point) bool {
	if !b.Try(atari, b.At(prey).Other()) {
		return false
	}
	defer b.Undo()
	return l.Captured(b, prey)
}

// defend reports whether the prey escapes, with its owner to move.
func (l *LadderReader) defend(ply int) (escapes bool) {
	b := l.board
	if ply >= l.maxPly {
		return false
	}
	if l.nodes >= ladderNodes || b.Ko != baduk.Pass || b.Liberties(l.prey, 2) == 2 {
		return true
	}

	// The defender may capture a neighbour, or extend.
	bottom := len(l.stack)
	liberty := b.liberties[0]
	first := l.pushCaptures()
	if !slices.Contains(l.stack[first:], liberty) {
		l.stack = append(l.stack, liberty)
	}

	end := len(l.stack)
	for i := first; i < end && !escapes; i++ {
		if b.Try(l.stack[i], l.defender) {
			l.nodes++
			escapes = !l.attack(ply + 1)
			b.Undo()
		}
	}
	l.stack = l.stack[:bottom]
	return escapes
}

// pushCaptures pushes the chain whose liberties were last counted and then, from the index
// that it returns, the moves that capture a chain beside it.
func (l *LadderReader) pushCaptures() (first int) {
	b := l.board
	bottom := len(l.stack)
	l.stack = append(l.stack, b.flooded...)
	first = len(l.stack)
	for i := bottom; i < first; i++ {
		for _, n := range grid.Neighbours(l.stack[i]) {
			inAtari := b.At(n) == l.attacker && b.Liberties(n, 2) == 1
			if inAtari && !slices.Contains(l.stack[first:], b.liberties[0]) {
				l.stack = append(l.stack, b.liberties[0])
			}
		}
	}
	return first
}

// attack reports whether the prey is captured, with the attacker to move.
func (l *LadderReader) attack(ply int) (captured bool) {
	b := l.board
	if ply >= l.maxPly {
		return true
	}
	if liberties := b.Liberties(l.prey, 3); liberties != 2 {
		return liberties < 2
	}

	// Block the side with more room first.
	first, second := b.liberties[0], b.liberties[1]
	if b.CountNeighbours(second, baduk.Empty) > b.CountNeighbours(first, baduk.Empty) {
		first, second = second, first
	}
	if b.CountNeighbours(first, baduk.Empty) == 0 && l.isDoubleKo(first, second) {
		return true
	}

	for _, atari := range [...]baduk.Point{first, second} {
		if !captured && b.Try(atari, l.attacker) {
			l.nodes++
			captured = !l.defend(ply + 1)
			b.Undo()
		}
	}
	return captured
}

// isDoubleKo reports whether both of the prey's liberties are kos, which it gains
// nothing by filling, and it has nothing to capture.
func (l *LadderReader) isDoubleKo(one, other baduk.Point) bool {
	b := l.board
	for _, liberty := range [...]baduk.Point{one, other} {
		b.Play(liberty, l.attacker)
		isKo := b.Ko != baduk.Pass
		b.Undo()
		if !isKo {
			return false
		}

		gains := b.Play(liberty, l.defender) == 0 && b.Liberties(liberty, 3) == 3
		b.Undo()
		if gains {
			return false
		}
	}

	b.Liberties(l.prey, 3)
	bottom := len(l.stack)
	first := l.pushCaptures()
	canCapture := len(l.stack) > first
	l.stack = l.stack[:bottom]
	return !canCapture
}
