package flatmc

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/engine/influence"
	"github.com/kishi/kishi/internal/game"
)

// Engine plays plain Monte Carlo on one thread. It never resigns, and passes only
// when nothing but its own eyes is left to fill.
type Engine struct {
	Playouts int // for each candidate
	Filter   influence.Filter
	Seed     uint64

	position Position
	field    influence.Field
}

const (
	leastMovesLeft = 12 // keeps time in hand for the end of a game
	usualLines     = 10
)

// Search finds a move for a side, as [game.Engine] describes. The candidates take
// turns, so that a limit leaves all of them with about as many playouts.
func (e *Engine) Search(ctx context.Context, g *baduk.Game, side baduk.Color, limits game.Limits) game.Analysis {
	began := time.Now()
	random := rand.New(rand.NewPCG(e.Seed, uint64(len(g.Moves()))))
	moves := e.position.Load(g, side, areaKomi(g, side))
	budget := limits.Budget(max(len(moves)/2, leastMovesLeft))
	if only := e.position.among(g, limits.Only); len(only) > 0 {
		moves = only
	} else {
		moves = e.Filter.Keep(&e.field, g, moves, random)
	}
	if len(moves) == 0 {
		moves = []baduk.Point{baduk.Pass}
	}
	random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })

	var a game.Analysis
	for done := false; !done; {
		i := int(a.Nodes % uint64(len(moves)))
		if i == len(a.Candidates) {
			move := moves[i].String()
			a.Candidates = append(a.Candidates, game.Candidate{Move: move, PV: []string{move}})
		}
		a.Candidates[i].Winrate += e.position.Wins(moves[i], 1, random.Uint64())
		a.Candidates[i].Visits++
		a.Nodes++
		late := budget.Target > 0 && time.Since(began) >= budget.Target
		allPlayed := a.Nodes/uint64(len(moves)) >= uint64(e.Playouts)
		done = allPlayed || a.Nodes == limits.Nodes || late || ctx.Err() != nil
	}
	for i := range a.Candidates {
		a.Candidates[i].Winrate /= float64(a.Candidates[i].Visits)
	}
	slices.SortStableFunc(a.Candidates, func(a, b game.Candidate) int { return cmp.Compare(b.Winrate, a.Winrate) })
	a.Candidates = a.Candidates[:min(len(a.Candidates), cmp.Or(max(limits.Lines, 0), usualLines))]
	a.Best = a.Candidates[0].Move
	a.Depth = 1
	a.Elapsed = time.Since(began)
	return a
}

// among returns the named moves that can be played in the loaded position.
func (p *Position) among(g *baduk.Game, names []string) (moves []baduk.Point) {
	for _, name := range names {
		point, err := baduk.ParsePoint(name)
		move := baduk.Move{Color: p.start.ToMove(), Point: point}
		if err != nil || slices.Contains(moves, point) || g.Check(move) != nil {
			continue
		}
		if point == baduk.Pass || p.start.Legal(p.start.From(point)) {
			moves = append(moves, point)
		}
	}
	return moves
}
