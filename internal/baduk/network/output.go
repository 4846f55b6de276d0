package network

import (
	"math"

	"github.com/kishi/kishi/internal/baduk/network/kernel"
	"github.com/kishi/kishi/internal/baduk/network/model"
	"github.com/kishi/kishi/internal/baduk/network/position"
)

// Output is what a network makes of a position, for the side to move. Its numbers are
// finite, whatever the weights.
type Output struct {
	// Win and Loss are chances. What they leave is that of a game without a result.
	Win, Loss float32
	// Lead is the change of komi that would make the game even. Score is the expected
	// final margin, and Square the expected square of that.
	Lead, Score, Square float32
	// Policy is the chance of each [position.Move], and zero for an illegal one.
	Policy [position.MaxPoints + 1]float32
	// Ownership is 1 for a point that the side to move will have, and -1 for the opponent's.
	Ownership [position.MaxPoints]float32
}

// turn returns where a point is on the board as the network is shown it.
func turn(in *position.Input, at int) int {
	x, y := at%in.Width, at/in.Width
	if in.Symmetry&1 != 0 {
		y = in.Height - 1 - y
	}
	if in.Symmetry&2 != 0 {
		x = in.Width - 1 - x
	}
	if in.Symmetry&4 != 0 && in.Width == in.Height {
		x, y = y, x
	}
	return y*in.Width + x
}

// tame bounds an output, which absurd weights can make infinite or no number at all.
func tame(x float32) float64 {
	const bound = 200
	if x != x {
		return 0
	}
	return float64(min(max(x, -bound), bound))
}

// readValue takes the outputs of the layers Outcome and Score, each padded.
func (o *Output) readValue(m *model.Model, in *position.Input, row []float32) {
	win, loss, void := math.Exp(tame(row[0])), math.Exp(tame(row[1])), 0.0
	if in.MayCycle {
		void = math.Exp(tame(row[2]))
	}
	o.Win, o.Loss = float32(win/(win+loss+void)), float32(loss/(win+loss+void))

	// The scores are of a game that has a result, and one without counts as even.
	scores, decided := row[kernel.Step:], o.Win+o.Loss
	mean, spread := float32(tame(scores[0]))*m.ScoreScale, softplus(scores[1])*m.SpreadScale
	o.Score, o.Square, o.Lead = decided*mean, decided*(mean*mean+spread*spread), decided*float32(tame(scores[2]))*m.LeadScale
}

func softplus(x float32) float32 { return float32(math.Log1p(math.Exp(tame(x)))) }

// MoveTowards takes each number a share of the way to another output's.
func (o *Output) MoveTowards(other *Output, share float32) {
	move := func(x *float32, to float32) { *x += share * (to - *x) }
	move(&o.Win, other.Win)
	move(&o.Loss, other.Loss)
	move(&o.Lead, other.Lead)
	move(&o.Score, other.Score)
	move(&o.Square, other.Square)
	for m, prior := range other.Policy {
		move(&o.Policy[m], prior)
	}
	for m, owner := range other.Ownership {
		move(&o.Ownership[m], owner)
	}
}

func (o *Output) readOwnership(in *position.Input, points kernel.Matrix) {
	for at := range in.Width * in.Height {
		o.Ownership[at] = float32(math.Tanh(tame(points.Data[turn(in, at)*points.Stride])))
	}
}

func (o *Output) readPolicy(from *model.Model, in *position.Input, points kernel.Matrix, pass []float32) {
	policy := o.Policy[:in.Width*in.Height+1]
	highest := float32(-math.MaxFloat32)
	for m := range policy {
		logits := pass
		if m < len(policy)-1 {
			logits = points.Row(turn(in, m), 2)
		}
		policy[m] = logits[0]
		if from.Policy.Last.Out > 1 {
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
			policy[m] = float32(math.Exp(max(tame(logit-highest), leastLogit)))
			sum += float64(policy[m])
		}
	}
	for m := range policy {
		policy[m] /= float32(sum)
	}
}

// leastLogit keeps the chance of a legal move above zero.
const leastLogit = -60
