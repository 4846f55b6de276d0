// Package tsume composes minishogi mating problems, and holds the built-in ones.
//
// Start at [ComposeSet]. It has the engine play quick games, and poses each position with every
// small hand that the captured pieces allow (diagram.go). sound.go proves that a diagram has
// one solution, variety.go keeps the set from repeating itself, difficulty.go grades it, and
// set.go is its file. The proofs are those of package mate.
package tsume

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/mate"
	"github.com/kishi/kishi/internal/minishogi/search"
	"github.com/kishi/kishi/internal/minishogi/train"
	"github.com/kishi/kishi/internal/system/job"
	"github.com/kishi/kishi/minishogi"
)

const (
	// gameNodes is spent on each move of a game. Weak play leaves more kings in the open.
	gameNodes    = 100
	maxGamePlies = 80
	// firstPly is where a game's positions stop looking like the start.
	firstPly = 12
	// gamesEach is how many games may be played for each problem that is wanted.
	gamesEach = 500
	// A mate of minLengthened plies or more starts a climb, of at most climbSteps moves. The longer it
	// has become, the more positions are tried.
	minLengthened = 3
	climbSteps    = 20
	triesPerPly   = 120
	// solverMB is far more than a proof within the budget takes.
	solverMB = 16
)

// Problem is a mate by sente, with its main line.
type Problem struct {
	Start minishogi.Position
	Line  []minishogi.Move
}

// Order asks for a set of problems.
type Order struct {
	Seed     uint64
	Count    int
	Workers  int
	Progress io.Writer
}

// ComposeSet returns so many problems, at most one from a game, or fewer if the games run out.
// They do not depend on the number of workers.
func ComposeSet(ctx context.Context, o Order) ([]Problem, error) {
	if o.Workers <= 0 {
		o.Workers = runtime.GOMAXPROCS(0)
	}
	engines := make([]*search.Engine, o.Workers)
	for i := range engines {
		engines[i] = train.NewPlayer(nil, search.DefaultParams, gameNodes)
	}

	set := newSelection(o.Count)
	err := job.Job[[]Problem]{
		Name:     "compose",
		Units:    gamesEach * o.Count,
		Workers:  o.Workers,
		Progress: o.Progress,
		Noun:     "games",
		Status:   func() string { return strconv.Itoa(len(set.problems)) + " problems" },
		Work: func(ctx context.Context, worker, unit int) ([]Problem, error) {
			rng := rand.New(rand.NewPCG(o.Seed, uint64(unit)))
			positions, err := playGame(ctx, engines[worker], rng)
			return problemsOf(ctx, positions, rng), err
		},
		Observe: func(_ int, found []Problem) bool {
			if i := slices.IndexFunc(found, set.wants); i >= 0 {
				set.add(found[i])
			}
			return len(set.problems) == o.Count
		},
	}.Run(ctx)
	return set.problems, err
}

// playGame returns the positions of a game that the engine plays against itself, after its opening.
func playGame(ctx context.Context, e *search.Engine, rng *rand.Rand) (positions []minishogi.Position, err error) {
	g, err := train.Opening(ctx, e, rng)
	if err != nil {
		return nil, err
	}
	for ply := len(g.Moves()); ply < maxGamePlies; ply++ {
		if _, ending := g.Result(); ending != minishogi.NotOver {
			break
		}
		if ply >= firstPly {
			positions = append(positions, *g.Position())
		}
		analysis, err := e.Search(ctx, g, game.Limits{Nodes: gameNodes}, nil)
		if err != nil {
			return nil, err
		}
		move, err := minishogi.ParseMove(analysis.Best)
		if err != nil {
			return nil, err
		}
		g.MakeLegal(move)
	}
	return positions, nil
}

// problemsOf returns the sound problems that some positions give, the longest first.
func problemsOf(ctx context.Context, positions []minishogi.Position, rng *rand.Rand) (problems []Problem) {
	proofs := prover{ctx: ctx, solver: mate.New(solverMB), nodes: composeNodes}
	for _, position := range positions {
		if position.InCheck() {
			continue
		}
		d := diagramOf(position)
		var enough []hand // with which there may be a mate, so that any more would be left over
		for _, h := range d.hands() {
			if slices.ContainsFunc(enough, h.includes) {
				continue
			}
			p, err := proofs.pose(d.withHand(h))
			if !errors.Is(err, errNoMate) {
				enough = append(enough, h)
			}
			if err == nil {
				problems = append(problems, p)
			}
		}
	}
	longestFirst := func(a, b Problem) int { return len(b.Line) - len(a.Line) }
	if len(problems) > 0 {
		problems = append(problems, proofs.lengthen(slices.MinFunc(problems, longestFirst), rng)...)
	}
	slices.SortStableFunc(problems, longestFirst)
	return problems
}

// lengthen climbs from a problem to longer ones, among the positions a few moves from its own.
// Few long mates in games are sound, but many next to a sound one are.
func (pr prover) lengthen(p Problem, rng *rand.Rand) (longer []Problem) {
	if len(p.Line) < minLengthened {
		return nil
	}
	steps := 0
	for try := 0; try < triesPerPly*len(p.Line) && steps < climbSteps; try++ {
		next, err := pr.pose(neighbour(p.Start, rng))
		if err != nil || len(next.Line) < len(p.Line) {
			continue
		}
		if len(next.Line) > len(p.Line) {
			longer = append(longer, next)
		}
		p = next
		steps++
	}
	return longer
}

// positions returns the position before each move of the main line, and the mate.
func (p Problem) positions() []minishogi.Position {
	positions := []minishogi.Position{p.Start}
	for i, move := range p.Line {
		positions = append(positions, after(positions[i], move))
	}
	return positions
}

func after(p minishogi.Position, move minishogi.Move) minishogi.Position {
	p.MakeLegal(move)
	return p
}
