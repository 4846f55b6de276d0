package network

import (
	"math"

	"github.com/kishi/kishi/internal/baduk/network/kernel"
	"github.com/kishi/kishi/internal/baduk/network/model"
	"github.com/kishi/kishi/internal/baduk/network/position"
)

// Output is a network's evaluation of a position, for the side to move. Its numbers are
// finite, whatever the weights.
type Output struct {
	// Win and Loss are probabilities. What they leave is that of no result.
	Win, Loss float32
	// Lead is the change of komi that would make the game even. Score is the mean of the
	// final margin, and ScoreSquare the mean of its square.
	Lead, Score, ScoreSquare float32
	// ValueError and ScoreError are how far the network expects Win-Loss and Score to move in the short term.
	// VarianceTime grows with how long it expects the result to stay open. A network of version 8 has -1 for all.
	ValueError, ScoreError, VarianceTime float32
	// Policy is the probability of each [position.Move], and zero for an illegal one.
	Policy [position.MaxPoints + 1]float32
	// Ownership is 1 for a point that the side to move will have, and -1 for the opponent's.
	Ownership [position.MaxPoints]float32
}

// MoveTowards interpolates linearly: x += share*(other - x). With a share of 1/n it keeps a running mean.
func (o *Output) MoveTowards(other *Output, share float32) {
	move := func(x *float32, to float32) { *x += share * (to - *x) }
	move(&o.Win, other.Win)
	move(&o.Loss, other.Loss)
	move(&o.Lead, other.Lead)
	move(&o.Score, other.Score)
	move(&o.ScoreSquare, other.ScoreSquare)
	move(&o.ValueError, other.ValueError)
	move(&o.ScoreError, other.ScoreError)
	move(&o.VarianceTime, other.VarianceTime)
	for m, prior := range other.Policy {
		move(&o.Policy[m], prior)
	}
	for m, owner := range other.Ownership {
		move(&o.Ownership[m], owner)
	}
}

// clampOutput bounds a raw output, which absurd weights can make infinite or NaN.
func clampOutput(x float32) float64 {
	const bound = 200
	if x != x {
		return 0
	}
	return float64(min(max(x, -bound), bound))
}

func softplus(x float32) float32 { return float32(math.Log1p(math.Exp(clampOutput(x)))) }

// readOutcome takes the softmax of the logits of a win, a loss and, if the rules allow it, no result.
func (o *Output) readOutcome(in *position.Input, logits []float32) {
	win := math.Exp(clampOutput(logits[0]))
	loss := math.Exp(clampOutput(logits[1]))
	noResult := 0.0
	if in.MayCycle {
		noResult = math.Exp(clampOutput(logits[2]))
	}
	total := win + loss + noResult
	o.Win = float32(win / total)
	o.Loss = float32(loss / total)
}

// readScore must follow readOutcome. The raw scores are of a game that has a result, and one
// without counts as even.
func (o *Output) readScore(m *model.Model, raw []float32) {
	hasResult := o.Win + o.Loss
	mean := float32(clampOutput(raw[0])) * m.ScoreMeanScale
	stdev := softplus(raw[1]) * m.ScoreStdevScale
	o.Score = hasResult * mean
	o.ScoreSquare = hasResult * (mean*mean + stdev*stdev)
	o.Lead = hasResult * float32(clampOutput(raw[2])) * m.LeadScale
}

// readUncertainty reads the raw outputs that follow the scores, as each model version defines them.
func (o *Output) readUncertainty(m *model.Model, raw []float32) {
	const unknown, scoreErrorScaleV9 = -1, 10
	sqrt := func(x float32) float32 { return float32(math.Sqrt(float64(x))) }
	time := raw[3]
	value, score := raw[4], raw[5]
	o.VarianceTime = softplus(time) * m.VarianceTimeScale
	switch {
	case m.Version >= 14:
		o.ValueError = softplus(value/2) * sqrt(m.ValueErrorScale)
		o.ScoreError = softplus(score/2) * sqrt(m.ScoreErrorScale)
	case m.Version >= 10:
		o.ValueError = sqrt(softplus(value) * m.ValueErrorScale)
		o.ScoreError = sqrt(softplus(score) * m.ScoreErrorScale)
	case m.Version == 9:
		o.ValueError = softplus(value)
		o.ScoreError = softplus(score) * scoreErrorScaleV9
	default:
		o.ValueError, o.ScoreError = unknown, unknown
		o.VarianceTime = unknown
	}
}

func (o *Output) readOwnership(in *position.Input, points kernel.Matrix) {
	for at := range in.Width * in.Height {
		raw := points.Data[in.Transform(at)*points.Stride]
		o.Ownership[at] = float32(math.Tanh(clampOutput(raw)))
	}
}

// minLogit, relative to the highest, keeps the probability of a legal move above zero.
const minLogit = -60

// readPolicy takes the softmax over the legal moves. A move's logit is between its ordinary and its
// optimistic one, if the network has both.
func (o *Output) readPolicy(from *model.Model, in *position.Input, points kernel.Matrix, passLogits []float32) {
	pass := in.Width * in.Height
	policy := o.Policy[:pass+1]
	hasOptimisticPolicy := from.PolicyHead.FinalConv.Out > 1
	highest := float32(-math.MaxFloat32)
	for m := range policy {
		logits := passLogits
		if m != pass {
			logits = points.Row(in.Transform(m), 2)
		}
		policy[m] = logits[0]
		if hasOptimisticPolicy {
			policy[m] += in.Optimism * (logits[1] - logits[0])
		}
		if in.Legal[m] && policy[m] > highest {
			highest = policy[m]
		}
	}

	var sum float64
	for m, logit := range policy {
		policy[m] = 0
		if in.Legal[m] {
			policy[m] = float32(math.Exp(max(clampOutput(logit-highest), minLogit)))
			sum += float64(policy[m])
		}
	}
	for m := range policy {
		policy[m] /= float32(sum)
	}
}
