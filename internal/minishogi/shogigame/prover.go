package shogigame

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/mate"
	"github.com/kishi/kishi/minishogi"
)

const (
	// mostFailures is how many checks that fail a proof lists.
	mostFailures = 6
	// asideNodes may be spent on each thing that a proof says beside its result.
	asideNodes = 300_000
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
	g, solver := s.(*state).game, mate.New(o.MemoryMB)
	found := solver.Solve(ctx, g, 0)
	line := lineOf(found, s.ToMove())
	proof := &game.Proof{
		Finding: line.Finding, Line: line.Moves, Moves: slices.Clone(line.Moves[:min(len(line.Moves), 1)]), Nodes: found.Nodes,
		Failures: []game.Line{}, Remarks: []string{}, Assumptions: []game.Assumption{}, Terms: json.RawMessage("{}"),
	}
	if q.Brief || found.Result == mate.Unknown || s.Outcome() != nil {
		return proof, nil
	}

	checks := g.Position().Checks(nil)
	if len(checks) == 0 {
		proof.Remarks = append(proof.Remarks, "no-checks")
	}
	if found.Result == mate.Mate {
		first, _ := solver.FirstMoves(ctx, g, found.AtMost, 10*asideNodes)
		first = slices.DeleteFunc(first, func(m minishogi.Move) bool { return m == found.Line[0] })
		proof.Moves = append(proof.Moves, names(first)...)
	}
	for _, m := range checks {
		if len(proof.Failures) == mostFailures || slices.Contains(proof.Moves, m.String()) {
			continue
		}
		g.MakeLegal(m)
		if reply := lineOf(solver.Defend(ctx, g, asideNodes), line.Side); reply.Result == game.NoMate {
			reply.Moves = slices.Insert(reply.Moves, 0, m.String())
			proof.Failures = append(proof.Failures, reply)
		}
		g.Undo()
	}
	return proof, nil
}

// Try implements [game.Prover]. The side to move in s attacks, and a move of its is right
// if it still mates, however slowly. Plies count from after the reply.
func (Game) Try(ctx context.Context, s game.State, _ json.RawMessage, moves []string, o game.EngineOptions) (*game.Reply, error) {
	if len(moves) == 0 {
		return nil, errors.New("there is no move to try")
	}
	end := s.Clone()
	if err := game.PlayAll(end, moves); err != nil {
		return nil, err
	}
	solve, attacked := (*mate.Solver).Solve, len(moves)%2 == 1
	if attacked {
		solve = (*mate.Solver).Defend
	}
	line := lineOf(solve(mate.New(o.MemoryMB), ctx, end.(*state).game, 0), s.ToMove())
	right := line.Result == game.Mate || line.Result == game.MateWithin || !attacked
	line.Plies = max(line.Plies-1, 0)
	if line.Result == game.Mate && line.Plies == 0 {
		line.Result = game.Mated
	} else if attacked && !end.(*state).game.Position().InCheck() {
		line.Result = game.NoCheck
	}
	return &game.Reply{Line: line, Right: right}, nil
}

const (
	// longestPuzzle is the most plies that a puzzle has.
	longestPuzzle = 11
	// puzzleNodes is spent on each position of a game. A mate that needs more is no puzzle for a person.
	puzzleNodes = 30_000
	// mostPuzzlePlies is how much of a game is looked at, from its end.
	mostPuzzlePlies = 500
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
	first := max(len(played)-mostPuzzlePlies, 0)
	for range played[first:] {
		g.Undo()
	}
	p := *g.Position()
	solvers := [2]*mate.Solver{mate.New(8), mate.New(8)}
	var attacking [2]bool // the side's last move was a check in a puzzle's attack
	for i := first; i <= len(played) && ctx.Err() == nil; i++ {
		side, start := p.ToMove(), minishogi.NewGame(p)
		found := solvers[side].Solve(ctx, start, puzzleNodes)
		isPuzzle := found.Result == mate.Mate && found.AtMost <= longestPuzzle
		mated := false
		if i < len(played) {
			p.MakeLegal(played[i])
			mated = len(p.LegalMoves(nil)) == 0
		}
		if isPuzzle && !attacking[side] && (found.AtMost > 1 || i < len(played) && !mated) {
			// Without its move number, a position is the same puzzle in every game.
			sfen := start.Position().String()
			posed, _ := Game{}.StartProblem(game.Setup{"position": sfen[:strings.LastIndex(sfen, " ")]}) // it was a position
			puzzles = append(puzzles, game.Puzzle{Start: posed, After: i, Line: names(found.Line)})
		}
		attacking[side] = (isPuzzle || attacking[side] && found.Result == mate.Mate) && p.InCheck()
	}
	return puzzles
}
