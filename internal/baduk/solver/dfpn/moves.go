package dfpn

import (
	"cmp"
	"math"
	"slices"

	"github.com/kishi/kishi/internal/baduk/solver/guide"
	"github.com/kishi/kishi/internal/baduk/solver/localboard"
)

// estimate is the guide's initial proof and disproof numbers for the moves of one position, as indexes
// of initialNumbers. Workers cache recent ones, since a search keeps coming back.
type estimate struct {
	key             uint64
	win             float32 // the log odds
	proof, disproof [localboard.MaxMoves]uint8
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
func (w *worker) estimate(p *localboard.Position, key uint64, moves []localboard.Move, depth guide.Depth) *estimate {
	e := &w.estimates[depth][key%uint64(len(w.estimates[depth]))]
	if e.key == key || len(moves) == 0 {
		return e
	}
	e.key = key
	scores := w.evaluate(p, moves, depth)
	e.win = w.output.Win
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

func (w *worker) evaluate(p *localboard.Position, moves []localboard.Move, depth guide.Depth) (scores []float32) {
	features := w.extractor.Extract(p, moves, depth)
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
	moves, _, _ := w.local.Moves(p, new(moveBuffer))
	scores := w.evaluate(p, moves, guide.Deep)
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

// An unsolved position is taken as decided, for training alone, once it has had leaningNodes and one of its
// numbers is leaningRatio times the other. Its effort is put at leaningEffort times the nodes so far.
const leaningNodes, leaningRatio, leaningEffort = 100, 1000, 2

// observe offers a position for training. Solved ones alone would mislead: of the large positions, those in
// which the target lives are solved far sooner than those in which it dies.
func (w *worker) observe(p *localboard.Position, v entry) {
	if !v.solved() {
		if v.nodes < leaningNodes || max(v.proof, v.disproof) < leaningRatio*min(v.proof, v.disproof) {
			return
		}
		v.nodes *= leaningEffort
	}
	won := v.proof < v.disproof
	w.Observe(guide.Sample{Extractor: w.extractor, Position: *p, Won: won, Move: v.move, Nodes: v.nodes})
}
