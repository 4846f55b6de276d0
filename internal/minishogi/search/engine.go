// Package search is the minishogi engine: a selective alpha-beta search, evaluated
// by the network of package nnue and guided by that of package policy.
//
// Start at search.go, a principal variation search told in steps.
//
//	search.go      pruning, extensions and late move reductions
//	params.go      their margins and depths, which tunable.go changes by name
//	quiescence.go  the quiescence search
//	movepick.go    move ordering, by staged generation
//	history.go     the butterfly, continuation and capture histories, and the killer move
//	see.go         static exchange evaluation (SEE)
//	eval.go        the static evaluation and its cache
//	mateinone.go   a quick test for mate in one
//	worker.go      a thread's search stack, and the repetition rule
//
// Iterative deepening, aspiration windows, Lazy SMP and the transposition table are in
// package alphabeta.
//
// To add a pruning rule, give it a depth and a margin in [Params], and put it in search.go: with
// reverse futility pruning if it cuts off a node, or with late move pruning if it skips a move.
// "kishi match" then plays it against the search without it, given option.NAME=0 for its depth.
// There is no null-move pruning, ProbCut, correction history or test for mate in three, because
// matches at up to 100,000 nodes a move showed no gain from them.
package search

import (
	"context"

	"github.com/kishi/kishi/internal/compute/alphabeta"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/internal/minishogi/policy"
	"github.com/kishi/kishi/minishogi"
)

// Engine searches minishogi games, one at a time.
type Engine struct{ pool *alphabeta.Pool[*worker] }

// New returns an engine. A nil network is the built-in one.
func New(options game.EngineOptions, network *nnue.Network, params Params) *Engine {
	newWorker := func() *worker {
		if network == nil {
			network = nnue.Default()
		}
		return &worker{
			Params:    params,
			evalCache: evalCache{evaluator: nnue.NewEvaluator(network)},
			policy:    policy.NewEvaluator(policy.Default()),
		}
	}
	return &Engine{pool: alphabeta.NewPool(options, newWorker)}
}

// NewGame clears the transposition table and the histories.
func (e *Engine) NewGame() { e.pool.Clear() }

// Trace explains the evaluation of a position.
func (e *Engine) Trace(p *minishogi.Position) string { return e.pool.Workers()[0].evaluator.Trace(p) }

// Search finds a move as [game.Engine] describes.
func (e *Engine) Search(
	ctx context.Context, g *minishogi.Game, limits game.Limits, report func(game.Analysis),
) (game.Analysis, error) {
	if _, ending := g.Result(); ending != minishogi.NotOver {
		return game.Analysis{}, game.ErrNoMove
	}
	for _, w := range e.pool.Workers() {
		w.setRoot(g)
	}

	w := e.pool.Workers()[0]
	position := *g.Position()
	root := alphabeta.Root{
		Name:       func(m alphabeta.Move) string { return minishogi.Move(m).String() },
		StaticEval: w.evaluateRootMove,
		Reduction: func(depth, moveCount int, m alphabeta.Move) int {
			return w.rootReduction(&position, depth, moveCount, minishogi.Move(m))
		},
		MovesLeft:       w.MovesLeft,
		SoftLimit:       float64(w.SoftLimit) / 100,
		AspirationDelta: w.AspirationDelta,
		ScorePerLogit:   nnue.ScorePerLogit,
	}

	// The move picker gives the root moves their first order.
	n := &w.stack[0]
	n.initPicker(minishogi.Move(w.Table.Probe(position.Key()).Move()), false)
	for m := w.nextMove(n); m != minishogi.NoMove; m = w.nextMove(n) {
		root.Moves = append(root.Moves, alphabeta.Move(m))
	}
	return e.pool.Search(ctx, root, limits, report)
}
