// Package search is the minishogi engine: a selective alpha-beta search, evaluated
// by the network of package nnue.
//
// Start at search.go, which is told in steps, with its numbers in params.go and its
// horizon in quiesce.go. Moves are ordered in order.go by what history.go has learned.
// assess.go, exchange.go and mate.go judge without a search, and worker.go has the
// line of play and the repetition rule. Iterative deepening, aspiration windows and
// threads are in package alphabeta.
package search

import (
	"context"

	"github.com/kishi/kishi/internal/compute/alphabeta"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/minishogi"
)

// Engine searches minishogi games, one at a time.
type Engine struct{ team *alphabeta.Team[*worker] }

// New returns an engine. A nil network is the built-in one.
func New(options game.EngineOptions, network *nnue.Network, params Params) *Engine {
	return &Engine{alphabeta.NewTeam(options, func() *worker {
		if network == nil {
			network = nnue.Default()
		}
		return &worker{Params: params, assessor: assessor{evaluator: nnue.NewEvaluator(network)}}
	})}
}

// NewGame forgets what earlier searches learned.
func (e *Engine) NewGame() { e.team.Forget() }

// Trace explains the evaluation of a position.
func (e *Engine) Trace(p *minishogi.Position) string { return e.team.Workers()[0].evaluator.Trace(p) }

// Search finds a move as [game.Engine] describes.
func (e *Engine) Search(ctx context.Context, g *minishogi.Game, limits game.Limits, report func(game.Analysis)) (game.Analysis, error) {
	if _, ending := g.Result(); ending != minishogi.NotOver {
		return game.Analysis{}, game.ErrNoMove
	}
	for _, w := range e.team.Workers() {
		w.setRoot(g)
	}
	w, position := e.team.Workers()[0], *g.Position()
	root := alphabeta.Root{
		Name:   func(m alphabeta.Move) string { return minishogi.Move(m).String() },
		Glance: w.glance,
		Reduction: func(depth, tried int, m alphabeta.Move) int {
			return w.rootReduction(&position, depth, tried, minishogi.Move(m))
		},
		MovesLeft: movesLeft, Patience: patience, Window: aspirationWindow, Odds: nnue.ScorePerLogit,
	}
	n := &w.nodes[0]
	n.begin(minishogi.Move(w.Table.Probe(position.Key()).Move()), false)
	for m := w.next(n); m != minishogi.NoMove; m = w.next(n) {
		root.Moves = append(root.Moves, alphabeta.Move(m))
	}
	return e.team.Search(ctx, root, limits, report)
}
