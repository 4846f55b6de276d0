package mcts

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/playout"
	"github.com/kishi/kishi/internal/baduk/policy"
	"github.com/kishi/kishi/internal/game"
)

// rooted is the position that an engine's tree was grown from.
type rooted struct {
	setup       baduk.Setup
	moves       []baduk.Move
	side        baduk.Color
	komi, extra float64
	confined    bool // the root lacks some moves
}

// prepare readies the root and the workers. A search that is for play may use dynamic komi.
func (e *Engine) prepare(ctx context.Context, g *baduk.Game, side baduk.Color, limits game.Limits, forPlay bool) *search {
	// Step 1. What the threads share.
	s := &search{began: time.Now(), komi: AreaKomi(g, side), sign: signOf(side), quota: maxPlayouts, referee: g.Clone(), book: e.knowledge.Book}
	if e.tree == nil {
		e.tree = newTree(e.options.MemoryMB)
		for range e.options.Threads {
			e.workers = append(e.workers, &worker{predictor: policy.NewPredictor(cmp.Or(e.knowledge.Predictor, policy.BuiltIn()))})
		}
	}
	s.start.Load(g, side)
	s.recall(g)
	area := s.start.Area()
	s.tree, s.root, s.playouts = e.tree, &e.tree.root, playout.BuiltIn().For(area)
	if limits.Clock == nil {
		// Reserving the tree and loading the weights could take all of a first search's time.
		s.began = time.Now()
	}
	if s.exploration = largeExploration; area <= playout.SmallArea {
		s.exploration = smallExploration
	}
	s.mayPass = (area-len(s.start.Empties()))*passingShare >= area
	s.blur = firstBlur * math.Sqrt(float64(area)) * (1 - float64(area-len(s.start.Empties()))/(sharpShare*float64(area)))
	s.budget = limits.Budget(max(len(s.start.Empties())/3, leastMovesLeft))
	if limits.Nodes > 0 {
		s.quota = min(limits.Nodes, maxPlayouts)
	}
	seeds := rand.NewPCG(e.options.Seed, uint64(len(g.Moves())))
	for _, w := range e.workers {
		w.search, w.random = s, playout.Random(seeds.Uint64())
		w.searched, w.passed = outlook{}, outlook{}
	}
	w := e.workers[0]
	if forPlay {
		s.extra = w.extraKomi(ctx, g)
	}

	// Step 2. The root's moves, which only the game can check against all of its history.
	w.rewind()
	illegal := func(p playout.Point) bool { return g.Check(baduk.Move{Color: side, Point: s.start.To(p)}) != nil }
	moves, pass := slices.DeleteFunc(w.promising(), illegal), true
	only := slices.DeleteFunc(append(slices.Clone(s.start.Empties()), playout.Pass), func(p playout.Point) bool {
		return len(limits.Only) == 0 || !slices.Contains(limits.Only, s.start.To(p).String()) || illegal(p) || p != playout.Pass && !s.start.Legal(p)
	})
	confined := len(only) > 0
	if confined {
		if moves, pass = only, only[len(only)-1] == playout.Pass; pass {
			moves = only[:len(only)-1]
		}
	} else {
		before := len(moves)
		moves = e.confine(g, &s.start, moves, seeds)
		confined = len(moves) < before
	}
	if (len(moves) == 0 || len(moves) == 1 && !pass) && limits.Clock != nil {
		s.quota = 1
	}

	// Step 3. Keep what the last search learned of this position, and add all that it lacks.
	now := rooted{g.Setup(), slices.Clone(g.Moves()), side, s.komi, s.extra, confined}
	if e.follow(&now, &s.start) && !slices.ContainsFunc(s.ranked(), func(n *node) bool { return illegal(n.move) }) {
		s.extra, now.extra = e.rooted.extra, e.rooted.extra
	} else {
		e.tree.reset()
	}
	e.rooted, s.inherited = &now, s.root.own.visits()
	s.quota = min(s.inherited+s.quota, maxPlayouts)
	w.fillRoot(w.missing(s.root, moves, pass))
	if limits.Lines > 1 {
		// Nothing else makes the search try a second move while its first keeps winning.
		s.introduced = slices.Collect(s.tree.childrenOf(s.root))
		s.introduced = s.introduced[:min(limits.Lines, len(s.introduced))]
	}
	return s
}

// follow moves the tree's root down to a position, and reports whether it could.
func (e *Engine) follow(now *rooted, b *playout.Board) bool {
	was := e.rooted
	if was == nil || now.confined || was.setup != now.setup || was.komi != now.komi ||
		math.Abs(was.extra-now.extra) > komiSlack || (was.extra == 0) != (now.extra == 0) ||
		len(was.moves) > len(now.moves) || !slices.Equal(was.moves, now.moves[:len(was.moves)]) {
		return false
	}
	side, since := was.side, now.moves[len(was.moves):]
	for _, m := range since {
		if m.Color != side || !e.tree.advance(b.From(m.Point)) {
			return false
		}
		side = side.Other()
	}
	return side == now.side && (len(since) > 0 || !was.confined) && e.tree.root.own.visits() < maxPlayouts/2
}

// fillRoot gives the root a child for each guess.
func (w *worker) fillRoot(guesses []policy.Guess) {
	end := &w.root.children
	for b := w.tree.at(end); b != nil; b = w.tree.at(end) {
		end = &b.next
	}
	for end.Store(complete); len(guesses) > 0; {
		before := guesses
		if next := w.addBlock(end, &guesses, func(playout.Point) bool { return false }); next != nil {
			end = next
		} else {
			guesses = before
			w.tree.recycle()
		}
	}
}
