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
	// A puzzle has so many empty points, and at most one in rarity of them wins.
	fewestEmpty, mostEmpty, rarity = 3, 10, 3
	// puzzleNodes is spent on a position. One that needs more is no puzzle for a person.
	puzzleNodes = 400_000
	// mostPuzzles is how many one game gives.
	mostPuzzles = 3
)

// winningMoves returns those of a position without a history, if it makes a puzzle.
func winningMoves(ctx context.Context, exact *solver.Solver, p wudao.Position) wudao.Bitboard {
	g, empty := wudao.NewGame(p), p.Empty().Count()
	if empty < fewestEmpty || empty > mostEmpty || decided(g) {
		return 0
	}
	q := exact.Begin(g)
	if !q.Pursue(ctx, solver.EveryWin, puzzleNodes) || rarity*q.With(solver.Win).Count() > empty {
		return 0
	}
	return q.With(solver.Win)
}

func posed(p wudao.Position) game.State {
	return &state{game.Setup{"position": p.String()}, wudao.NewGame(p)}
}

// Puzzles implements [game.PuzzleSource]. A game gives the rare wins that were missed, the
// latest first, or failing those the first that was found.
func (Game) Puzzles(ctx context.Context, end game.State) (missed []game.Puzzle) {
	g, exact := end.(*state).game.Clone(), solver.New(game.EngineOptions{Threads: 1, MemoryMB: 8})
	var found []game.Puzzle
	for played := g.Moves(); len(missed) < mostPuzzles && ctx.Err() == nil && g.Undo(); played = played[:len(played)-1] {
		if wins := winningMoves(ctx, exact, g.Position()); wins != 0 {
			puzzle := game.Puzzle{Start: posed(g.Position()), After: len(played) - 1, Line: names(wins)[:1]}
			found = []game.Puzzle{puzzle}
			if !wins.Has(played[len(played)-1]) {
				missed = append(missed, puzzle)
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
var endgamesFormat = disk.Format{Name: "a set of endgames", Command: "kishi wudao compose", Header: "kishi wudao endgames %d\n"}

// PuzzleGoal implements [game.PuzzleSource].
func (Game) PuzzleGoal() string { return game.Win }

// BuiltInPuzzles implements [game.PuzzleSource].
func (Game) BuiltInPuzzles() (starts []game.State) {
	for line := range strings.Lines(string(endgamesFormat.Unchecked(endgames))) {
		if p, err := wudao.ParsePosition(line); err == nil {
			starts = append(starts, posed(p))
		}
	}
	return starts
}

// ComposeEndgames returns a file of puzzles from the engine's games against itself, so many
// for each number of empty points. Each has one winning move, which is not the obvious capture.
func ComposeEndgames(ctx context.Context, each int, seed uint64) ([]byte, error) {
	random, options := rand.New(rand.NewPCG(seed, 0)), game.EngineOptions{Threads: 1, MemoryMB: 8}
	engine, exact := search.New(options), solver.New(options)
	var chosen []wudao.Position
	counts, seen := map[int]int{}, map[board.Board]bool{}
	for len(chosen) < each*(mostEmpty-fewestEmpty+1) {
		empty := fewestEmpty + random.IntN(mostEmpty-fewestEmpty+1)
		if counts[empty] == each {
			continue
		}
		g, err := engine.SelfPlay(ctx, random, empty)
		if err != nil {
			return nil, err
		}
		p := g.Position()
		wins, captures, image := winningMoves(ctx, exact, p), p.Capturing(p.ToMove()), board.Full.Canonical(board.Of(p))
		if wins.Count() == 1 && wins != captures && !seen[image] && p.Empty().Count() == empty {
			chosen, seen[image] = append(chosen, p), true
			counts[empty]++
		}
	}
	slices.SortStableFunc(chosen, func(a, b wudao.Position) int { return cmp.Compare(a.Empty().Count(), b.Empty().Count()) })
	var lines []byte
	for _, p := range chosen {
		lines = append(lines, p.String()+"\n"...)
	}
	return endgamesFormat.Seal(lines), nil
}
