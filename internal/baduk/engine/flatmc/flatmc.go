// Package flatmc is plain Monte Carlo Go, with no tree and no knowledge: it gives
// every candidate the same number of random playouts, and plays the one that won
// most. Oshima, Yamada and Endo test their potential regions on this player.
//
// Start with [Position] in this file. engine.go plays by it within a game's limits.
package flatmc

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/engine/playout"
)

// PaperPlayouts is how many playouts the paper gives each candidate.
const PaperPlayouts = 100

// Position is where playouts start from, with the room to play them.
type Position struct {
	start, board playout.Board
	komi         float64
	owners       playout.Ownership // which scoring fills, and nothing here reads
}

// Load sets the position, in which Black must lead in area by more than komi,
// and returns the candidates: the legal moves that fill no eye of the mover.
func (p *Position) Load(g *baduk.Game, side baduk.Color, komi float64) (moves []baduk.Point) {
	p.start.Load(g, side)
	p.komi = komi
	for _, q := range p.start.Empties() {
		if !p.start.IsEye(q) && p.start.Legal(q) && g.Check(baduk.Move{Color: side, Point: p.start.To(q)}) == nil {
			moves = append(moves, p.start.To(q))
		}
	}
	slices.Sort(moves)
	return moves
}

// Wins returns how many of some playouts after a candidate the mover wins, a
// draw being half of one.
func (p *Position) Wins(move baduk.Point, playouts int, seed uint64) float64 {
	return p.winsAbove(move, playouts, seed, -1)
}

// winsAbove gives up, with no more than bound, once the wins cannot exceed it.
func (p *Position) winsAbove(move baduk.Point, playouts int, seed uint64, bound float64) (wins float64) {
	random := playout.Random(seed)
	first := p.start.From(move)
	black := p.start.ToMove() == baduk.Black
	for left := playouts; left > 0 && wins+float64(left) > bound; left-- {
		p.board.CopyFrom(&p.start)
		p.board.Play(first)
		p.board.Light(&random)
		if lead := float64(p.board.Score(&p.owners)) - p.komi; lead == 0 {
			wins += 0.5
		} else if lead > 0 == black {
			wins++
		}
	}
	return wins
}

// Best shuffles the candidates and returns the first of those that win most, or
// Pass if there are none. It skips the playouts that could not change the choice,
// and is cut short if ctx ends.
func (p *Position) Best(ctx context.Context, moves []baduk.Point, playouts int, random *rand.Rand) baduk.Point {
	random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	best := baduk.Pass
	most := -1.0
	for i := 0; i < len(moves) && ctx.Err() == nil; i++ {
		if wins := p.winsAbove(moves[i], playouts, random.Uint64(), most); wins > most {
			best = moves[i]
			most = wins
		}
	}
	return best
}
