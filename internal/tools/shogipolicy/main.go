// Shogipolicy trains the minishogi engine's policy network on folders from "kishi minishogi selfplay".
//
//	go run ./internal/tools/shogipolicy -o internal/minishogi/policy/weights.bin FOLDER...
package main

import (
	"context"
	"flag"
	"fmt"
	"log"

	"github.com/kishi/kishi/internal/minishogi/train"
	"github.com/kishi/kishi/internal/system/disk"
)

func main() {
	log.SetFlags(0)
	var schedule train.Schedule
	flag.IntVar(&schedule.Epochs, "epochs", 1, "passes over the games")
	flag.Float64Var(&schedule.Rate, "rate", 0.008, "the peak learning rate")
	flag.Uint64Var(&schedule.Seed, "seed", 1, "seed for the first weights and the order of the games")
	output := flag.String("o", "weights.bin", "the file to write")
	flag.Parse()

	network, fit, err := train.Policy(context.Background(), flag.Args(), schedule)
	if err == nil {
		err = disk.WriteFile(*output, network.Encode())
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("held out: cross entropy %.4f, accuracy %.1f%%\n", fit.Loss, 100*fit.Accuracy)
}
