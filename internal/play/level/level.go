// Package level turns a game's engine into opponents of ten strengths.
//
// Start at [New]. A level below the top reads a fixed, small number of nodes, or none,
// and then draws one of the engine's own candidates (choose.go). It knows no game:
// the numbers come from [game.Game.Strengths], and the moves that are worth a thought
// from [game.MoveFilter].
package level

import (
	"context"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/kishi/kishi/internal/game"
)

// Top is the strongest level. The weakest is 1.
const Top = game.Levels

// memoryMB is enough for the brief searches of a level below the top.
const memoryMB = 8

// Name returns the short name of a level, such as "level3".
func Name(n int) string { return "level" + strconv.Itoa(n) }

// Parse returns the level that has a short name, and whether one has.
func Parse(name string) (n int, ok bool) {
	for n := 1; n <= Top; n++ {
		if name == Name(n) {
			return n, true
		}
	}
	return 0, false
}

// New returns level n of a game. The top level is the built-in engine with the
// given options. The others take only the seed: they use one thread and 8 MB, end
// a search by themselves or sooner if its time is up, and keep nothing between
// moves, so that the seed and the game so far decide each move.
//
// A level is a [game.DeadStoneFinder] if the engine is.
func New(g game.Game, n int, options game.EngineOptions) (game.Engine, error) {
	if n < 1 || n > Top {
		return nil, fmt.Errorf("there is no level %d: choose from 1 to %d", n, Top)
	}
	if n == Top {
		return g.NewEngine(options), nil
	}
	return withStrength(g, func(s game.State) game.Strength { return g.Strengths(s)[n-1] }, options.Seed), nil
}

// withStrength returns a level that reads and chooses as a state's strength says.
func withStrength(g game.Game, strength func(game.State) game.Strength, seed uint64) game.Engine {
	p := &player{g.NewEngine(game.EngineOptions{Threads: 1, MemoryMB: memoryMB, Seed: seed}), strength, seed}
	if finder, ok := p.engine.(game.DeadStoneFinder); ok {
		return struct {
			*player
			game.DeadStoneFinder
		}{p, finder}
	}
	return p
}

// player is a level below the top.
type player struct {
	engine   game.Engine
	strength func(game.State) game.Strength
	seed     uint64
}

// NewGame has nothing to forget.
func (*player) NewGame() {}

// Search implements [game.Engine]. It reports once, with the move that it chose.
func (p *player) Search(ctx context.Context, s game.State, limits game.Limits, report func(game.Analysis)) (game.Analysis, error) {
	// Step 1. Read as the level does. Of the caller's limits only time counts, so
	// that a level is the same opponent wherever it is met.
	began, strength, moves := time.Now(), p.strength(s), s.Moves()
	own := game.Limits{Time: limits.Time, Clock: limits.Clock, Only: limits.Only, Nodes: strength.Nodes, Depth: strength.Depth, Lines: strength.Lines}
	tempting := func(string) bool { return true }
	if filter, ok := s.(game.MoveFilter); ok && len(own.Only) == 0 {
		considered, attractive := filter.PlausibleMoves()
		own.Only, tempting = considered, func(move string) bool { return slices.Contains(attractive, move) }
	}
	a, err := p.read(ctx, s, own, strength.Myopia)
	if err != nil {
		return a, err
	}

	// Step 2. A brief search cannot tell whether a game is over, and even a
	// beginner is owed an opponent who can.
	passed := len(moves) > 0 && moves[len(moves)-1].Text == game.Pass
	idle := !slices.ContainsFunc(a.Candidates, func(c game.Candidate) bool { return tempting(c.Move) })
	if (passed || idle || a.Best == game.Pass) && strength.PassNodes > own.Nodes && ctx.Err() == nil {
		if own, ok := afterSpending(own, time.Since(began)); ok {
			own.Nodes = strength.PassNodes
			strength.Doubt = 0 // the last moves are played well, so that the game ends
			a, err = p.engine.Search(ctx, s, own, nil)
			if err != nil {
				return a, err
			}
		}
	}

	// Step 3. Choose, unless the engine would end the game.
	if a.Best != game.Pass && !a.Resign {
		i := choose(a.Candidates, strength, tempting, p.random(s, len(moves)))
		chosen := a.Candidates[i]
		a.Best, a.Candidates = chosen.Move, slices.Insert(slices.Delete(a.Candidates, i, i+1), 0, chosen)
	}
	a.Candidates, a.Elapsed = a.Candidates[:min(max(limits.Lines, 1), len(a.Candidates))], time.Since(began)
	if report != nil {
		report(a)
	}
	return a, nil
}

// read searches afresh, or only follows the policy if the limits give it no nodes.
func (p *player) read(ctx context.Context, s game.State, limits game.Limits, myopia float64) (game.Analysis, error) {
	p.engine.NewGame()
	ranker, ok := p.engine.(game.PolicyRanker)
	if !ok || limits.Nodes > 0 {
		return p.engine.Search(ctx, s, limits, nil)
	}
	a := ranker.RankByPolicy(s, limits.Only, myopia)
	a.Candidates = a.Candidates[:min(limits.Lines, len(a.Candidates))]
	return a, nil
}

// afterSpending returns the limits for a second search of one move, and whether
// there is time for one.
func afterSpending(limits game.Limits, spent time.Duration) (game.Limits, bool) {
	if limits.Time == 0 && limits.Clock == nil {
		return limits, true
	}
	const movesLeft = 10 // a pass is in question, so the end is near
	limits.Time, limits.Clock = limits.Budget(movesLeft).Target-spent, nil
	return limits, limits.Time > spent
}

// random returns the source of chance for one move.
func (p *player) random(s game.State, moves int) *rand.Rand {
	hash := fnv.New64a()
	fmt.Fprint(hash, p.seed, s.Position(), moves)
	return rand.New(rand.NewPCG(p.seed, hash.Sum64()))
}
