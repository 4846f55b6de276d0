package explain

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/grid"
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

// fight is the main chain of a group that changes hands, with two regions to solve it in.
type fight struct {
	mistake      game.Mistake
	options      game.EngineOptions
	owner        game.Side
	stones       []string
	wide, narrow []string
}

// fightsOf returns those of the largest groups. The narrow region is where the ownership
// changes with the group, and the wide one a line more all round.
func fightsOf(m game.Mistake, o game.EngineOptions) (fights []fight) {
	board, _ := pattern.BoardOf(m.Before) // it is a game of Go
	comparison := gogame.CompareLines(m)
	groups := comparison.Groups()
	for _, g := range groups[:min(len(groups), maxGroups)] {
		chain := mainChain(m, g)
		if chain == nil || len(g.Stones()) < mistake.MinGroupStones {
			continue
		}
		area := comparison.AreaLostWith(chain)
		fights = append(fights, fight{
			mistake: m,
			options: o,
			owner:   game.Side(g.Color - baduk.Black),
			stones:  names(chain),
			wide:    names(slices.Concat(area, grid.Border(&board, area, grid.AllAround))),
			narrow:  names(area),
		})
	}
	return fights
}

func names(points []baduk.Point) (names []string) {
	for _, p := range points {
		names = append(names, p.String())
	}
	return names
}

// prove solves the fight in its wide region. The narrow one assumes more, so it may
// only settle what that left unknown, and never overrule it.
func (f fight) prove(ctx context.Context) *game.MistakeProof {
	half, cancel := withShare(ctx, 2)
	defer cancel()
	wide := f.proveIn(half, f.wide)
	if wide.Better.Result != game.Unproved {
		return wide
	}
	narrow := f.proveIn(ctx, f.narrow)
	agrees := wide.Played.Result == game.Unproved || wide.Played.Result == narrow.Played.Result
	if narrow.Proved && agrees {
		return narrow
	}
	return wide
}

// proveIn leaves the better move unknown if the one played is.
func (f fight) proveIn(ctx context.Context, region []string) *game.MistakeProof {
	m := f.mistake
	proof := &game.MistakeProof{Group: f.stones, Region: region, Owner: f.owner, Better: unknownAfter(m.Better)}
	half, cancel := withShare(ctx, 2)
	defer cancel()
	proof.Played = f.statusAfter(half, m.Played, region)
	if proof.Played.Result == game.Unproved {
		return proof
	}

	proof.Better = f.statusAfter(ctx, m.Better, region)
	if f.owner == m.Before.ToMove() {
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
func (f fight) statusAfter(ctx context.Context, line, region []string) game.ProvedLine {
	question := game.Question{Group: f.stones, Region: region}
	proof, err := tsumego.Prover{}.Prove(ctx, f.mistake.After(line), question, f.options)
	if err != nil {
		return unknownAfter(line) // the stones are too many for the solver's board
	}
	found := game.Line{Finding: proof.Finding, Moves: slices.Concat(line[:1], proof.Line)}
	return game.ProvedLine{Line: found, Assumptions: proof.Assumptions}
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
