// Package search is the Wudao engine: alpha-beta with a transposition table in
// search.go, under the iterative deepening of package alphabeta. The evaluation
// is in eval.go.
package search

import (
	"context"

	"github.com/kishi/kishi/internal/alphabeta"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/wudao"
)

// Engine searches Wudao games, one at a time.
type Engine struct{ team *alphabeta.Team[*worker] }

// New returns an engine.
func New(options game.EngineOptions) *Engine {
	return &Engine{alphabeta.NewTeam(options, func() *worker { return new(worker) })}
}

// NewGame forgets what earlier searches learned.
func (e *Engine) NewGame() { e.team.Forget() }

// Search finds a move as [game.Engine] describes.
func (e *Engine) Search(ctx context.Context, g *wudao.Game, limits game.Limits, report func(game.Analysis)) (game.Analysis, error) {
	for _, w := range e.team.Workers() {
		w.game = g.Clone()
	}
	root := alphabeta.Root{
		Name:      func(m alphabeta.Move) string { return wudao.Move(m).String() },
		Glance:    e.team.Workers()[0].glance,
		MovesLeft: g.Position().Empty().Count()/2 + spareMoves, Window: aspirationWindow, Odds: oddsScale,
	}
	for moves := g.LegalMoves(); moves != 0; moves &= moves - 1 {
		root.Moves = append(root.Moves, alphabeta.Move(moves.First()))
	}
	return e.team.Search(ctx, root, limits, report)
}
