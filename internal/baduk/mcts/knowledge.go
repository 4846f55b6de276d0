package mcts

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/book"
	"github.com/kishi/kishi/internal/baduk/influence"
	"github.com/kishi/kishi/internal/baduk/playout"
)

// Knowledge is what a search may take from the papers. The zero value is nothing.
type Knowledge struct {
	Book   *book.Book       // whose replies get a prior at every node
	Filter influence.Filter // for the moves at the root
}

// addBookPriors favours the masters' replies among the moves on the worker's board.
func (w *worker) addBookPriors(children []node) {
	b := &w.board
	if w.book == nil || b.Last() == playout.Pass || b.At(b.Last()) != b.ToMove().Other() {
		return
	}
	var room [book.MaxReplies]book.Reply
	last := b.To(b.Last())
	var around book.Surroundings
	for y := range around {
		first, row := around.Row(y, last, w.width, w.height)
		left := b.From(first)
		for i := range row {
			row[i] = b.At(left + playout.Point(i))
		}
	}
	replies := w.book.Lookup(room[:0], &around, last, b.ToMove())
	total := float64(bookDoubt)
	for _, r := range replies {
		total += float64(r.Count)
	}
	for _, r := range replies {
		// Around the third line a window shows no edge, and offers replies from the centre.
		move := b.From(r.Point)
		if b.Line(move) == 1 && b.Line(b.Last()) > 2 {
			continue
		}
		// Nor does it show a ladder or a shortage of liberties, so the other priors' doubts stand.
		for i := range children {
			if child := &children[i]; child.move == move && child.priorVisits-child.priorWins <= priorEven/2 {
				// A square root keeps the less usual replies in sight.
				won := float32(priorBook * math.Sqrt(float64(r.Count)/total))
				child.priorWins += won
				child.priorVisits += won
			}
		}
	}
}

// confine drops the root's moves that lie outside the filter's region.
func (e *Engine) confine(g *baduk.Game, b *playout.Board, moves []playout.Point, seeds rand.Source) []playout.Point {
	var points []baduk.Point
	for _, p := range moves {
		if p != playout.Pass {
			points = append(points, b.To(p))
		}
	}
	kept := e.knowledge.Filter.Keep(&e.field, g, points, rand.New(seeds))
	if len(kept) == len(points) {
		return moves
	}
	return slices.DeleteFunc(moves, func(p playout.Point) bool { return p != playout.Pass && !slices.Contains(kept, b.To(p)) })
}
