// Package opening is the minishogi opening book, which the engine's own search makes.
//
// A book keeps the best few moves of each position with their searched scores. A move
// into the book takes the value found there instead, so deep lines correct shallow ones.
// Start at [Book.Move]; backup.go finds those values, grow.go adds positions, job.go does that as a
// resumable job, and file.go stores them.
package opening

import (
	"cmp"
	"slices"

	"github.com/kishi/kishi/minishogi"
)

// maxLineLength bounds a line, which gote may send round a cycle.
const maxLineLength = 40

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
	index    int        // in the book's entries
	moves    []bookMove // at least one
	// unlisted is the most that the other legal moves score, or noValue if they were not searched.
	unlisted int
	// value is backed up, and for the mover. best is the move that has it, or nil if that is an unlisted one.
	value int
	best  *bookMove
}

type bookMove struct {
	move  minishogi.Move
	reply minishogi.Move // the one that the search expected, or NoMove
	score int            // as searched, for the mover

	// These say where the move leads. next is nil if that is out of the book.
	key   uint64
	check bool
	next  *entry
}

// New returns an empty book.
func New(nodes uint64, network string) *Book {
	return &Book{Nodes: nodes, Network: network, byKey: map[uint64]*entry{}}
}

// Len returns the number of positions.
func (b *Book) Len() int { return len(b.entries) }

// add lists some more moves for a position. The values are then out of date until backUp.
func (b *Book) add(p minishogi.Position, moves []bookMove) {
	e := b.byKey[p.Key()]
	if e == nil {
		e = &entry{position: p, index: len(b.entries)}
		b.entries = append(b.entries, e)
		b.byKey[p.Key()] = e
	}
	for _, m := range moves {
		next := e.after(m.move)
		m.key = next.Key()
		m.check = next.InCheck()
		e.moves = append(e.moves, m)
	}

	// A search lists the best movesPerSearch. Fewer than that are all there are, or are an author's choice.
	e.unlisted = noValue
	if len(e.moves) >= movesPerSearch && len(e.moves) < len(p.LegalMoves(nil)) {
		e.unlisted = slices.MinFunc(e.moves, func(a, b bookMove) int { return cmp.Compare(a.score, b.score) }).score
	}
}

func (e *entry) after(m minishogi.Move) minishogi.Position {
	p := e.position
	p.MakeLegal(m)
	return p
}

// Choice is a move of the book.
type Choice struct {
	// Line begins with the move, and goes on with the best ones known.
	Line []minishogi.Move
	// Value is backed up, and for the mover.
	Value int
	// Positions is how many the book has searched in the lines after the move.
	Positions int
}

// Choices returns the moves for a position, best first, or none if it is out of the book.
func (b *Book) Choices(p *minishogi.Position) (choices []Choice) {
	e := b.byKey[p.Key()]
	if e == nil || e.position.Board() != p.Board() {
		return nil
	}
	for i := range e.moves {
		m := &e.moves[i]
		c := Choice{Line: m.line(), Value: e.valueOf(m), Positions: m.next.countBelow()}
		if m == e.best {
			choices = slices.Insert(choices, 0, c)
		} else {
			choices = append(choices, c)
		}
	}
	slices.SortStableFunc(choices, func(a, b Choice) int { return cmp.Compare(b.Value, a.Value) })
	return choices
}

// Move returns the book's move for a game, if searches of minNodes in all stand behind it; the
// whole book is always enough. A position that has stood before, or would, is left to the search,
// which knows the game's history.
func (b *Book) Move(g *minishogi.Game, minNodes uint64) (Choice, bool) {
	choices := b.Choices(g.Position())
	e := b.byKey[g.Position().Key()]
	if choices == nil || e.best == nil || isRepeated(g) {
		return Choice{}, false
	}
	if positions := e.countBelow(); positions < b.Len() && uint64(positions)*b.Nodes < minNodes {
		return Choice{}, false
	}

	g = g.Clone()
	if err := g.Play(e.best.move); err != nil || isRepeated(g) {
		return Choice{}, false
	}
	return choices[0], true
}

func isRepeated(g *minishogi.Game) bool {
	count, _, _ := g.Occurrences()
	return count > 1
}

func (m *bookMove) line() []minishogi.Move {
	line := []minishogi.Move{m.move}
	for m.next != nil && m.next.best != nil && len(line) < maxLineLength {
		m = m.next.best
		line = append(line, m.move)
	}
	if m.reply != minishogi.NoMove {
		line = append(line, m.reply)
	}
	return line
}

// countBelow counts an entry, which may be nil, and those that it leads to. It follows only moves to
// later entries, or a move that is taken back would lead to the whole book.
func (e *entry) countBelow() int {
	if e == nil {
		return 0
	}
	seen := map[*entry]bool{e: true}
	for queue := []*entry{e}; len(queue) > 0; queue = queue[1:] {
		for _, m := range queue[0].moves {
			if m.next != nil && m.next.index > queue[0].index && !seen[m.next] {
				seen[m.next] = true
				queue = append(queue, m.next)
			}
		}
	}
	return len(seen)
}
