package mcts

import (
	"math/rand/v2"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/book"
	"github.com/kishi/kishi/internal/baduk/influence"
	"github.com/kishi/kishi/internal/baduk/playout"
	"github.com/kishi/kishi/internal/baduk/policy"
)

// Knowledge is what a search may be given. The zero value is the built-in predictor alone.
type Knowledge struct {
	Predictor *policy.Model
	Book      *book.Book       // whose replies get a share of the priors at every node
	Filter    influence.Filter // for the moves at the root
}

// addBookPriors favours the book's replies among the guesses for the worker's board.
func (w *worker) addBookPriors(guesses []policy.Guess) {
	b := &w.board
	if w.book == nil || b.Last() == playout.Pass || b.At(b.Last()) != b.ToMove().Other() {
		return
	}
	width, height := b.Size()
	var room [book.MaxReplies]book.Reply
	last := b.To(b.Last())
	var around book.Surroundings
	for y := range around {
		first, row := around.Row(y, last, width, height)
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
		// Nor does it show a shortage of liberties.
		if i := slices.IndexFunc(guesses, func(g policy.Guess) bool { return g.Move == move }); i >= 0 && b.Safe(move) {
			guesses[i].Chance += float32(bookShare * float64(r.Count) / total)
		}
	}
}

// confine drops the root's moves that lie outside the filter's region.
func (e *Engine) confine(g *baduk.Game, b *playout.Board, moves []playout.Point, seeds rand.Source) []playout.Point {
	var points []baduk.Point
	for _, p := range moves {
		points = append(points, b.To(p))
	}
	kept := e.knowledge.Filter.Keep(&e.field, g, points, rand.New(seeds))
	if len(kept) == len(points) {
		return moves
	}
	return slices.DeleteFunc(moves, func(p playout.Point) bool { return !slices.Contains(kept, b.To(p)) })
}
