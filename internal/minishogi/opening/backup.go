package opening

import (
	"math"

	"github.com/kishi/kishi/internal/compute/alphabeta"
	"github.com/kishi/kishi/minishogi"
)

// noValue is below every score.
const noValue = math.MinInt16

// backUp sets the values by negamax, on a graph that has cycles. Sente loses a repetition, so they are
// the least fixed point for sente: every position begins as lost for it, and rises to what it can force
// by leaving the book.
func (b *Book) backUp() {
	for _, e := range b.entries {
		e.best = nil
		e.value = int(alphabeta.RepetitionWin)
		if e.position.ToMove() == minishogi.Sente {
			e.value = -e.value
		}
		for i := range e.moves {
			e.moves[i].next = b.byKey[e.moves[i].key]
		}
	}

	order := b.postorder()
	for changed := true; changed; {
		changed = false
		for _, e := range order {
			changed = e.update() || changed
		}
	}
}

// postorder lists each entry after those that it leads to, so that only a cycle needs another sweep.
func (b *Book) postorder() []*entry {
	order := make([]*entry, 0, b.Len())
	seen := make([]bool, b.Len())
	var visit func(e *entry)
	visit = func(e *entry) {
		if e == nil || seen[e.index] {
			return
		}
		seen[e.index] = true
		for _, m := range e.moves {
			visit(m.next)
		}
		order = append(order, e)
	}
	for _, e := range b.entries {
		visit(e)
	}
	return order
}

// update takes an entry's value from its moves, and reports whether that changed it.
func (e *entry) update() bool {
	var best *bookMove
	value := noValue
	for i := range e.moves {
		if v := e.valueOf(&e.moves[i]); v > value {
			best, value = &e.moves[i], v
		}
	}
	if e.unlisted > value {
		best, value = nil, e.unlisted
	}

	// Sente's values may only rise, or the sweeps might not end. A mate is worth no more than a repetition.
	value = min(max(value, -int(alphabeta.RepetitionWin)), int(alphabeta.RepetitionWin))

	// Sente keeps the move that first reached a value. An equal one found later may only go round a cycle.
	changed := value != e.value
	if changed || e.position.ToMove() == minishogi.Gote {
		e.best, e.value = best, value
	}
	return changed
}

// valueOf returns the backed-up value of one of an entry's moves, for the mover.
func (e *entry) valueOf(m *bookMove) int {
	switch {
	case m.next == nil:
		return m.score
	case m.check && e.position.ToMove() == minishogi.Gote:
		// Gote loses a repetition in which it always checks, so a cycle must not add to a check's score.
		return min(-m.next.value, m.score)
	}
	return -m.next.value
}
