package wudao_test

import (
	"fmt"
	"log"

	"github.com/kishi/kishi/wudao"
)

func ExampleGame() {
	p, err := wudao.ParsePosition("...../...../x.o../...../..... x")
	if err != nil {
		log.Fatal(err)
	}
	g := wudao.NewGame(p)
	if err := g.Play(wudao.Point(1, 2)); err != nil {
		log.Fatal(err)
	}
	fmt.Println(g.Moves(), g.Position())
	// Output: [b3] ...../...../xx.../...../..... o
}

func ExampleGame_LegalMoves() {
	p, err := wudao.ParsePosition("xo./oxo/.ox x")
	if err != nil {
		log.Fatal(err)
	}
	for moves := wudao.NewGame(p).LegalMoves(); moves != 0; moves &^= moves.First().Bit() {
		fmt.Println(moves.First())
	}
	// Output:
	// a1
	// c3
}
