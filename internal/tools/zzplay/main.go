package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"runtime/pprof"

	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/internal/minishogi/train"
)

func main() {
	games := flag.Int("games", 400, "")
	nodes := flag.Uint64("nodes", 1000, "")
	seed := flag.Uint64("seed", 1, "")
	threads := flag.Int("threads", 1, "")
	out := flag.String("o", "", "")
	prof := flag.String("prof", "", "")
	flag.Parse()
	if *prof != "" {
		f, _ := os.Create(*prof)
		pprof.StartCPUProfile(f)
		defer pprof.StopCPUProfile()
	}
	fmt.Println(train.SelfPlay{Network: nnue.Default(), Games: *games, Nodes: *nodes, Seed: *seed, Dir: *out, Threads: *threads, Progress: os.Stderr}.Run(context.Background()))
}
