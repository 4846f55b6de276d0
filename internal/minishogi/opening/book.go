// Package opening is the minishogi opening book, which the engine's own search makes.
//
// A book keeps the best few moves of each position with their searched scores. A move
// into the book takes the value found there instead, by negamax, so deep lines correct
// shallow ones. Start at [Book.Move]; grow.go adds positions, job.go does that as a resumable job,
// and file.go stores them.
package opening

import "github.com/kishi/kishi/minishogi"

// Book is a set of searched positions.
type Book struct {
	// Nodes and Network say how each position was searched.
	Nodes   uint64
	Network string

	entries []*entry // in the order in which they were added
	byKey   map[uint64]*entry
}

type entry struct {
	position minishogi.Position
	moves    []bookMove // at least one
}

type bookMove struct {
	move minishogi.Move
	// Both are for the mover: as searched, and as backed up through the book.
	score, value int
}

// New returns an empty book.
func New(nodes uint64, network string) *Book {
	return &Book{Nodes: nodes, Network: network, byKey: map[uint64]*entry{}}
}

// Len returns the number of positions.
func (b *Book) Len() int { return len(b.entries) }

func (b *Book) add(e *entry) {
	b.entries = append(b.entries, e)
	b.byKey[e.position.Key()] = e
}

func (e *entry) after(c bookMove) minishogi.Position {
	p := e.position
	p.MakeLegal(c.move)
	return p
}

func (e *entry) best() bookMove {
	best := e.moves[0]
	for _, c := range e.moves {
		if c.value > best.value {
			best = c
		}
	}
	return best
}

// backUp sets the values, by negamax. A move that closes a cycle keeps its searched score.
func (b *Book) backUp() {
	finished := map[*entry]bool{} // false while on the path
	var visit func(e *entry)
	visit = func(e *entry) {
		if _, seen := finished[e]; seen {
			return
		}
		finished[e] = false
		for i, c := range e.moves {
			e.moves[i].value = c.score
			p := e.after(c)
			if next := b.byKey[p.Key()]; next != nil {
				visit(next)
				if finished[next] {
					e.moves[i].value = -next.best().value
				}
			}
		}
		finished[e] = true
	}
	for _, e := range b.entries {
		visit(e)
	}
}

// Move returns the book's move for a game, with its value for the mover, or NoMove.
// A position that has stood before, or would, is left to the search, which knows
// who loses a repetition.
func (b *Book) Move(g *minishogi.Game) (minishogi.Move, int) {
	e := b.byKey[g.Position().Key()]
	count, _, _ := g.Occurrences()
	if e == nil || count > 1 || !g.Position().IsLegal(e.best().move) {
		return minishogi.NoMove, 0
	}
	best := e.best()
	g = g.Clone()
	g.MakeLegal(best.move)
	if count, _, _ := g.Occurrences(); count > 1 {
		return minishogi.NoMove, 0
	}
	return best.move, best.value
}
