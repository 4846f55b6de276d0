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
			for turn := range Turns {
				image := s.Turned(b, turn)
				if image.Play(s.TurnedMove(m, turn)) != s.Turned(after, turn) || s.Canonical(image) != s.Canonical(b) ||
					s.Turned(image, Back(turn)) != b || s.Settle(image).Havens != s.Turned(s.Settle(b).Havens, turn) {
					t.Fatalf("%v, move %v, turn %d", g.Position(), m, turn)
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

// From some move on Black takes havens, and must end with what that promised.
func TestSettledStonesStayAndHavensPay(t *testing.T) {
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
				if side == wudao.Black && settled.Havens.Own() != 0 {
					return pick(random, settled.Havens.Own()&g.LegalMoves())
				}
			}
			return pick(random, g.LegalMoves())
		})
		if got := g.Position().Stones(wudao.Black).Count(); got < promised {
			t.Fatalf("%d stones were promised and %d came, after %v", promised, got, g.Moves())
		}
	}
}
