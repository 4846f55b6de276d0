// Package policy predicts the moves of strong Go players.
//
// Every legal move gets a score, and the softmax of the scores is the prediction. A
// score has two parts. Nested patterns (Coulom, "Computing Elo Ratings of Move Patterns in
// the Game of Go") and the marked window of package book each add a weight. All other
// features interact through 64 latent factors, much as in Wistuba and Schmidt-Thieme, "Move
// Prediction in Go: Modelling Feature Interactions Using Latent Factors", but gated: each
// feature adds a row to a gate and a row to a value, and the score is the product of the
// gate's positive part and the value.
//
// Start at [Predictor.Guess] here, then features.go, which reads a move from the position in
// view.go, with tactics.go and geometry.go. train.go learns the weights, file.go stores
// them, measure.go tests them, and reason.go names a move's features for people.
package policy

import (
	"math"

	"github.com/kishi/kishi/internal/baduk/playout"
	"github.com/kishi/kishi/internal/vector"
)

// Model is the predictor's weights. It never changes, and is safe for concurrent use.
type Model struct {
	// Each is for some sizes of board, and is unpacked when one is first met.
	large, small func() *weights
}

func (m *Model) weightsFor(area int) *weights {
	if area <= playout.SmallArea {
		return m.small()
	}
	return m.large()
}

// weights is a model for some sizes of board.
type weights struct {
	gates, values []vector.Row // by feature
	patterns      dictionary
}

// factors is the sums of a move's rows.
type factors struct{ gate, value vector.Row }

var zeros vector.Row

func (w *weights) score(f *features, sums *factors) float32 {
	vector.Activate(&sums.gate, &zeros, w.gates, f.picks[:])
	vector.Sum(&sums.value, &zeros, w.values, f.picks[:])
	score := vector.Dot(&sums.gate, &sums.value)
	for _, slot := range f.slots[:f.hits] {
		score += w.patterns.entries[slot].weight
	}
	return score
}

// Guess is a move with its chance of being played.
type Guess struct {
	Move   playout.Point
	Chance float32
}

// Predictor is one goroutine's room for predicting.
type Predictor struct {
	model    *Model
	shapes   *[1 << 16]shape
	view     view
	field    field
	features features
	sums     factors
	guesses  [playout.Cells]Guess
}

// NewPredictor returns a predictor with a model's weights.
func NewPredictor(m *Model) *Predictor { return &Predictor{model: m, shapes: shapeTable()} }

// Guess shares a chance of 1 among some legal moves, none of them a pass. The guesses
// are in the moves' order, and are good until the next call.
func (p *Predictor) Guess(b *playout.Board, moves []playout.Point) []Guess {
	w, guesses := p.model.weightsFor(b.Area()), p.guesses[:len(moves)]
	p.view.look(b, &p.field)
	most := float32(-math.MaxFloat32)
	for i, move := range moves {
		p.view.describe(&p.features, move, &w.patterns, p.shapes, 0)
		guesses[i] = Guess{move, w.score(&p.features, &p.sums)}
		most = max(most, guesses[i].Chance)
	}
	var total float32
	for i := range guesses {
		guesses[i].Chance = exp(guesses[i].Chance - most)
		total += guesses[i].Chance
	}
	for i := range guesses {
		guesses[i].Chance /= total
	}
	return guesses
}

func legal(b *playout.Board, moves []playout.Point) []playout.Point {
	for _, p := range b.Empties() {
		if b.Legal(p) {
			moves = append(moves, p)
		}
	}
	return moves
}

// exp returns e to a power of at most zero, to three digits, and never nothing. Unlike
// math.Exp it is the same on every processor.
func exp(x float32) float32 {
	power := float32(max(x, -40) * math.Log2E)
	whole := int32(power) - 1
	part := power - float32(whole)
	fraction := 1 + float32(part*(0.6951786+float32(part*(0.2261586+float32(part*0.0786628)))))
	return fraction * math.Float32frombits(uint32(whole+127)<<23)
}
