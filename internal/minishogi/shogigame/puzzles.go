package shogigame

import (
	"context"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/mate"
	"github.com/kishi/kishi/minishogi"
)

const (
	// maxPuzzlePlies is the most plies that a puzzle has.
	maxPuzzlePlies = 11
	// puzzleNodes is spent on each position of a game. A mate that needs more is no puzzle for a person.
	puzzleNodes = 30_000
	// maxScannedPlies is how much of a game is looked at, from its end.
	maxScannedPlies = 500
)

// PuzzleGoal implements [game.PuzzleSource].
func (Game) PuzzleGoal() string { return game.Mate }

// BuiltInPuzzles implements [game.PuzzleSource]: minishogi has none.
func (Game) BuiltInPuzzles() []game.State { return nil }

// Puzzles implements [game.PuzzleSource]. An attack gives one puzzle, from where it was first
// short enough; a mate in one move is a puzzle only if it was missed.
func (Game) Puzzles(ctx context.Context, end game.State) (puzzles []game.Puzzle) {
	g := end.(*state).game.Clone()
	played := g.Moves()
	first := max(len(played)-maxScannedPlies, 0)
	for range played[first:] {
		g.Undo()
	}

	p := *g.Position()
	solvers := [2]*mate.Solver{mate.New(8), mate.New(8)}
	var attacking [2]bool // the side's last move was a check in a puzzle's attack
	for i := first; i <= len(played) && ctx.Err() == nil; i++ {
		side := p.ToMove()
		start := minishogi.NewGame(p)
		found := solvers[side].Solve(ctx, start, puzzleNodes)
		isPuzzle := found.Result == mate.Mate && found.AtMost <= maxPuzzlePlies
		mated := false
		if i < len(played) {
			p.MakeLegal(played[i])
			mated = len(p.LegalMoves(nil)) == 0
		}

		missed := i < len(played) && !mated
		if isPuzzle && !attacking[side] && (found.AtMost > 1 || missed) {
			// Without its move number, a position is the same puzzle in every game.
			sfen := start.Position().String()
			setup := game.Setup{"position": sfen[:strings.LastIndex(sfen, " ")]}
			problem, _ := Game{}.StartProblem(setup) // it was a position
			puzzles = append(puzzles, game.Puzzle{Start: problem, After: i, Line: names(found.Line)})
		}
		attacking[side] = (isPuzzle || attacking[side] && found.Result == mate.Mate) && p.InCheck()
	}
	return puzzles
}
