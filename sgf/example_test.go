package sgf_test

import (
	"fmt"
	"log"

	"github.com/kishi/kishi/sgf"
)

func Example() {
	roots, err := sgf.Parse("(;PB[Shusaku]AB[dd]AB[pp];W[qd](;B[dq])(;B[oc]))")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(roots[0].Values("AB"))
	for node := range roots[0].MainLine() {
		if move, ok := node.Get("B"); ok {
			fmt.Println(move)
		}
	}
	// Output:
	// [dd pp]
	// dq
}

func ExampleFormat() {
	root, move := new(sgf.Node), new(sgf.Node)
	root.Set("SZ", "9")
	move.Set("B", "ee")
	move.Set("C", "The centre [tengen].")
	root.Children = append(root.Children, move)
	fmt.Print(sgf.Format(root))
	// Output:
	// (;SZ[9]
	// ;B[ee]C[The centre [tengen\].])
}
