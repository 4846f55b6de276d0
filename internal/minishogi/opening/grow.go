package opening

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/search"
	"github.com/kishi/kishi/minishogi"
)

const (
	movesPerSearch = 4
	// plyCost is the loss of value by the opponent that sets a line back as much as one more ply does.
	plyCost = 30
	// A loss by the side that a line is for counts ownLossWeight times, since it need not choose such a move.
	ownLossWeight = 4
	// unlistedDelay is the plies that the search of more moves costs. They mostly score far below their bound.
	unlistedDelay = 6
	// Past decisiveValue a line needs no book.
	decisiveValue = 1000
)

// Grow makes one search with each engine, and reports whether there was any to make. It is of a new
// position, or of more moves in one that the book has. It takes those that are likeliest to matter,
// for sente and for gote in turn, by Lincke's drop-out expansion.
func (b *Book) Grow(ctx context.Context, engines []*search.Engine) (bool, error) {
	var wanted []minishogi.Position
	for i := range engines {
		side := minishogi.Color((b.Len() + i) % 2)
		if p, found := b.cheapestSearch(side, wanted); found {
			wanted = append(wanted, p)
		}
	}

	found := make([][]bookMove, len(wanted))
	var group errgroup.Group
	for i, p := range wanted {
		group.Go(func() (err error) {
			found[i], err = b.searchUnlisted(ctx, engines[i], p)
			return err
		})
	}
	if err := cmp.Or(group.Wait(), ctx.Err()); err != nil {
		return false, err
	}

	for i, p := range wanted {
		b.add(p, found[i])
	}
	b.backUp()
	return len(wanted) > 0, nil
}

// searchUnlisted returns the best moves of a position that the book does not list yet.
func (b *Book) searchUnlisted(ctx context.Context, engine *search.Engine, p minishogi.Position) ([]bookMove, error) {
	limits := game.Limits{Nodes: b.Nodes, Lines: movesPerSearch}
	if e := b.byKey[p.Key()]; e != nil {
		for _, legal := range p.LegalMoves(nil) {
			if !slices.ContainsFunc(e.moves, func(m bookMove) bool { return m.move == legal }) {
				limits.Only = append(limits.Only, legal.String())
			}
		}
	}

	engine.NewGame()
	a, err := engine.Search(ctx, minishogi.NewGame(p), limits, nil)
	moves := make([]bookMove, len(a.Candidates))
	for i, c := range a.Candidates {
		// The moves are the engine's own, so they parse.
		moves[i].move, _ = minishogi.ParseMove(c.Move)
		moves[i].score = *c.Score
		if len(c.PV) > 1 {
			moves[i].reply, _ = minishogi.ParseMove(c.PV[1])
		}
	}
	return moves, err
}

// cheapestSearch returns the position to search next for one side, other than those taken, by Dijkstra's method.
func (b *Book) cheapestSearch(side minishogi.Color, taken []minishogi.Position) (minishogi.Position, bool) {
	// A step visits an entry, or with none asks for a search of the position.
	type step struct {
		entry    *entry
		position minishogi.Position
		cost     int
	}
	start := minishogi.Start()
	queue := []*step{{entry: b.byKey[start.Key()], position: start}} // sorted with the cheapest last
	seen := make([]bool, b.Len())
	for len(queue) > 0 {
		s := queue[len(queue)-1]
		queue = queue[:len(queue)-1]
		e := s.entry
		if e == nil {
			if slices.ContainsFunc(taken, func(p minishogi.Position) bool { return p.Key() == s.position.Key() }) {
				continue
			}
			return s.position, true
		}
		if seen[e.index] {
			continue
		}
		seen[e.index] = true

		weight := 1
		if e.position.ToMove() == side {
			weight = ownLossWeight
		}
		push := func(next *step, value, plies int) {
			if max(value, -value) < decisiveValue {
				next.cost = s.cost + plies*plyCost + weight*(e.value-value)
				at, _ := slices.BinarySearchFunc(queue, next, func(a, b *step) int { return b.cost - a.cost })
				queue = slices.Insert(queue, at, next)
			}
		}
		for i, m := range e.moves {
			push(&step{entry: m.next, position: e.after(m.move)}, e.valueOf(&e.moves[i]), 1)
		}
		if e.best == nil {
			push(&step{position: e.position}, e.unlisted, 0)
		} else {
			push(&step{position: e.position}, e.unlisted, unlistedDelay)
		}
	}
	return minishogi.Position{}, false
}
