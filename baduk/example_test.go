package baduk_test

import (
	"fmt"
	"log"

	"github.com/kishi/kishi/baduk"
)

func ExampleGame() {
	board, err := baduk.ParseBoard(`
		. X O .
		X O . O
		. X O .`)
	if err != nil {
		log.Fatal(err)
	}
	g, err := baduk.NewGame(baduk.Setup{Board: board, First: baduk.Black})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(g.Play(baduk.Move{Color: baduk.Black, Point: baduk.Pt(2, 1)}), g.Board())
	fmt.Println(g.Play(baduk.Move{Color: baduk.White, Point: baduk.Pt(1, 1)}))
	// Output:
	// <nil> .xo./x.xo/.xo.
	// illegal move white B2: it retakes a ko at once
}

func ExampleGame_Count() {
	board, err := baduk.ParseBoard(`
		. . X O .
		O . X O .
		. . X O .`)
	if err != nil {
		log.Fatal(err)
	}
	rules, err := baduk.ParseRules("japanese")
	if err != nil {
		log.Fatal(err)
	}
	g, err := baduk.NewGame(baduk.Setup{Board: board, First: baduk.Black, Rules: rules, Komi: 0.5})
	if err != nil {
		log.Fatal(err)
	}
	count, err := g.Count([]baduk.Point{baduk.Pt(0, 1)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(count.Black, count.White, count.Lead())
	// Output: 7 3.5 3.5
}
