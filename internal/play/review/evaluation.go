package review

import (
	"math"

	"github.com/kishi/kishi/internal/game"
)

// evaluation is the value of a move for the side that makes it. Its fields are as in [game.Candidate].
type evaluation struct {
	winrate float64
	score   *int
	lead    *float64
	mate    int
	proved  string
	// playouts is how many samples the winrate rests on, or 0 if it is no average of results.
	playouts uint64
	// pv is the principal variation, which begins with the move.
	pv []string
}

func evaluationOf(c game.Candidate) evaluation {
	e := evaluation{
		winrate: c.Winrate,
		score:   c.Score,
		lead:    c.Lead,
		mate:    c.Mate,
		proved:  c.Proved,
		pv:      c.PV,
	}
	if c.Score == nil && c.Lead == nil && c.Mate == 0 {
		e.playouts = c.Visits
	}
	return e
}

func (e evaluation) move() string { return e.pv[0] }

// exact reports whether the evaluation is a mate or a proof, and no estimate.
func (e evaluation) exact() bool { return e.mate != 0 || e.proved != "" }

// negated returns the evaluation for the other side.
func (e evaluation) negated() evaluation {
	e.winrate = 1 - e.winrate
	e.mate = -e.mate
	switch e.proved {
	case game.Win:
		e.proved = game.Loss
	case game.Loss:
		e.proved = game.Win
	}
	if e.score != nil {
		e.score = new(-*e.score)
	}
	if e.lead != nil {
		e.lead = new(-*e.lead)
	}
	return e
}

// backedUp returns the evaluation of a move, given that of the best reply to it, as negamax does.
func (e evaluation) backedUp(move string) evaluation {
	e = e.negated()
	e.pv = append([]string{move}, e.pv...)
	switch {
	case e.mate > 0:
		e.mate++
	case e.mate < 0:
		e.mate--
	}
	return e
}

// forBlack returns the given side's evaluation from Black's point of view.
func (e evaluation) forBlack(side game.Side) Value {
	if side == game.White {
		e = e.negated()
	}
	return Value{Winrate: e.winrate, Score: e.score, Lead: e.lead, Mate: e.mate}
}

// forSide undoes [evaluation.forBlack], as far as a value tells.
func (v Value) forSide(side game.Side) evaluation {
	e := evaluation{winrate: v.Winrate, score: v.Score, lead: v.Lead, mate: v.Mate}
	if side == game.White {
		return e.negated()
	}
	return e
}

// smoothed returns the evaluation of a sound move, averaged with that of the position
// before it if the two are close. A search favours whichever side is to move (the
// odd-even effect), and without this the graph would zigzag.
func (e evaluation) smoothed(before evaluation) evaluation {
	if e.exact() || before.exact() || math.Abs(e.winrate-before.winrate) > blunderLoss {
		return e
	}
	return e.averagedWith(before)
}

// averagedWith returns the evaluation with the mean of its own and another's winrate, score and lead.
func (e evaluation) averagedWith(other evaluation) evaluation {
	e.winrate = (e.winrate + other.winrate) / 2
	if e.score != nil && other.score != nil {
		e.score = new((*e.score + *other.score) / 2)
	}
	if e.lead != nil && other.lead != nil {
		e.lead = new((*e.lead + *other.lead) / 2)
	}
	return e
}

// variance is that of a winrate over n playouts, p(1-p)/n. Laplace's rule of succession
// gives p, so that a short run of wins or losses does not seem certain.
func (e evaluation) variance() float64 {
	if e.playouts == 0 {
		return 0
	}
	n := float64(e.playouts)
	p := (e.winrate*n + 1) / (n + 2)
	return p * (1 - p) / n
}
