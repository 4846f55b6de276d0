// Package train learns the Wudao evaluation from nothing but the rules.
//
// Start at [Run]. The network plays itself (selfplay.go) and learns, for each position,
// its own values of the positions one move on (model.go): the win probability by
// TD(λ) (Sutton, 1988), and the size of a proof as the least over the
// winner's moves and the sum over the loser's.
// job.go adds the checkpoints and the output file of "kishi wudao train".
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
	parts        = 16
	gamesPerPart = 64
	// replayRounds is how many rounds' positions the replay buffer holds.
	replayRounds = 12
	batchSize    = 2048
	// sampleReuse is how often a position is learned from, on average.
	sampleReuse = 1.5
)

// Schedule says how to train. The same schedule and start give the same network.
type Schedule struct {
	Rounds  int
	Rate    float64 // the learning rate at the start, which decays linearly to 0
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
	m := newModel(n)
	random := rand.New(rand.NewPCG(s.Seed, uint64(1+s.Done)))
	var replayBuffer [replayRounds * parts][]sample
	r := Round{Number: s.Done}
	for r.Number < s.Rounds {
		if err := ctx.Err(); err != nil {
			return err
		}

		// Step 1. Self-play replaces the oldest round in the replay buffer.
		fresh := replayBuffer[(r.Number-s.Done)%replayRounds*parts:][:parts]
		var players errgroup.Group
		players.SetLimit(s.Threads)
		for part := range fresh {
			random := rand.New(rand.NewPCG(s.Seed, random.Uint64()))
			players.Go(func() error {
				fresh[part] = fresh[part][:0]
				for range gamesPerPart {
					fresh[part] = playGame(n, random, fresh[part])
				}
				return nil
			})
		}
		_ = players.Wait() // they cannot fail
		positions := len(slices.Concat(fresh...))
		filled := replayBuffer[:min(r.Number-s.Done+1, replayRounds)*parts]

		// Step 2. Train on batches drawn from the buffer, each position under a random symmetry.
		batches := int(float64(positions)*sampleReuse)/batchSize + 1
		r.ChanceError, r.CostError = 0, 0
		var drawn [batchSize]sample
		for range batches {
			// Drawing them all first lets the reads from memory overlap.
			for i := range drawn {
				part := filled[random.IntN(len(filled))]
				drawn[i] = part[random.IntN(len(part))]
			}
			for _, example := range &drawn {
				example.board = board.Full.Transform(example.board, random.IntN(board.Symmetries))
				chance, cost := m.learn(example)
				r.ChanceError += float64(chance) / float64(batches*batchSize)
				r.CostError += float64(cost) / float64(batches*batchSize)
			}
			m.step(float32(s.Rate * (1 - float64(r.Number)/float64(s.Rounds))))
		}

		m.quantise(n)
		r.Number++
		r.Positions += positions
		if err := done(r); err != nil {
			return err
		}
	}
	return nil
}
