package shogigame

import (
	"context"
	"slices"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/mate"
	"github.com/kishi/kishi/internal/minishogi/opening"
)

// mistakeNodes may be spent on each question about a mistake, so that a hard one leaves time for the rest.
const mistakeNodes = 500_000

// Explain implements [game.Explainer].
func (g Game) Explain(m game.Mistake) game.Explanation {
	e := game.Explanation{Kind: g.Classify(m), Provable: true}
	if e.Kind != missedMate && e.Kind != allowedMate {
		e.Material = materialOf(m)
	}
	if choice, found := opening.Default().Move(Rules(m.Before), 0); found {
		e.Masters = &game.Precedent{Source: game.OpeningBook, Moves: []game.MoveCount{{Move: choice.Line[0].String()}}}
	}
	return e
}

// ProveMistake implements [game.Explainer]: did the move miss a mate by checks, or allow one?
func (Game) ProveMistake(ctx context.Context, m game.Mistake, o game.EngineOptions) *game.MistakeProof {
	proof := proveMates(ctx, m, mate.New(o.MemoryMB), mistakeNodes)
	if !proof.Proved && !m.MissedWin && !m.AllowedLoss {
		return nil
	}
	return proof
}

func isMate(f game.Finding) bool { return f.Result == game.Mate || f.Result == game.MateWithin }

// proveMates finds who mates after each of the two moves, with so many nodes for each question.
func proveMates(ctx context.Context, m game.Mistake, solver *mate.Solver, nodes uint64) *game.MistakeProof {
	mover := m.Before.ToMove()
	// mateAfter asks whether a side mates after the first move of a line. A mate by the mover counts that move.
	mateAfter := func(line []string, attacker game.Side) game.Line {
		solve := solver.Solve
		if attacker == mover {
			solve = solver.Defend
		}
		found := lineOf(solve(ctx, Rules(m.After(line)), nodes), attacker)
		if !isMate(found.Finding) {
			found.Moves = nil
		} else if attacker == mover {
			found.Plies++
		}
		found.Moves = slices.Insert(found.Moves, 0, line[0])
		return found
	}

	// The engine may win in another way than by checks, and then the solver's own mate is the one missed.
	better := mateAfter(m.Better, mover)
	if !isMate(better.Finding) {
		better = lineOf(solver.Solve(ctx, Rules(m.Before).Clone(), nodes), mover)
	}
	punishment := mateAfter(m.Played, mover.Other())

	proof := &game.MistakeProof{Owner: game.Nobody}
	switch {
	case !isMate(better.Finding):
		proof.Better.Line = mateAfter(m.Better, mover.Other())
		proof.Played.Line = punishment
		proof.Proved = isMate(punishment.Finding) && proof.Better.Result == game.NoMate
	case isMate(punishment.Finding):
		proof.Better.Line = better
		proof.Played.Line = punishment
		proof.Proved = true
	default:
		proof.Better.Line = better
		proof.Played.Line = mateAfter(m.Played, mover)
		proof.Proved = proof.Played.Result == game.NoMate
	}
	return proof
}
