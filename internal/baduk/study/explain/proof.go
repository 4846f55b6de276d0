package explain

import (
	"context"
	"slices"
	"time"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/study/mistake"
	"github.com/kishi/kishi/internal/baduk/study/pattern"
	"github.com/kishi/kishi/internal/baduk/study/tsumego"
	"github.com/kishi/kishi/internal/game"
)

// ProveMistake implements [game.Explainer]. It solves the largest group that changes hands, with
// the opponent to move after each of the two moves, just as the Proof tab would.
func (Mistakes) ProveMistake(ctx context.Context, m game.Mistake, o game.EngineOptions) *game.MistakeProof {
	groups := gogame.CompareLines(m).Groups()
	if len(groups) == 0 {
		return nil
	}
	target := mainChain(m, groups[0])
	if target == nil {
		return nil
	}

	proof := &game.MistakeProof{Owner: game.Side(groups[0].Color - baduk.Black)}
	for _, stone := range target {
		proof.Group = append(proof.Group, stone.String())
	}
	half, cancel := withHalfTheTime(ctx)
	defer cancel()
	proof.Played = statusAfter(half, m, m.Played, proof.Group, o)
	proof.Better = statusAfter(ctx, m, m.Better, proof.Group, o)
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

func withHalfTheTime(ctx context.Context) (context.Context, context.CancelFunc) {
	deadline, limited := ctx.Deadline()
	if !limited {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, time.Until(deadline)/2)
}

// statusAfter solves some stones after the first move of a line.
func statusAfter(
	ctx context.Context, m game.Mistake, line, stones []string, o game.EngineOptions,
) (status game.ProvedLine) {
	status.Finding = game.Finding{Result: game.Unproved, Side: game.Nobody}
	status.Moves = []string{line[0]}
	proof, err := tsumego.Prover{}.Prove(ctx, m.After(line), game.Question{Group: stones}, o)
	if err != nil {
		return status // the stones are too many for the solver's board
	}
	status.Finding = proof.Finding
	status.Moves = slices.Concat(status.Moves, proof.Line)
	status.Assumptions = proof.Assumptions
	return status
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
