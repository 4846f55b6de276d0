// Package search is the minishogi engine.
//
// It has the seven techniques of Wang, Chen, Yuan and Chang, "Minishogi on AI
// Game Theory Approach" (2018). Alpha-beta pruning, principal variation search,
// the transposition table and quiescence search are in search.go, where reading
// should start, and move ordering is in order.go. Iterative deepening and
// aspiration windows are in package alphabeta. The evaluation is in eval.go.
package search

import (
	"context"

	"github.com/kishi/kishi/internal/alphabeta"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/minishogi"
)

// Engine searches minishogi games, one at a time.
type Engine struct{ team *alphabeta.Team[*worker] }

// New returns an engine.
func New(options game.EngineOptions) *Engine {
	return &Engine{alphabeta.NewTeam(options, func() *worker { return new(worker) })}
}

// NewGame forgets what earlier searches learned.
func (e *Engine) NewGame() { e.team.Forget() }

// Search finds a move as [game.Engine] describes.
func (e *Engine) Search(ctx context.Context, g *minishogi.Game, limits game.Limits, report func(game.Analysis)) (game.Analysis, error) {
	if _, ending := g.Result(); ending != minishogi.NotOver {
		return game.Analysis{}, game.ErrNoMove
	}
	for _, w := range e.team.Workers() {
		w.game = g.Clone()
	}
	root := alphabeta.Root{
		Name:      func(m alphabeta.Move) string { return minishogi.Move(m).String() },
		Glance:    e.team.Workers()[0].glance,
		MovesLeft: movesLeft, Window: aspirationWindow, Odds: oddsScale,
	}
	moves := e.team.Workers()[0].pick(0, minishogi.NoMove, allMoves)
	for m := moves.next(); m != minishogi.NoMove; m = moves.next() {
		root.Moves = append(root.Moves, alphabeta.Move(m))
	}
	return e.team.Search(ctx, root, limits, report)
}
