package board

import (
	"math/rand/v2"
	"testing"

	"github.com/kishi/kishi/wudao"
)

func pick(random *rand.Rand, moves wudao.Bitboard) wudao.Move {
	for range random.IntN(moves.Count()) {
		moves &= moves - 1
	}
	return moves.First()
}

func randomGame(size int, random *rand.Rand, visit func(g *wudao.Game, s *Shape, b Board) wudao.Move) *wudao.Game {
	start, _ := wudao.Start(size, wudao.Black)
	g := wudao.NewGame(start)
	for !g.Over() {
		g.MakeLegal(visit(g, Sized(size), Of(g.Position())))
	}
	return g
}

func TestMovesAndSymmetriesFollowTheRules(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 600 {
		randomGame(3+i%3, random, func(g *wudao.Game, s *Shape, b Board) wudao.Move {
			m := pick(random, g.LegalMoves())
			if m == wudao.Pass {
				return m
			}
			g.MakeLegal(m)
			after := Of(g.Position())
			g.Undo()
			for symmetry := range Symmetries {
				image := s.Transform(b, symmetry)
				if image.Play(s.TransformMove(m, symmetry)) != s.Transform(after, symmetry) ||
					s.Canonical(image) != s.Canonical(b) ||
					s.Transform(image, Inverse(symmetry)) != b ||
					s.Settle(image).SafePoints != s.Transform(s.Settle(b).SafePoints, symmetry) {
					t.Fatalf("%v, move %v, symmetry %d", g.Position(), m, symmetry)
				}
			}
			return m
		})
	}
	for size, want := range map[int]int{3: 3, 4: 3, 5: 6} {
		if s := Sized(size); s.Distinct(0, s.Points).Count() != want {
			t.Errorf("size %d has %d first moves", size, s.Distinct(0, s.Points).Count())
		}
	}
}

// From some move on Black takes safe points, and must end with what that promised.
func TestSettledStonesStayAndSafePointsPay(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for i := range 6000 {
		var kept [2]wudao.Bitboard
		promised, from := 0, random.IntN(25)
		g := randomGame(3+i%3, random, func(g *wudao.Game, s *Shape, b Board) wudao.Move {
			settled, side := s.Settle(b), g.Position().ToMove()
			if kept[side]&^settled.Stones.Own() != 0 || kept[side.Other()]&^settled.Stones.Enemy() != 0 {
				t.Fatalf("a settled stone came loose after %v", g.Moves())
			}
			kept[side], kept[side.Other()] = settled.Stones.Own(), settled.Stones.Enemy()
			if len(g.Moves()) >= from {
				promised = max(promised, [...]int{settled.Own(), settled.Enemy()}[side])
				if side == wudao.Black && settled.SafePoints.Own() != 0 {
					return pick(random, settled.SafePoints.Own()&g.LegalMoves())
				}
			}
			return pick(random, g.LegalMoves())
		})
		if got := g.Position().Stones(wudao.Black).Count(); got < promised {
			t.Fatalf("%d stones were promised and %d came, after %v", promised, got, g.Moves())
		}
	}
}
