package checker

import (
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/kishi/kishi/baduk"
)

// What the checker concludes from a part of a board must be so in the game on the whole of it.
func TestPartialRulesAgreeWithTheGame(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	empty, _ := baduk.NewBoard(5, 4)
	seen := map[legality]int{}
	for range 400 {
		g, _ := baduk.NewGame(baduk.Setup{Board: empty, First: baduk.Black})
		r := &rules{Claim: &Claim{}, winner: baduk.Black + baduk.Color(rng.IntN(2))}
		r.findNeighbours(&empty)
		for range 80 {
			move := baduk.Move{Color: g.ToMove(), Point: baduk.Pt(rng.IntN(5), rng.IntN(4))}
			p := partOf(r, g, rng)
			if !p.known[move.Point] || p.board.At(move.Point) != baduk.Empty || errors.Is(g.Check(move), baduk.ErrKo) {
				continue
			}
			next, allowed := r.play(&p, move.Point)
			seen[allowed]++
			err := g.Play(move)
			if allowed == legal && err != nil || allowed == illegal && err == nil {
				t.Fatalf("%v in %v: legality %d, but %v", move, p.board, allowed, err)
			}
			if err == nil {
				compare(t, r, &next, g)
			}
		}
	}
	if len(seen) < 3 {
		t.Errorf("the moves are too much alike: %v", seen)
	}
}

// partOf hides some points of a game's board, and the stones that then have no known liberty.
func partOf(r *rules, g *baduk.Game, rng *rand.Rand) position {
	p := position{board: g.Board(), toMove: g.ToMove()}
	for q := range p.board.Points() {
		p.known[q] = rng.IntN(8) > 0
		if !p.known[q] {
			p.board.Set(q, baduk.Empty)
		}
	}
	for q := range p.board.Points() {
		if chain := p.board.Chain(q); p.board.At(q) != baduk.Empty && !r.breathes(&p, chain) {
			for _, stone := range chain {
				p.known[stone] = false
				p.board.Set(stone, baduk.Empty)
			}
		}
	}
	return p
}

func compare(t *testing.T, r *rules, p *position, g *baduk.Game) {
	t.Helper()
	whole := g.Board()
	for q := range whole.Points() {
		isEmpty := p.board.At(q) == baduk.Empty
		if !p.known[q] || !isEmpty && !r.breathes(p, p.board.Chain(q)) {
			continue
		}
		banned := errors.Is(g.Check(baduk.Move{Color: p.toMove, Point: q}), baduk.ErrKo)
		favoursWinner := banned != (p.ko == q) && banned == (p.toMove == r.winner)
		if whole.At(q) != p.board.At(q) || favoursWinner {
			t.Fatalf("%v of %v is taken as in %v, with a ko at %v", q, whole, p.board, p.ko)
		}
	}
}
