package wudaogame

import (
	"cmp"
	"context"
	_ "embed"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/system/disk"
	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/internal/wudao/search"
	"github.com/kishi/kishi/internal/wudao/solver"
	"github.com/kishi/kishi/wudao"
)

const (
	// A problem has so many empty points, and at most one in rarity of them wins.
	minEmpty = 3
	maxEmpty = 10
	rarity   = 3
	// problemNodes is spent on a position. One that needs more is too hard for a person.
	problemNodes = 400_000
	// maxProblems is how many one game gives.
	maxProblems = 3
)

// winningMoves returns the winning moves of a position without a history, if it makes a problem.
func winningMoves(ctx context.Context, exact *solver.Solver, p wudao.Position) wudao.Bitboard {
	g := wudao.NewGame(p)
	empty := p.Empty().Count()
	if empty < minEmpty || empty > maxEmpty || decided(g) {
		return 0
	}
	q := exact.NewQuery(g)
	if !q.Solve(ctx, solver.EveryWin, problemNodes) || rarity*q.With(solver.Win).Count() > empty {
		return 0
	}
	return q.With(solver.Win)
}

func stateAt(p wudao.Position) game.State {
	return &state{game.Setup{"position": p.String()}, wudao.NewGame(p)}
}

// FindProblems implements [game.ProblemSource]. A game gives the rare wins that were missed, the
// latest first, or failing those the first that was found.
func (Game) FindProblems(ctx context.Context, end game.State) (missed []game.Problem) {
	g := end.(*state).game.Clone()
	exact := solver.New(game.EngineOptions{Threads: 1, MemoryMB: 8})
	var found []game.Problem
	played := g.Moves()
	for ply := len(played) - 1; len(missed) < maxProblems && ctx.Err() == nil && g.Undo(); ply-- {
		if wins := winningMoves(ctx, exact, g.Position()); wins != 0 {
			problem := game.Problem{Start: stateAt(g.Position()), After: ply, Line: names(wins)[:1]}
			found = []game.Problem{problem}
			if !wins.Has(played[ply]) {
				missed = append(missed, problem)
			}
		}
	}
	if len(missed) == 0 {
		return found
	}
	return missed
}

//go:embed endgames.txt
var endgames []byte

// endgamesFormat has a position on each line of its body.
var endgamesFormat = disk.Format{
	Name:    "a set of endgames",
	Command: "kishi wudao compose",
	Header:  "kishi wudao endgames %d\n",
}

// ProblemGoal implements [game.ProblemSource].
func (Game) ProblemGoal() string { return game.Win }

// BuiltInProblems implements [game.ProblemSource].
func (Game) BuiltInProblems() (starts []game.State) {
	for line := range strings.Lines(string(endgamesFormat.Unchecked(endgames))) {
		if p, err := wudao.ParsePosition(line); err == nil {
			starts = append(starts, stateAt(p))
		}
	}
	return starts
}

// ComposeEndgames returns a file of problems from the engine's games against itself, so many
// for each number of empty points. Each has one winning move, which is not the obvious capture.
func ComposeEndgames(ctx context.Context, each int, seed uint64) ([]byte, error) {
	random := rand.New(rand.NewPCG(seed, 0))
	options := game.EngineOptions{Threads: 1, MemoryMB: 8}
	engine := search.New(options)
	exact := solver.New(options)
	var chosen []wudao.Position
	counts := map[int]int{} // by empty points
	seen := map[board.Board]bool{}
	for len(chosen) < each*(maxEmpty-minEmpty+1) {
		empty := minEmpty + random.IntN(maxEmpty-minEmpty+1)
		if counts[empty] == each {
			continue
		}
		g, err := engine.SelfPlay(ctx, random, empty)
		if err != nil {
			return nil, err
		}
		p := g.Position()
		wins := winningMoves(ctx, exact, p)
		captures := p.Capturing(p.ToMove())
		canonical := board.Full.Canonical(board.Of(p))
		if wins.Count() == 1 && wins != captures && !seen[canonical] && p.Empty().Count() == empty {
			chosen = append(chosen, p)
			seen[canonical] = true
			counts[empty]++
		}
	}

	slices.SortStableFunc(chosen, func(a, b wudao.Position) int {
		return cmp.Compare(a.Empty().Count(), b.Empty().Count())
	})
	var lines []byte
	for _, p := range chosen {
		lines = append(lines, p.String()+"\n"...)
	}
	return endgamesFormat.Seal(lines), nil
}
