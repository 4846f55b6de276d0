package gogame

import (
	"fmt"
	"strconv"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/playout"
	"github.com/kishi/kishi/internal/game"
)

// Benchmarks implements [game.Game].
func (g Game) Benchmarks() []game.Benchmark {
	return []game.Benchmark{
		g.lightBenchmark(9, 100_000),
		g.lightBenchmark(19, 20_000),
		game.SearchBenchmark(g, "search 9x9", "playouts", game.Setup{"size": "9"}, game.Limits{Nodes: 25_000}, "", "E5 C4 G4 E3 F3 D6"),
		game.SearchBenchmark(g, "search 19x19", "playouts", nil, game.Limits{Nodes: 6000}, "", "Q16 D4 Q3 D16 R5 C6 F17 C14"),
	}
}

// lightBenchmark plays and scores light playouts from the empty board. Its
// signature is the number of moves in them.
func (g Game) lightBenchmark(size int, playouts uint64) game.Benchmark {
	run := func(int) (count, moves uint64, err error) {
		s, err := g.Start(game.Setup{"size": strconv.Itoa(size)})
		if err != nil {
			return 0, 0, err
		}
		var empty, b playout.Board
		var random playout.Random
		var owners playout.Ownership
		empty.Load(s.(*state).game, baduk.Black)
		for range playouts {
			b.CopyFrom(&empty)
			moves += uint64(b.Light(&random))
			b.Score(&owners)
		}
		return playouts, moves, nil
	}
	return game.Benchmark{Name: fmt.Sprintf("light %dx%d", size, size), Unit: "playouts", Run: run}
}
