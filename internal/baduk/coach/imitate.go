// Package coach trains the weights by which playouts choose their moves.
//
// [Imitate], in this file, makes single moves like those of strong players. That is not
// what a playout is for, and [Balance], in balance.go, goes on to make the mean of many
// playouts agree with a teacher on who will own each point. It follows Silver and Tesauro,
// "Monte-Carlo Simulation Balancing" (2009), with ownership in place of the result. lesson.go
// has the positions that a neural network labels for it.
package coach

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/baduk/playout"
)

// learner is AdaGrad on a policy's weights.
type learner struct {
	policy *playout.Policy
	// doubt is what a sum of squares starts from, which keeps rare features still.
	doubt             float32
	gradient, squares []float32
	touched           []int32
}

func newLearner(policy *playout.Policy, doubt float32) *learner {
	return &learner{policy: policy, doubt: doubt, gradient: make([]float32, playout.Features), squares: make([]float32, playout.Features)}
}

// favour notes that a choice should be more likely, or less if the amount is negative.
func (l *learner) favour(c playout.Choice, amount float32) {
	for _, f := range c.Features {
		if f != 0 {
			if l.gradient[f] == 0 {
				l.touched = append(l.touched, f)
			}
			l.gradient[f] += amount
		}
	}
}

// step changes the weights by what has been noted.
func (l *learner) step(rate float64) {
	for _, f := range l.touched {
		if g := l.gradient[f]; g != 0 {
			l.squares[f] += g * g
			l.policy.Set(int(f), l.policy.Weight(int(f))+g*float32(rate/math.Sqrt(float64(l.doubt+l.squares[f]))))
			l.gradient[f] = 0
		}
	}
	l.touched = l.touched[:0]
}

const (
	imitationRate, imitationDoubt = 0.3, 2
	// The gradient sets the move played against so many that the policy draws.
	imitationDraws = 3
)

// Imitate returns policies that are likely to choose the moves of some games, after one pass
// over them. The small boards' goes on from the large boards'. It calls progress after each position.
func Imitate(ctx context.Context, games []*corpus.Game, seed uint64, progress func()) playout.Policies {
	large, small := corpus.BySize(games)
	p := playout.Policies{Large: playout.NewPolicy()}
	imitate(ctx, p.Large, large, seed, progress)
	p.Small = new(*p.Large)
	if imitate(ctx, p.Small, small, seed, progress); len(large) == 0 {
		*p.Large = *p.Small
	}
	return p
}

func imitate(ctx context.Context, policy *playout.Policy, games []*corpus.Game, seed uint64, progress func()) {
	l, player, random := newLearner(policy, imitationDoubt), new(playout.Player), playout.Random(seed)
	done, total := 0, corpus.CountMoves(games)
	corpus.Mix(games, rand.New(rand.NewPCG(seed, 0)), func(_ int, r *corpus.Replay) bool {
		player.Start(&r.Board, policy)
		player.Consider()
		if player.Ways(r.Move, l.favour); len(l.touched) > 0 {
			for range imitationDraws {
				l.favour(player.Draw(&random), -1.0/imitationDraws)
			}
			l.step(imitationRate * fading(done, total))
		}
		done++
		progress()
		return ctx.Err() == nil
	})
}

// fading is 1 for the first half of a job, and then falls evenly to nothing.
func fading(done, total int) float64 { return min(2*float64(total-done)/float64(total), 1) }
