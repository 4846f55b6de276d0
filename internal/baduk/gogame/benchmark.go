package gogame

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/engine/playout"
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/kernel"
	"github.com/kishi/kishi/internal/baduk/network/position"
	"github.com/kishi/kishi/internal/game"
)

// Benchmarks implements [game.Game].
func (Game) Benchmarks() []game.Benchmark { return Custom{}.Benchmarks() }

// Benchmarks implements [game.Game]: the plain player's playouts, the network's
// evaluation by each set of kernels, and the search.
func (c Custom) Benchmarks() []game.Benchmark {
	all := []game.Benchmark{c.lightBenchmark(9, 100_000), c.lightBenchmark(19, 20_000)}
	n := c.Network.Network()
	for _, size := range []int{9, 19} {
		// A small network gets about a second of work, and a large one the least batch.
		count := max(int(benchmarkWork/int64(n.Info().Weights*size*size)), 1)
		for _, set := range n.Kernels() {
			all = append(all, evaluationBenchmark(n, set, size, count))
		}
		name := fmt.Sprintf("search %dx%[1]d", size)
		setup := game.Setup{"size": strconv.Itoa(size)}
		limits := game.Limits{Nodes: uint64(count)}
		all = append(all, game.SearchBenchmark(c, name, "visits", setup, limits, "E5 C4 G4 E3 F3 D6"))
	}
	return all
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

// benchmarkWork is in weights times points.
const benchmarkWork = 160e9

// evaluationBenchmark describes and evaluates the positions of games in which the
// network plays its top policy move, a batch of games at a time. It adds nothing to the
// signature, since processors differ in their sets.
func evaluationBenchmark(n *network.Network, set kernel.Set, size, count int) game.Benchmark {
	if set == (kernel.Plain{}) {
		count = max(count/16, 1)
	}
	batch := network.BatchSize(size, size)
	var e network.Evaluator
	inputs := make([]position.Input, batch)
	outputs := make([]network.Output, batch)
	games := make([]position.Position, batch)
	board, _ := baduk.NewBoard(size, size) // the size is one of ours
	empty, _ := baduk.NewGame(baduk.Setup{Board: board, First: baduk.Black, Komi: 7})
	step := func(move int) {
		for i := range games {
			if move%(size*size*2/3) == 0 {
				games[i].Load(empty, baduk.Black)
			}
			games[i].Describe(&inputs[i], position.View{})
			inputs[i].Symmetry = (i + move) % network.Symmetries
		}
		e.Evaluate(inputs, outputs)
		for i := range games {
			policy := outputs[i].Policy[:]
			games[i].Play(position.Move(slices.Index(policy, slices.Max(policy))))
		}
	}
	prepare := func() {
		e = n.With(set).NewEvaluator()
		step(0)
	}
	run := func(int) (done, signature uint64, err error) {
		for move := 0; int(done) < count; move++ {
			step(move)
			done += uint64(batch)
		}
		e = nil // and with it the weights as this set lays them out
		return done, 0, nil
	}
	name := fmt.Sprintf("%s %dx%[2]d", set.Name(), size)
	return game.Benchmark{Name: name, Unit: "evaluations", Prepare: prepare, Run: run}
}
