package shogigame

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/mate"
	"github.com/kishi/kishi/minishogi"
)

const (
	// maxFailures is how many checks that fail a proof lists.
	maxFailures = 6
	// sideQueryNodes may be spent on each thing that a proof says beside its result.
	sideQueryNodes = 300_000
)

func names(moves []minishogi.Move) []string {
	all := make([]string, len(moves))
	for i, m := range moves {
		all[i] = m.String()
	}
	return all
}

// lineOf puts a solution in the words of a proof.
func lineOf(found mate.Solution, attacker game.Side) game.Line {
	l := game.Line{Finding: game.Finding{Result: game.Unproved, Side: attacker}, Moves: names(found.Line)}
	switch {
	case found.Result == mate.Mate:
		l.Result, l.Plies = game.Mate, found.AtMost
	case found.Result == mate.None:
		l.Result = game.NoMate
	case len(found.Line) > 0:
		l.Result, l.Plies = game.MateWithin, found.AtMost
	}
	return l
}

// Prove implements [game.Prover]: can the side to move mate by checks?
func (Game) Prove(ctx context.Context, s game.State, q game.Question, o game.EngineOptions) (*game.Proof, error) {
	g := s.(*state).game
	solver := mate.New(o.MemoryMB)
	found := solver.Solve(ctx, g, 0)
	line := lineOf(found, s.ToMove())
	proof := &game.Proof{
		Finding:     line.Finding,
		Line:        line.Moves,
		Moves:       slices.Clone(line.Moves[:min(len(line.Moves), 1)]),
		Nodes:       found.Nodes,
		Failures:    []game.Line{},
		Remarks:     []string{},
		Assumptions: []game.Assumption{},
		Terms:       json.RawMessage("{}"),
	}
	if q.Brief || found.Result == mate.Unknown || s.Outcome() != nil {
		return proof, nil
	}

	checks := g.Position().Checks(nil)
	if len(checks) == 0 {
		proof.Remarks = append(proof.Remarks, "no-checks")
	}
	if found.Result == mate.Mate {
		first, _ := solver.FirstMoves(ctx, g, found.AtMost, 10*sideQueryNodes)
		first = slices.DeleteFunc(first, func(m minishogi.Move) bool { return m == found.Line[0] })
		proof.Moves = append(proof.Moves, names(first)...)
	}
	for _, m := range checks {
		if len(proof.Failures) == maxFailures || slices.Contains(proof.Moves, m.String()) {
			continue
		}
		g.MakeLegal(m)
		if reply := lineOf(solver.Defend(ctx, g, sideQueryNodes), line.Side); reply.Result == game.NoMate {
			reply.Moves = slices.Insert(reply.Moves, 0, m.String())
			proof.Failures = append(proof.Failures, reply)
		}
		g.Undo()
	}
	return proof, nil
}

// Try implements [game.Prover]. The side to move in s attacks, and a move of its is right
// if it still mates, however slowly. Plies count from after the reply.
func (Game) Try(
	ctx context.Context, s game.State, _ json.RawMessage, moves []string, o game.EngineOptions,
) (*game.Reply, error) {
	if len(moves) == 0 {
		return nil, errors.New("there is no move to try")
	}
	end := s.Clone()
	if err := game.PlayAll(end, moves); err != nil {
		return nil, err
	}

	attackerMoved := len(moves)%2 == 1
	solve := (*mate.Solver).Solve
	if attackerMoved {
		solve = (*mate.Solver).Defend
	}
	line := lineOf(solve(mate.New(o.MemoryMB), ctx, end.(*state).game, 0), s.ToMove())
	right := line.Result == game.Mate || line.Result == game.MateWithin || !attackerMoved
	line.Plies = max(line.Plies-1, 0)
	if line.Result == game.Mate && line.Plies == 0 {
		line.Result = game.Mated
	} else if attackerMoved && !end.(*state).game.Position().InCheck() {
		line.Result = game.NoCheck
	}
	return &game.Reply{Line: line, Right: right}, nil
}
