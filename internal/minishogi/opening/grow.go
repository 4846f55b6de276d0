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
	movesPerPosition = 4
	// plyCost is the loss of value that sets a line back as much as one more ply does.
	plyCost = 40
	// Past decisiveValue a line needs no book.
	decisiveValue = 1000
)

// Grow searches one new position with each engine, and reports whether there was any.
// It takes those that good play is likeliest to reach, by Lincke's drop-out expansion.
func (b *Book) Grow(ctx context.Context, engines []*search.Engine) (bool, error) {
	wanted := b.frontier(len(engines))
	var group errgroup.Group
	for i, e := range wanted {
		group.Go(func() error {
			engines[i].NewGame()
			limits := game.Limits{Nodes: b.Nodes, Lines: movesPerPosition}
			a, err := engines[i].Search(ctx, minishogi.NewGame(e.position), limits, nil)
			for _, c := range a.Candidates {
				m, _ := minishogi.ParseMove(c.Move) // it is the engine's own
				e.moves = append(e.moves, bookMove{move: m, score: *c.Score})
			}
			return err
		})
	}
	if err := cmp.Or(group.Wait(), ctx.Err()); err != nil {
		return false, err
	}
	for _, e := range wanted {
		b.add(e)
	}
	b.backUp()
	return len(wanted) > 0, nil
}

// frontier returns the cheapest positions that the book lacks, by Dijkstra's method.
func (b *Book) frontier(count int) (wanted []*entry) {
	type reached struct {
		position minishogi.Position
		cost     int
	}
	queue := []reached{{position: minishogi.Start()}} // sorted with the cheapest last
	seen := map[uint64]bool{}
	for len(queue) > 0 && len(wanted) < count {
		r := queue[len(queue)-1]
		queue = queue[:len(queue)-1]
		if seen[r.position.Key()] {
			continue
		}
		seen[r.position.Key()] = true
		e := b.byKey[r.position.Key()]
		if e == nil {
			wanted = append(wanted, &entry{position: r.position})
			continue
		}
		for _, c := range e.moves {
			if max(c.value, -c.value) < decisiveValue {
				next := reached{position: e.after(c), cost: r.cost + plyCost + e.best().value - c.value}
				at, _ := slices.BinarySearchFunc(queue, next, func(a, b reached) int { return b.cost - a.cost })
				queue = slices.Insert(queue, at, next)
			}
		}
	}
	return wanted
}
