package mcts

import (
	"math"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/playout"
	"github.com/kishi/kishi/internal/baduk/policy"
)

// promising lists the moves worth a node on the worker's board, but for the pass. It borrows
// the end of the worker's move buffer, which a descent does not reach.
func (w *worker) promising() []playout.Point {
	moves := w.moves[maxDepth:maxDepth]
	for _, p := range w.board.Empties() {
		if !w.board.IsEye(p) && w.board.Legal(p) {
			moves = append(moves, p)
		}
	}
	return moves
}

// widen adds a block to the children of n, whose position is on the worker's board, unless
// the link at their end is not open.
func (w *worker) widen(n *node, end *link) {
	if end.Load() == open && !w.tree.full.Load() && end.CompareAndSwap(open, expanding) {
		guesses := w.missing(n, w.promising(), true)
		w.addBlock(end, &guesses, w.repeats)
	}
}

// missing returns the priors of those of some moves that n has no child for.
func (w *worker) missing(n *node, moves []playout.Point, pass bool) []policy.Guess {
	guesses := w.predictor.Guess(&w.board, moves)
	w.addBookPriors(guesses)
	if pass {
		guesses = append(guesses, policy.Guess{Move: playout.Pass, Chance: passPrior / float32(len(moves)+1)})
	}
	if n.children.Load() < firstPlace {
		return guesses
	}
	var present [playout.Cells]bool
	for child := range w.tree.childrenOf(n) {
		present[child.move] = true
	}
	return slices.DeleteFunc(guesses, func(g policy.Guess) bool { return present[g.Move] })
}

// addBlock takes the best of some guesses that are not barred, and links a block of them
// at the end of a node's children. It returns the new end, or nil if there is none.
func (w *worker) addBlock(end *link, guesses *[]policy.Guess, barred func(playout.Point) bool) *link {
	// The best gather at the front, in order.
	all, best := *guesses, 0
	for i := 0; i < len(all); i++ {
		g := all[i]
		if best == blockSize && g.Chance <= all[best-1].Chance {
			continue
		}
		if barred(g.Move) {
			all[i], all = all[len(all)-1], all[:len(all)-1]
			i--
			continue
		}
		best = min(best+1, blockSize)
		j := best - 1
		for all[i] = all[j]; j > 0 && all[j-1].Chance < g.Chance; j-- {
			all[j] = all[j-1]
		}
		all[j] = g
	}
	if *guesses = all[best:]; best == 0 {
		end.Store(complete)
		return nil
	}
	place, ok := w.tree.reserve()
	if !ok {
		end.Store(open)
		return nil
	}
	b := &w.tree.blocks[place]
	for i, g := range all[:best] {
		b.nodes[i] = node{move: g.Move, chance: uint16(math.Float32bits(g.Chance) >> 16)}
	}
	if b.size = uint32(best); len(*guesses) == 0 {
		b.next.Store(complete)
	}
	end.Store(place)
	return &b.next
}

// remembered is how many of a game's last positions the tree keeps from coming back. Longer
// cycles are all but unknown, and the root's moves are checked against the whole game.
const remembered = 16

// turnKey tells the two sides' turns apart in a hash, where the ko rule does.
const turnKey = 1 << 63

// recall finds the hashes of a game's last positions, of which the root's is the last.
func (s *search) recall(g *baduk.Game) {
	rule := g.Setup().Rules.Ko
	if s.superko = rule != baduk.SimpleKo; rule == baduk.SituationalSuperko {
		s.turnKey = turnKey
	}
	s.history = []uint64{s.start.Hash()}
	past, moves, b := g.Clone(), g.Moves(), new(playout.Board)
	for i := len(moves) - 1; s.superko && len(s.history) < remembered && past.Undo(); i-- {
		b.Load(past, moves[i].Color)
		hash := b.Hash()
		if moves[i].Color != s.start.ToMove() {
			hash ^= s.turnKey
		}
		s.history = append(s.history, hash)
	}
	slices.Reverse(s.history)
}

func (w *worker) hashAfter(p playout.Point) uint64 {
	return w.positions[len(w.positions)-1] ^ w.board.HashChange(p) ^ w.turnKey
}

// repeats reports whether superko forbids a move on the worker's board.
func (w *worker) repeats(p playout.Point) bool {
	return w.superko && p != playout.Pass && slices.Contains(w.positions, w.hashAfter(p))
}
