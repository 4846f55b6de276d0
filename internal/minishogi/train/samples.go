package train

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/internal/system/disk"
	"github.com/kishi/kishi/internal/system/job"
	"github.com/kishi/kishi/minishogi"
)

// sample is a quiet position with the mover's win probability as its target.
type sample struct {
	input  nnue.Input
	target float32
	mover  minishogi.Color
	kings  [2]minishogi.Square
}

// Data is a training set and a validation set.
type Data struct{ training, validation []sample }

// Sizes returns the numbers of each.
func (d Data) Sizes() (training, validation int) { return len(d.training), len(d.validation) }

// validationEvery holds out one game in so many for validation.
const validationEvery = 25

// Load reads folders of self-play games. A position's target is its search's
// win probability, mixed with a share lambda of the next position's target
// (Sutton's TD(λ)): 0 learns the search alone, and 1 the result alone. A game that
// several folders hold counts once.
func Load(dirs []string, lambda float64) (Data, error) {
	var d Data
	seen := map[gameID]bool{}
	for _, dir := range dirs {
		if err := d.load(dir, lambda, seen); err != nil {
			return d, err
		}
	}
	if len(d.training) == 0 || len(d.validation) == 0 {
		return d, fmt.Errorf("there are too few games: one in %d is kept for validation", validationEvery)
	}
	return d, nil
}

// gameID is all that a game depends on.
type gameID struct {
	settings string
	number   int
}

func (d *Data) load(dir string, lambda float64, seen map[gameID]bool) error {
	saved, err := job.Read[Game](dir)
	if err != nil {
		return err
	}
	var s settings
	if saved.Name != JobName || json.Unmarshal(saved.Settings, &s) != nil {
		return fmt.Errorf("%s does not hold minishogi self-play games", dir)
	}
	if err := disk.CheckVersion(s.Format, GameFormat); err != nil {
		return fmt.Errorf("%s: %w", dir, err)
	}
	for _, u := range saved.Units {
		id := gameID{settings: string(saved.Settings), number: u.Number}
		if seen[id] {
			continue
		}
		seen[id] = true

		into := &d.training
		if u.Number%validationEvery == 0 {
			into = &d.validation
		}
		for g := &u.Result; g != nil; g = g.Return {
			*into, err = g.appendSamples(*into, lambda)
			if err != nil {
				return fmt.Errorf("%s: game %d: %w", dir, u.Number, err)
			}
		}
	}
	return nil
}

// targets returns the mover's λ-return before each searched move. The first is by the given side.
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
		targets[i] = float32(target)
	}
	return targets
}

// appendSamples leaves out positions that the search would not evaluate as they
// stand: those in check, and those whose best move captures.
func (g Game) appendSamples(samples []sample, lambda float64) ([]sample, error) {
	moves := strings.Fields(g.Moves)
	opening := len(moves) - len(g.Scores)
	if opening < 0 || g.Result < -1 || g.Result > 1 {
		return nil, errors.New("its scores or its result do not fit its moves")
	}

	targets := g.targets(minishogi.Color(opening%2), lambda)
	p := minishogi.Start()
	for i, text := range moves {
		m, err := minishogi.ParseMove(text)
		if err != nil || !p.IsLegal(m) {
			return nil, fmt.Errorf("move %d, %.20q, is not legal", i+1, text)
		}
		if i >= opening && !p.InCheck() && p.At(m.To()) == minishogi.NoPiece {
			samples = append(samples, newSample(&p, targets[i-opening]))
		}
		p.MakeLegal(m)
	}
	return samples, nil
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
