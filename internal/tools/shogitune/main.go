// Shogitune plays the minishogi search against itself at fixed nodes, with other
// parameters or another network, and tunes those parameters by SPSA (tune.go).
//
//	go run ./internal/tools/shogitune -b 'MateInOne=0' -games 1000
//	go run ./internal/tools/shogitune -a 'network=new.nnue' -games 1000
//	go run ./internal/tools/shogitune -tune -games 40000 -o tuning
//
// A player is fields of [search.Params], with network=FILE and nodes=N.
package main

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/signal"
	"reflect"
	"strconv"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/internal/minishogi/search"
	"github.com/kishi/kishi/internal/minishogi/train"
	"github.com/kishi/kishi/internal/play/match/elo"
	"github.com/kishi/kishi/internal/system/job"
	"github.com/kishi/kishi/minishogi"
)

var (
	first   = flag.String("a", "", "the first player")
	second  = flag.String("b", "", "the second player")
	both    = flag.String("both", "", "what the players have in common")
	games   = flag.Int("games", 400, "games to play")
	nodes   = flag.Uint64("nodes", 10_000, "nodes for each move")
	seed    = flag.Uint64("seed", 1, "seed for the openings")
	threads = flag.Int("threads", 0, "pairs at a time (default: all cores)")
	tuning  = flag.Bool("tune", false, "tune the first player's numbers")
	output  = flag.String("o", "", "folder for the games, to resume from and to train on")
)

func main() {
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if err := run(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "shogitune:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context) error {
	a, err := parsePlayer(*both + " " + *first)
	if err != nil {
		return err
	}
	b, err := parsePlayer(*both + " " + *second)
	if err != nil {
		return err
	}
	if *tuning {
		return tune(ctx, a)
	}
	var tally elo.Tally
	status := func() string {
		e := tally.Estimate()
		return fmt.Sprintf("%+.0f Elo (95%%: %+.0f to %+.0f), %d games, pairs %v",
			e.Elo, e.Low, e.High, tally.Count(), tally.Pairs)
	}
	err = job.Job[train.Game]{
		Name:     train.JobName,
		Dir:      *output,
		Settings: map[string]any{"format": train.GameFormat, "a": a.settings(), "b": b.settings()},
		Units:    *games / 2,
		Workers:  *threads,
		Progress: os.Stderr,
		Noun:     "pairs",
		Work:     func(ctx context.Context, _, unit int) (train.Game, error) { return playPair(ctx, a, b, unit) },
		Observe: func(_ int, pair train.Game) bool {
			scores := halfPoints(pair)
			tally.Add(scores[0])
			tally.Add(scores[1])
			tally.Pair(scores[0], scores[1])
			return false
		},
	}.Run(ctx)
	fmt.Printf("%q against %q: %s\n", *first, *second, status())
	return err
}

type player struct {
	params  search.Params
	network *nnue.Network
	nodes   uint64
}

func (p player) settings() map[string]any {
	return map[string]any{"params": p.params, "network": p.network.Checksum(), "nodes": p.nodes, "seed": *seed}
}

func parsePlayer(text string) (p player, err error) {
	p = player{params: search.DefaultParams, network: nnue.Default(), nodes: *nodes}
	for _, setting := range strings.Fields(text) {
		name, value, _ := strings.Cut(setting, "=")
		field := reflect.ValueOf(&p.params).Elem().FieldByName(name)
		switch {
		case name == "network":
			p.network, err = nnue.Load(value)
		case name == "nodes":
			p.nodes, err = strconv.ParseUint(value, 10, 64)
		case field.IsValid():
			var n int64
			n, err = strconv.ParseInt(value, 10, 32)
			field.SetInt(n)
		default:
			err = fmt.Errorf("there is no setting %q", name)
		}
		if err != nil {
			break
		}
	}
	return p, err
}

// halfPoints returns the first player's in each game of a pair.
func halfPoints(pair train.Game) [2]int { return [2]int{1 + pair.Result, 1 - pair.Return.Result} }

// playPair plays one opening twice, first with a as sente.
func playPair(ctx context.Context, a, b player, number int) (train.Game, error) {
	ours := train.NewPlayer(a.network, a.params, a.nodes)
	theirs := train.NewPlayer(b.network, b.params, b.nodes)
	opening, err := evenOpening(ctx, theirs, rand.New(rand.NewPCG(^*seed, uint64(number))))
	if err != nil {
		return train.Game{}, err
	}
	asSente, err := train.Play(ctx, opening, [2]*search.Engine{ours, theirs}, [2]uint64{a.nodes, b.nodes})
	if err != nil {
		return train.Game{}, err
	}
	asGote, err := train.Play(ctx, opening, [2]*search.Engine{theirs, ours}, [2]uint64{b.nodes, a.nodes})
	asSente.Return = &asGote
	return asSente, err
}

// evenOpening draws openings until the engine finds one about even.
func evenOpening(ctx context.Context, e *search.Engine, rng *rand.Rand) (*minishogi.Game, error) {
	const judgeNodes, evenScore = 1000, 300
	for ctx.Err() == nil {
		g, err := train.Opening(ctx, e, rng)
		if err != nil {
			return nil, err
		}
		a, err := e.Search(ctx, g, game.Limits{Nodes: judgeNodes}, nil)
		if err == nil && max(*a.Candidates[0].Score, -*a.Candidates[0].Score) <= evenScore {
			return g, nil
		}
	}
	return nil, ctx.Err()
}
