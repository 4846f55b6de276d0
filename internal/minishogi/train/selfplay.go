// Package train trains the minishogi network from the engine's own games.
//
// A generation is [SelfPlay] and then [Train]; the first starts from [Untrained].
// game.go plays a game, samples.go turns games into positions with targets, and
// model.go is the network in floating point, with its forward and backward passes.
// job.go adds the checkpoints and the output file of "kishi minishogi train".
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

// JobName and GameFormat mark a folder of games that [Load] reads. Its job's units are
// each a [Game], and its settings have the format as "format".
const (
	JobName    = "minishogi-selfplay"
	GameFormat = 1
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
		Name:     JobName,
		Dir:      s.Dir,
		Units:    s.Games,
		Shard:    s.Shard,
		Workers:  s.Threads,
		Progress: s.Progress,
		Noun:     "games",
		Settings: settings{Format: GameFormat, Network: s.Network.Checksum(), Nodes: s.Nodes, Seed: s.Seed},
		Work: func(ctx context.Context, worker, unit int) (Game, error) {
			e := engines[worker]
			opening, err := Opening(ctx, e, rand.New(rand.NewPCG(s.Seed, uint64(unit))))
			if err != nil {
				return Game{}, err
			}
			return Play(ctx, opening, [2]*search.Engine{e, e}, [2]uint64{s.Nodes, s.Nodes})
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
