package dfpn

import (
	"cmp"
	"math"
	"slices"

	"github.com/kishi/kishi/internal/baduk/solver/guide"
	"github.com/kishi/kishi/internal/baduk/solver/localboard"
)

// generate lists the moves of p that can serve, with any pass last. It also returns
// the illegal cells, and the zone that rules out the other moves.
func (w *worker) generate(
	p *localboard.Position, buffer *moveBuffer,
) (moves []guide.Move, illegal, zone localboard.Bitboard) {
	n := 0
	useless, zone := w.local.Useless(p)
	for left := w.local.Empty(p) &^ useless; left != 0; left &= left - 1 {
		buffer[n].Cell = left.First()
		if w.local.Play(p, left.First(), &buffer[n].Next) {
			n++
		} else {
			illegal |= left & -left
		}
	}
	if p.MayPass() {
		buffer[n].Cell = localboard.Pass
		w.local.Play(p, localboard.Pass, &buffer[n].Next)
		n++
	}
	return buffer[:n], illegal, zone
}

// estimate is the guide's initial proof and disproof numbers for the moves of one position, as indexes
// of initialNumbers. Workers cache recent ones, since a search keeps coming back.
type estimate struct {
	key             uint64
	proof, disproof [guide.MaxMoves]uint8
}

// stepsPerE is how many entries of initialNumbers make a factor of e.
const stepsPerE = 12

var initialNumbers = func() (c [256]proofNumber) {
	for i := range c {
		c[i] = proofNumber(math.Ceil(math.Exp(float64(i) / stepsPerE)))
	}
	return c
}()

// baseLogNumber is the log of the proof number of an even move that takes no effort. It leaves
// room for cheaper ones.
const baseLogNumber = 4

// estimate returns the initial numbers of a position's moves. With base = baseLogNumber +
// Effort*effort, and behind the gap from the best policy logit to the move's,
//
//	log proof    = base - Odds*win + WinPolicy*behind
//	log disproof = base + Odds*win - LossPolicy*behind - 1
func (w *worker) estimate(p *localboard.Position, key uint64, moves []guide.Move) *estimate {
	e := &w.estimates[key%uint64(len(w.estimates))]
	if e.key == key || len(moves) == 0 {
		return e
	}
	e.key = key
	scores := w.evaluate(p, moves)
	top := slices.Max(scores)
	odds := Tuned.Odds * max(-8, min(w.output.Win, 8))
	base := baseLogNumber + Tuned.Effort*max(0, min(w.output.Effort, 10))
	index := func(log float32) uint8 { return uint8(max(0, min(log*stepsPerE, 200))) }
	for i, score := range scores {
		behind := min(top-score, 9)
		e.proof[i] = index(base - odds + Tuned.WinPolicy*behind)
		e.disproof[i] = index(base + odds - Tuned.LossPolicy*behind - 1)
	}
	return e
}

func (w *worker) evaluate(p *localboard.Position, moves []guide.Move) (scores []float32) {
	features := w.extractor.Extract(p, moves)
	w.Guide.Evaluate(&features, &w.output)
	scores = w.output.Moves[:len(moves)]
	if a := w.advice; a != nil && a.Position.Stones == p.Stones && a.Position.Turn == p.Turn {
		for i, m := range moves {
			scores[i] += Tuned.AdviceWeight * (a.Logits[m.Cell] - scores[i])
		}
	}
	return scores
}

func (w *worker) choices(p *localboard.Position) ([]Choice, float64) {
	moves, _, _ := w.generate(p, new(moveBuffer))
	scores := w.evaluate(p, moves)
	choices := make([]Choice, len(moves))
	sum := 0.0
	for i, score := range scores {
		choices[i] = Choice{moves[i], math.Exp(float64(score - slices.Max(scores)))}
		sum += choices[i].Prior
	}
	for i := range choices {
		choices[i].Prior /= sum
	}
	slices.SortStableFunc(choices, func(a, b Choice) int { return cmp.Compare(b.Prior, a.Prior) })
	return choices, float64(w.output.Win)
}

// observe offers a solved position for training.
func (w *worker) observe(p *localboard.Position, moves []guide.Move, v entry) {
	w.Observe(v.nodes, func() guide.Sample {
		best := -1
		if v.proof == 0 {
			best = slices.IndexFunc(moves, func(m guide.Move) bool { return m.Cell == v.move })
		}
		return guide.Sample{Features: w.extractor.Extract(p, moves).Clone(), Best: best, Nodes: v.nodes}
	})
}
