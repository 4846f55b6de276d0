// Package train trains the minishogi network from the engine's own games.
//
// A generation is [SelfPlay] and then a [Job]; the first starts from [Untrained].
//
//	opening.go   random openings that leave the game open
//	game.go      a game of self-play, with its scores
//	samples.go   a game's positions, with their targets
//	data.go      folders of games, streamed through a shuffle buffer
//	model.go     the network in floating point, and its optimiser
//	quantise.go  conversion to and from the engine's network
//	pass.go      the forward and backward passes
//	train.go     batches and epochs, and how threads share them
//	job.go       the output file of "kishi minishogi train", and its checkpoints
//	state.go     what a checkpoint keeps
//	policy.go    the policy network, which learns the moves of the same games
package train

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"

	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/internal/minishogi/search"
	"github.com/kishi/kishi/internal/system/job"
)

// jobName and gameFormat mark a folder of games, whose job's units are each a [Game].
const (
	jobName    = "minishogi-selfplay"
	gameFormat = 1
)

// settings is what a folder's games depend on.
type settings struct {
	Format  int    `json:"format"`
	Network string `json:"network"`
	Nodes   uint64 `json:"nodes"`
	Seed    uint64 `json:"seed"`
}

// SelfPlay is a set of games for a network to play against itself.
type SelfPlay struct {
	Network  *nnue.Network
	Games    int
	Nodes    uint64 // for each move
	Seed     uint64
	Dir      string
	Shard    job.Shard
	Threads  int
	Progress io.Writer
}

// Tally counts games.
type Tally struct {
	Games     int `json:"games"`
	Positions int `json:"positions"` // that were searched
	SenteWins int `json:"black_wins"`
	GoteWins  int `json:"white_wins"`
}

// Run plays the games that the folder lacks, and counts the shard's.
func (s SelfPlay) Run(ctx context.Context) (Tally, error) {
	if s.Threads <= 0 {
		s.Threads = runtime.GOMAXPROCS(0)
	}
	engines := make([]*search.Engine, s.Threads)
	for i := range engines {
		engines[i] = NewPlayer(s.Network, search.DefaultParams, s.Nodes)
	}
	var tally Tally
	err := job.Job[Game]{
		Name:     jobName,
		Dir:      s.Dir,
		Units:    s.Games,
		Shard:    s.Shard,
		Workers:  s.Threads,
		Progress: s.Progress,
		Noun:     "games",
		Settings: settings{Format: gameFormat, Network: s.Network.Checksum(), Nodes: s.Nodes, Seed: s.Seed},
		Work: func(ctx context.Context, worker, unit int) (Game, error) {
			return playGame(ctx, engines[worker], s.Nodes, rand.New(rand.NewPCG(s.Seed, uint64(unit))))
		},
		Observe: func(_ int, g Game) bool {
			tally.Games++
			tally.Positions += len(g.Scores)
			if g.Result > 0 {
				tally.SenteWins++
			} else if g.Result < 0 {
				tally.GoteWins++
			}
			return false
		},
		Status: func() string { return fmt.Sprint(tally.Positions, " positions") },
	}.Run(ctx)
	return tally, err
}
