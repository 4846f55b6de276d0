package explain

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/grid"
	"github.com/kishi/kishi/internal/baduk/solver"
	"github.com/kishi/kishi/internal/baduk/study/mistake"
	"github.com/kishi/kishi/internal/baduk/study/pattern"
	"github.com/kishi/kishi/internal/baduk/study/tsumego"
	"github.com/kishi/kishi/internal/game"
)

// maxGroups is how many are tried. In a capturing race both change hands.
const maxGroups = 2

// ProveMistake implements [game.Explainer]. It solves a group that changes hands, with the opponent
// to move after each of the two moves. It returns the first proof, or else the first failure.
func (Mistakes) ProveMistake(ctx context.Context, m game.Mistake, o game.EngineOptions) (first *game.MistakeProof) {
	fights := fightsOf(m, o)
	for i, f := range fights {
		share, cancel := withShare(ctx, len(fights)-i)
		proof := f.prove(share)
		cancel()
		if proof.Proved {
			return proof
		}
		first = cmp.Or(first, proof)
	}
	return first
}

// fight is the main chain of a group that changes hands.
type fight struct {
	mistake    game.Mistake
	comparison *mistake.Comparison
	options    game.EngineOptions
	owner      baduk.Color
	stones     []baduk.Point
}

// fightsOf returns those of the largest groups.
func fightsOf(m game.Mistake, o game.EngineOptions) (fights []fight) {
	comparison := gogame.CompareLines(m)
	groups := comparison.Groups()
	for _, g := range groups[:min(len(groups), maxGroups)] {
		chain := mainChain(m, g)
		if chain != nil && len(g.Stones()) >= mistake.MinGroupStones {
			f := fight{mistake: m, comparison: comparison, options: o, owner: g.Color, stones: chain}
			fights = append(fights, f)
		}
	}
	return fights
}

// regions returns those to try: where the ownership changes with the group, that with a line
// more all round, and none, which leaves the choice to the solver.
func (f fight) regions() [][]baduk.Point {
	board, _ := pattern.BoardOf(f.mistake.Before) // it is a game of Go
	narrow := f.comparison.AreaLostWith(f.stones)
	wide := slices.Concat(narrow, grid.Border(&board, narrow, grid.AllAround))
	return [][]baduk.Point{wide, narrow, nil}
}

// prove returns the results in the first region that settles both moves, whether or not they differ.
func (f fight) prove(ctx context.Context) (proof *game.MistakeProof) {
	regions := f.regions()
	for i, region := range regions {
		proof = f.proveIn(ctx, region, len(regions)-i)
		if proof.Better.Result != game.Unproved {
			break
		}
	}
	return proof
}

// proveIn gives each move one of so many parts of the time that is left, but never more than half to the
// first. It leaves the better move unknown if the one played is.
func (f fight) proveIn(ctx context.Context, region []baduk.Point, parts int) *game.MistakeProof {
	m := f.mistake
	proof := &game.MistakeProof{
		Group:  names(f.stones),
		Region: names(region),
		Owner:  game.Side(f.owner - baduk.Black),
		Better: unknownAfter(m.Better),
	}
	first, cancel := withShare(ctx, max(parts, 2))
	defer cancel()
	proof.Played = f.statusAfter(first, m.Played, region)
	if proof.Played.Result == game.Unproved {
		return proof
	}

	second, cancel := withShare(ctx, parts)
	defer cancel()
	proof.Better = f.statusAfter(second, m.Better, region)
	if proof.Owner == m.Before.ToMove() {
		proof.Proved = faresBetter(proof.Better.Result, proof.Played.Result)
	} else {
		proof.Proved = faresBetter(proof.Played.Result, proof.Better.Result)
	}
	return proof
}

// mainChain returns the largest chain of a group that neither move captures, or nil.
func mainChain(m game.Mistake, g mistake.Group) []baduk.Point {
	afterBetter, _ := pattern.BoardOf(m.After(m.Better)) // it is a game of Go
	afterPlayed, _ := pattern.BoardOf(m.After(m.Played))
	for _, chain := range g.Chains {
		if afterBetter.At(chain[0]) == g.Color && afterPlayed.At(chain[0]) == g.Color {
			return chain
		}
	}
	return nil
}

// withShare returns a context with one of so many equal parts of the time that is left.
func withShare(ctx context.Context, parts int) (context.Context, context.CancelFunc) {
	deadline, limited := ctx.Deadline()
	if !limited {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, time.Until(deadline)/time.Duration(parts))
}

// statusAfter solves the stones after the first move of a line.
func (f fight) statusAfter(ctx context.Context, line []string, region []baduk.Point) game.ProvedLine {
	problem, _ := solver.FromState(f.mistake.After(line)) // it is a game of Go
	problem.Target = f.stones
	problem.Region = region
	problem.OpenRegion = true
	proof, err := tsumego.Prove(ctx, problem, f.options)
	// The only error is that the stones are too many for the solver's board.
	if err != nil || f.begsTheQuestion(&problem.Board, proof) {
		return unknownAfter(line)
	}
	found := game.Line{Finding: proof.Finding, Moves: slices.Concat(line[:1], proof.Line)}
	return game.ProvedLine{Line: found, Assumptions: proof.Assumptions}
}

// begsTheQuestion reports whether a proof may rest on taking as alive some stones that the network doubts.
// The loser's do not matter, since it could only do worse without them.
func (f fight) begsTheQuestion(b *baduk.Board, proof *game.Proof) bool {
	loser := baduk.Empty
	switch proof.Result {
	case "dead":
		loser = f.owner
	case "alive":
		loser = f.owner.Other()
	}
	isDoubtful := func(sign game.Sign) bool {
		stone := pointOf(sign.Cell)
		return b.At(stone) != loser && !f.comparison.LivesEitherWay(b.Chain(stone), b.At(stone))
	}
	return slices.ContainsFunc(proof.Assumptions, func(a game.Assumption) bool {
		return a.Key == "safe" && slices.ContainsFunc(a.Signs, isDoubtful)
	})
}

func names(points []baduk.Point) (names []string) {
	for _, p := range points {
		names = append(names, p.String())
	}
	return names
}

func unknownAfter(line []string) game.ProvedLine {
	unknown := game.Finding{Result: game.Unproved, Side: game.Nobody}
	return game.ProvedLine{Line: game.Line{Finding: unknown, Moves: line[:1]}}
}

// statusRange is the least and the most that a result may mean for a group, from dead to alive.
type statusRange struct{ low, high int }

// statusRanges makes no difference between kos, since that depends on threats elsewhere.
var statusRanges = map[string]statusRange{
	"dead":          {0, 0},
	"ko":            {1, 1},
	"ko-first":      {1, 1},
	"seki":          {2, 2},
	"alive-or-seki": {2, 3},
	"alive":         {3, 3},
}

// faresBetter reports whether one result is surely better for a group than another.
func faresBetter(result, other string) bool {
	first, firstIsKnown := statusRanges[result]
	second, secondIsKnown := statusRanges[other]
	return firstIsKnown && secondIsKnown && first.low > second.high
}
