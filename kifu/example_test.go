package kifu_test

import (
	"fmt"
	"log"

	"github.com/kishi/kishi/kifu"
)

func Example() {
	records, err := kifu.Parse(`手合割：５五将棋
先手：Aoi
▲５三歩 △同　飛
*A free pawn.
まで2手で後手の勝ち`)
	if err != nil {
		log.Fatal(err)
	}
	game := records[0]
	result := game.Result()
	fmt.Println(game.Header("先手"), "lost to", result.Winner, "by", result.Reason)

	text, leftOut, err := kifu.Write(kifu.USI, game)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s%q\n", text, leftOut)
	// Output:
	// Aoi lost to gote by resignation
	// position sfen rbsgk/4p/5/P4/KGSBR b - 1 moves 5d5c 5a5c
	// ["headers" "comments" "the closing word"]
}
