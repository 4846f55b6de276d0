// Package level turns a game's engine into opponents of ten strengths, and of amateur ranks.
//
// Start at [New]. A level below the top searches a fixed, small number of nodes, or none,
// and then samples one of the engine's own candidates (sample.go). It knows no game:
// the numbers come from [game.Game.Strengths], and the moves that are worth a thought
// from [game.MoveFilter]. [NewRanked] is a level whose candidates come from a [game.Imitator].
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

// rankedPassNodes is the search with which a rank decides whether the game is over.
const rankedPassNodes = 32

// NewRanked returns an opponent of a rank, which is in all else like a level below the top.
func NewRanked(g game.Game, rank game.Rank, seed uint64) (game.Engine, error) {
	if _, ranked := g.(game.RankedGame); !ranked {
		return nil, fmt.Errorf("%s has no ranks such as %v: choose from %s to %s",
			g.Info().Title, rank, Name(1), Name(Top))
	}
	strength := game.Strength{Rank: rank, Temperature: 1, PassNodes: rankedPassNodes}
	return withStrength(g, func(game.State) game.Strength { return strength }, seed), nil
}

// withStrength returns a level that searches and samples as a state's strength says.
func withStrength(g game.Game, strength func(game.State) game.Strength, seed uint64) game.Engine {
	engine := g.NewEngine(game.EngineOptions{Threads: 1, MemoryMB: memoryMB, Seed: seed})
	p := &player{engine: engine, strength: strength, seed: seed}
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
func (p *player) Search(
	ctx context.Context, s game.State, limits game.Limits, report func(game.Analysis),
) (game.Analysis, error) {
	began := time.Now()
	strength := p.strength(s)
	moves := s.Moves()

	// Step 1. Search as the level does. Of the caller's limits only time counts, so
	// that a level is the same opponent wherever it is met.
	own := game.Limits{
		Time:  limits.Time,
		Clock: limits.Clock,
		Only:  limits.Only,
		Nodes: strength.Nodes,
		Depth: strength.Depth,
		Lines: strength.Lines,
	}
	tempting := func(string) bool { return true }
	if filter, ok := s.(game.MoveFilter); ok && len(own.Only) == 0 && strength.Rank == 0 {
		considered, temptingMoves := filter.PlausibleMoves()
		own.Only = considered
		tempting = func(move string) bool { return slices.Contains(temptingMoves, move) }
	}
	a, err := p.analyse(ctx, s, own, strength)
	if err != nil {
		return a, err
	}

	// Step 2. A brief search cannot tell whether a game is over, and even a
	// beginner is owed an opponent who can.
	opponentPassed := len(moves) > 0 && moves[len(moves)-1].Text == game.Pass
	anyTempting := slices.ContainsFunc(a.Candidates, func(c game.Candidate) bool { return tempting(c.Move) })
	mayBeOver := opponentPassed || !anyTempting || a.Best == game.Pass
	if mayBeOver && strength.PassNodes > own.Nodes && ctx.Err() == nil {
		if deeper, ok := remainingTime(own, time.Since(began)); ok {
			deeper.Nodes = strength.PassNodes
			strength.Temperature = 0 // the last moves are played well, so that the game ends
			hopeless := a.Resign
			a, err = p.engine.Search(ctx, s, deeper, nil)
			if err != nil {
				return a, err
			}
			if strength.Rank != 0 {
				a.Resign = hopeless // the search gives up as if its opponent made no mistakes
			}
		}
	}

	// Step 3. Sample a move and put it first, unless the engine would end the game.
	if a.Best != game.Pass && !a.Resign {
		i := sample(a.Candidates, strength, tempting, p.random(s, len(moves)))
		chosen := a.Candidates[i]
		a.Best = chosen.Move
		a.Candidates = slices.Insert(slices.Delete(a.Candidates, i, i+1), 0, chosen)
	}
	lines := min(max(limits.Lines, 1), len(a.Candidates))
	a.Candidates = a.Candidates[:lines]
	a.Elapsed = time.Since(began)
	if report != nil {
		report(a)
	}
	return a, nil
}

// analyse searches afresh, or only follows the policy if the limits give it no nodes.
func (p *player) analyse(
	ctx context.Context, s game.State, limits game.Limits, strength game.Strength,
) (game.Analysis, error) {
	p.engine.NewGame()
	if strength.Rank != 0 {
		return p.engine.(game.Imitator).Imitate(s, limits.Only, strength.Rank, p.seed), nil
	}
	ranker, ok := p.engine.(game.PolicyRanker)
	if !ok || limits.Nodes > 0 {
		return p.engine.Search(ctx, s, limits, nil)
	}
	a := ranker.RankByPolicy(s, limits.Only, strength.Locality)
	a.Candidates = a.Candidates[:min(limits.Lines, len(a.Candidates))]
	return a, nil
}

// remainingTime returns the limits for a second search of one move, and whether
// there is time for one.
func remainingTime(limits game.Limits, spent time.Duration) (game.Limits, bool) {
	if limits.Time == 0 && limits.Clock == nil {
		return limits, true
	}
	const movesLeft = 10 // a pass is in question, so the end is near
	limits.Time = limits.Budget(movesLeft).Target - spent
	limits.Clock = nil
	return limits, limits.Time > spent
}

// random returns the random source for one move.
func (p *player) random(s game.State, moves int) *rand.Rand {
	hash := fnv.New64a()
	fmt.Fprint(hash, p.seed, s.Position(), moves)
	return rand.New(rand.NewPCG(p.seed, hash.Sum64()))
}
