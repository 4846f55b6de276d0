package minishogi_test

import (
	"fmt"
	"log"

	"github.com/kishi/kishi/minishogi"
)

func ExampleGame() {
	g := minishogi.NewGame(minishogi.Start())
	m, err := minishogi.ParseMove("1e1b")
	if err == nil {
		err = g.Play(m)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(g.Position(), g.Position().InCheck())
	// Output: rbsgk/4R/5/P4/KGSB1 w P 2 true
}

func ExamplePosition_LegalMoves() {
	p, err := minishogi.ParseSFEN("4k/5/4P/5/K4 b G 1")
	if err != nil {
		log.Fatal(err)
	}
	for _, m := range p.LegalMoves(nil) {
		next := p
		next.MakeLegal(m)
		if next.InCheck() && len(next.LegalMoves(nil)) == 0 {
			fmt.Println(m, "mates")
		}
	}
	// Output: G*1b mates
}
