package localboard

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kishi/kishi/baduk"
)

// With the whole board as its region and no threats, a fight is Go under simple ko.
func TestRulesAgreeWithPackageBaduk(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	kos := 0
	for range 40 {
		board, _ := baduk.NewBoard(2+rng.IntN(7), 2+rng.IntN(7))
		board.Set(baduk.Pt(0, 0), baduk.Black)
		region := slices.Collect(board.Points())
		lb, err := New(Layout{Board: board, Target: []baduk.Point{baduk.Pt(0, 0)}, Region: region})
		if err != nil {
			t.Fatal(err)
		}
		g, _ := baduk.NewGame(baduk.Setup{Board: board, First: baduk.White})
		p := lb.Start(Attacker)
		for range 400 {
			move := Cell(rng.IntN(lb.All.Len() + 1))
			if !lb.All.Has(move) {
				move = Pass
			} else if !lb.Empty(&p).Has(move) {
				continue
			}
			var next Position
			legal, err := lb.Play(&p, move, &next), g.Play(baduk.Move{Color: lb.Colors[p.Turn], Point: lb.Point(move)})
			if legal != (err == nil) {
				t.Fatalf("%v: %v is legal %v, against %v", g.Board(), lb.Point(move), legal, err)
			}
			if legal {
				p = next
			} else if move == p.Ko {
				kos++
			}
			now := g.Board()
			for point := range now.Points() {
				c := lb.Cell(point)
				black, white := now.At(point) == baduk.Black, now.At(point) == baduk.White
				if p.Stones[Defender].Has(c) != black || p.Stones[Attacker].Has(c) != white {
					t.Fatalf("%v differs at %v", now, point)
				}
			}
		}
	}
	if kos == 0 {
		t.Error("no ko was tried")
	}
}

// A stone that is cut off from the target may run out too, or the attacker could
// shelter on the first line beneath it.
func TestAnyChainMayExtendToAnExit(t *testing.T) {
	board, _ := baduk.ParseBoard("....../x.x.../......")
	beside, apart := baduk.Pt(3, 1), baduk.Pt(3, 2)
	region := slices.DeleteFunc(slices.Collect(board.Points()), func(p baduk.Point) bool {
		x, _ := p.XY()
		return x > 3
	})
	lb, _ := New(Layout{
		Board:  board,
		Target: []baduk.Point{baduk.Pt(0, 1)},
		Region: region,
		Exits:  []baduk.Point{beside, apart},
	})
	p := lb.Start(Defender)
	var next Position
	if lb.Play(&p, lb.Cell(apart), &next) || !lb.Play(&p, lb.Cell(beside), &next) {
		t.Fatal("an exit is open exactly to a chain beside it")
	}
	if _, won := lb.Won(&next, Defender); won {
		t.Error("the target has not escaped until it connects")
	}
}

// The attacker can never fill A3, since nobody plays at A2. So its stone at B2 does not make that eye false.
func TestAnEyeBesideNobodysPointIsNotFalse(t *testing.T) {
	board, _ := baduk.ParseBoard("oooox./..oox./oooox./.oxxx./.xx.../......")
	target, beyond := baduk.Pt(0, 5), baduk.Pt(0, 1)
	region := append(board.Chain(target), baduk.Pt(0, 4), baduk.Pt(1, 4), baduk.Pt(0, 2))
	for owner, dead := range map[baduk.Color]bool{baduk.Empty: false, baduk.Black: true} {
		lb, _ := New(Layout{
			Board:        board,
			Target:       []baduk.Point{target},
			Region:       region,
			OutsideOwner: map[baduk.Point]baduk.Color{beyond: owner},
		})
		if _, won := lb.Won(new(lb.Start(Defender)), Attacker); won != dead {
			t.Errorf("with A2 %v, dead is %v", owner, won)
		}
	}
}
