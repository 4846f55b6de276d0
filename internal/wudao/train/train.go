// Package train learns the Wudao evaluation from nothing but the rules.
//
// Start at [Run]. The network plays itself (play.go) and learns, for each position,
// what it made of the positions one move on (model.go): the chance of winning by
// temporal differences (Sutton, 1988), and the size of a proof as the least over the
// winner's moves and the sum over the loser's.
package train

import (
	"context"
	"math/rand/v2"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/internal/wudao/eval"
)

const (
	// A round is the games played between two changes of the player's weights. It is cut
	// into the same parts whatever the number of threads.
	parts, partGames = 16, 64
	// memory is how many rounds' positions are learned from.
	memory = 12
	batch  = 2048
	// lessons is how often a position is learned from, on average.
	lessons = 1.5
)

// Schedule says how to train. The same schedule and start give the same network.
type Schedule struct {
	Rounds  int
	Rate    float64 // at the start; it falls in a line to nothing
	Seed    uint64
	Threads int // for the games; at least 1
	// Done is the rounds that the network has had already, in a run that was interrupted.
	Done int
}

// Round is the state of the training after a round.
type Round struct {
	Number    int `json:"rounds"`
	Positions int `json:"positions"` // so far in this run
	// The mean squared errors in the round.
	ChanceError float64 `json:"chance_error"`
	CostError   float64 `json:"cost_error"`
}

// Run trains a network in place, and calls done after each round.
func Run(ctx context.Context, n *eval.Network, s Schedule, done func(Round) error) error {
	m, random := newModel(n), rand.New(rand.NewPCG(s.Seed, uint64(1+s.Done)))
	var recent [memory * parts][]sample
	r := Round{Number: s.Done}
	for r.Number < s.Rounds {
		if err := ctx.Err(); err != nil {
			return err
		}
		fresh := recent[(r.Number-s.Done)%memory*parts:][:parts]
		var players errgroup.Group
		players.SetLimit(s.Threads)
		for part := range fresh {
			random := rand.New(rand.NewPCG(s.Seed, random.Uint64()))
			players.Go(func() error {
				fresh[part] = fresh[part][:0]
				for range partGames {
					fresh[part] = play(n, random, fresh[part])
				}
				return nil
			})
		}
		_ = players.Wait() // they cannot fail
		positions := len(slices.Concat(fresh...))
		known := recent[:min(r.Number-s.Done+1, memory)*parts]

		batches := int(float64(positions)*lessons)/batch + 1
		r.ChanceError, r.CostError = 0, 0
		var drawn [batch]sample
		for range batches {
			// Drawing them all first lets the reads from memory overlap.
			for i := range drawn {
				part := known[random.IntN(len(known))]
				drawn[i] = part[random.IntN(len(part))]
			}
			for _, lesson := range &drawn {
				lesson.board = board.Full.Turned(lesson.board, random.IntN(board.Turns))
				chance, cost := m.learn(lesson)
				r.ChanceError += float64(chance) / float64(batches*batch)
				r.CostError += float64(cost) / float64(batches*batch)
			}
			m.step(float32(s.Rate * (1 - float64(r.Number)/float64(s.Rounds))))
		}
		m.store(n)
		r.Number, r.Positions = r.Number+1, r.Positions+positions
		if err := done(r); err != nil {
			return err
		}
	}
	return nil
}
