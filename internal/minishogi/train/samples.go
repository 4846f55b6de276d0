package train

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/minishogi"
)

// sample is a quiet position with the mover's win probability as its target.
type sample struct {
	input  nnue.Input
	target float32
	mover  minishogi.Color
	kings  [2]minishogi.Square
}

// targets returns the mover's λ-return before each searched move, the first of which is by the given
// side. That is the search's win probability, mixed with a share lambda of the next position's target
// (Sutton's TD(λ)): 0 learns the search alone, and 1 the result alone. A proved mate is mixed with nothing.
func (g Game) targets(first minishogi.Color, lambda float64) []float32 {
	targets := make([]float32, len(g.Scores))
	var target float64
	for i := len(targets) - 1; i >= 0; i-- {
		searched := nnue.WinProbability(g.Scores[i])
		later := 1 - target
		if i == len(targets)-1 {
			later = searched
			if g.Result != 0 {
				later = float64(1+g.Result*sign(first^minishogi.Color(i%2))) / 2
			}
		}
		target = (1-lambda)*searched + lambda*later
		if isMate(g.Scores[i]) {
			target = math.Round(searched)
		}
		targets[i] = float32(target)
	}
	return targets
}

// replay calls visit with each position that was searched, the move that was chosen, and the index of its score.
func (g Game) replay(visit func(p *minishogi.Position, m minishogi.Move, searched int)) error {
	moves := strings.Fields(g.Moves)
	opening := len(moves) - len(g.Scores)
	if opening < 0 || g.Result < -1 || g.Result > 1 {
		return errors.New("its scores or its result do not fit its moves")
	}

	p := minishogi.Start()
	for i, text := range moves {
		m, err := minishogi.ParseMove(text)
		if err != nil || !p.IsLegal(m) {
			return fmt.Errorf("move %d, %.20q, is not legal", i+1, text)
		}
		if i >= opening {
			visit(&p, m, i-opening)
		}
		p.MakeLegal(m)
	}
	return nil
}

// valueSampler leaves out positions that the search would not evaluate as they
// stand: those in check, and those whose best move captures.
func valueSampler(lambda float64) sampler[sample] {
	return func(samples []sample, g Game) ([]sample, error) {
		var targets []float32
		err := g.replay(func(p *minishogi.Position, m minishogi.Move, searched int) {
			if searched == 0 {
				targets = g.targets(p.ToMove(), lambda)
			}
			if !p.InCheck() && p.At(m.To()) == minishogi.NoPiece {
				samples = append(samples, newSample(p, targets[searched]))
			}
		})
		return samples, err
	}
}

func newSample(p *minishogi.Position, target float32) sample {
	s := sample{
		target: target,
		mover:  p.ToMove(),
		kings:  [2]minishogi.Square{p.King(minishogi.Sente), p.King(minishogi.Gote)},
	}
	var c nnue.Control
	c.Set(p)
	s.input.Set(p, &c)
	return s
}
