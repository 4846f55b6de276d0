package shogigame

import (
	"context"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/mate"
	"github.com/kishi/kishi/minishogi"
)

const (
	// maxProblemPlies is the most plies that a problem has.
	maxProblemPlies = 11
	// problemNodes is spent on each position of a game. A mate that needs more is too hard for a person.
	problemNodes = 30_000
	// maxScannedPlies is how much of a game is looked at, from its end.
	maxScannedPlies = 500
)

// ProblemGoal implements [game.ProblemSource].
func (Game) ProblemGoal() string { return game.Mate }

// BuiltInProblems implements [game.ProblemSource]. Minishogi's are graded, and are in package tsume.
func (Game) BuiltInProblems() []game.State { return nil }

// FindProblems implements [game.ProblemSource]. An attack gives one problem, from where it was first
// short enough; a mate in one move is a problem only if it was missed.
func (Game) FindProblems(ctx context.Context, end game.State) (problems []game.Problem) {
	g := end.(*state).game.Clone()
	played := g.Moves()
	first := max(len(played)-maxScannedPlies, 0)
	for range played[first:] {
		g.Undo()
	}

	p := *g.Position()
	solvers := [2]*mate.Solver{mate.New(8), mate.New(8)}
	var attacking [2]bool // the side's last move was a check in a problem's attack
	for i := first; i <= len(played) && ctx.Err() == nil; i++ {
		side := p.ToMove()
		start := minishogi.NewGame(p)
		found := solvers[side].Solve(ctx, start, problemNodes)
		isProblem := found.Result == mate.Mate && found.AtMost <= maxProblemPlies
		mated := false
		if i < len(played) {
			p.MakeLegal(played[i])
			mated = len(p.LegalMoves(nil)) == 0
		}

		missed := i < len(played) && !mated
		if isProblem && !attacking[side] && (found.AtMost > 1 || missed) {
			// Without its move number, a position is the same problem in every game.
			sfen := start.Position().String()
			setup := game.Setup{"position": sfen[:strings.LastIndex(sfen, " ")]}
			problem, _ := Game{}.StartProblem(setup) // it was a position
			problems = append(problems, game.Problem{Start: problem, After: i, Line: names(found.Line)})
		}
		attacking[side] = (isProblem || attacking[side] && found.Result == mate.Mate) && p.InCheck()
	}
	return problems
}
