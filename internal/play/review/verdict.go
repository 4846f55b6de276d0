package review

import (
	"fmt"
	"math"

	"github.com/kishi/kishi/internal/game"
)

// Value is the worth of a position, always for Black or sente.
type Value struct {
	// Winrate estimates the chance of winning, from 0 to 1.
	Winrate float64 `json:"winrate"`
	// Score, Lead and Mate are as in [game.Candidate].
	Score *int     `json:"score,omitempty"`
	Lead  *float64 `json:"lead,omitempty"`
	Mate  int      `json:"mate,omitempty"`
}

// Grade is the quality of a move.
type Grade string

// The grades, from best to worst.
const (
	Best       Grade = "best" // the engine's own choice
	Good       Grade = "good" // another move that loses little or nothing
	Inaccuracy Grade = "inaccuracy"
	Mistake    Grade = "mistake"
	Blunder    Grade = "blunder"
)

// severity is 0 for a move that is no fault, and otherwise from 1 to 3.
func (g Grade) severity() int {
	return map[Grade]int{Inaccuracy: 1, Mistake: 2, Blunder: 3}[g]
}

// Faulty reports whether the grade is that of an inaccuracy or worse.
func (g Grade) Faulty() bool { return g.severity() > 0 }

// Reason says what a faulty move did about a forced end of the game.
type Reason string

// The reasons. A mate is any forced win that the search has seen to its end.
const (
	MissedMate  Reason = "missed-mate"
	AllowedMate Reason = "allowed-mate"
	// ThrewWin is proved on both sides: the game was won before the move, and is not after it.
	ThrewWin Reason = "threw-win"
)

// Describe says what a move with the reason does.
func (r Reason) Describe() string {
	return map[Reason]string{MissedMate: "misses a forced win", AllowedMate: "allows a forced loss", ThrewWin: "throws away a proved win"}[r]
}

// Verdict is the judgement of one move.
type Verdict struct {
	Number int       `json:"number"` // from 1
	Side   game.Side `json:"side"`
	Move   string    `json:"move"`
	Grade  Grade     `json:"grade"`
	Reason Reason    `json:"reason,omitempty"`
	// Loss is the chance of winning, from 0 to 1, that the mover gave up. Of a
	// Monte Carlo search's figure, it is the part that chance does not explain.
	Loss float64 `json:"loss"`
	// Points is what the mover gave up in points, if the engine estimates them.
	Points *float64 `json:"points_lost,omitempty"`
	// Before is the value with the best move to come, and After with this one made.
	Before Value `json:"before"`
	After  Value `json:"after"`
	// Best is the engine's move, and Line its variation, which begins with it.
	Best string   `json:"best"`
	Line []string `json:"line"`
	// Reply is the engine's variation after the move that was played.
	Reply []string `json:"reply"`
}

const (
	// The least loss of each grade.
	inaccuracyLoss = 0.05
	mistakeLoss    = 0.10
	blunderLoss    = 0.20
	// suspectLoss is the loss at first sight that earns a closer look.
	suspectLoss = 0.035
	// Where points are estimated, each counts as a loss of pointLoss. The chance of
	// winning, which a network moves readily, then counts by
	// chanceShare, and only if leastPoints go with it.
	pointLoss, chanceShare, leastPoints = 0.025, 0.5, 0.5
	// shortMate is the most plies in which a mate is a fault to miss or allow
	// even when the game is decided either way.
	shortMate = 6
	// noiseErrors is how many standard errors of a Monte Carlo loss are forgiven.
	noiseErrors = 1.5
	// proofGap is forgiven between a proof and an estimate that favour the same side.
	proofGap = 0.2
)

// opinion is the worth of a move for the side that makes it.
type opinion struct {
	winrate float64
	score   *int
	lead    *float64
	mate    int
	proved  string // as in [game.Candidate]
	// playouts is how many samples the winrate rests on, or 0 if it is no average.
	playouts uint64
	line     []string // begins with the move
}

func opinionOf(c game.Candidate) opinion {
	o := opinion{winrate: c.Winrate, score: c.Score, lead: c.Lead, mate: c.Mate, proved: c.Proved, line: c.PV}
	if c.Score == nil && o.lead == nil && c.Mate == 0 {
		o.playouts = c.Visits
	}
	return o
}

// flipped returns the opinion for the other side.
func (o opinion) flipped() opinion {
	o.winrate, o.mate = 1-o.winrate, -o.mate
	o.proved = map[string]string{game.Win: game.Loss, game.Loss: game.Win, game.Draw: game.Draw}[o.proved]
	if o.score != nil {
		o.score = new(-*o.score)
	}
	if o.lead != nil {
		o.lead = new(-*o.lead)
	}
	return o
}

// behind returns the opinion of a move, given that of the best reply to it.
func (o opinion) behind(move string) opinion {
	o = o.flipped()
	o.line = append([]string{move}, o.line...)
	if o.mate > 0 {
		o.mate++
	} else if o.mate < 0 {
		o.mate--
	}
	return o
}

// value returns the opinion of the given side for Black.
func (o opinion) value(side game.Side) Value {
	if side == game.White {
		o = o.flipped()
	}
	return Value{o.winrate, o.score, o.lead, o.mate}
}

// steadied returns the opinion of a sound move, averaged with that of the position
// before it if the two are close. A search flatters whichever side is to move, and
// without this the graph would be a saw.
func (o opinion) steadied(before opinion) opinion {
	if o.mate != 0 || before.mate != 0 || o.proved != "" || before.proved != "" || math.Abs(o.winrate-before.winrate) > blunderLoss {
		return o
	}
	o.winrate = (o.winrate + before.winrate) / 2
	if o.score != nil && before.score != nil {
		o.score = new((*o.score + *before.score) / 2)
	}
	if o.lead != nil && before.lead != nil {
		o.lead = new((*o.lead + *before.lead) / 2)
	}
	return o
}

func (o opinion) variance() float64 {
	if o.playouts == 0 {
		return 0
	}
	// One imagined win and one loss keep a short run of either from seeming certain.
	n := float64(o.playouts)
	p := (o.winrate*n + 1) / (n + 2)
	return p * (1 - p) / n
}

// lossOf returns what playing one move instead of a better gives up, beyond noise.
func lossOf(better, played opinion) float64 {
	noise := noiseErrors * math.Sqrt(better.variance()+played.variance())
	if (better.proved == "") != (played.proved == "") && (better.winrate > 0.5) == (played.winrate > 0.5) {
		noise += proofGap
	}
	return max(better.winrate-played.winrate-noise, 0)
}

// pointsOf returns the points that playing one move instead of a better gives up, or
// nil if the engine does not estimate them.
func pointsOf(better, played opinion) *float64 {
	if better.lead == nil || played.lead == nil {
		return nil
	}
	return new(max(*better.lead-*played.lead, 0))
}

// harm returns the loss by which a move is graded.
func harm(loss float64, points *float64) float64 {
	switch {
	case points == nil:
		return loss
	case *points < leastPoints:
		return pointLoss * *points
	}
	return max(pointLoss**points, chanceShare*loss)
}

func harmOf(better, played opinion) float64 {
	return harm(lossOf(better, played), pointsOf(better, played))
}

// Cost says what a move gave up, as in "4.5 points" or "12%".
func (v Verdict) Cost() string {
	if v.Points == nil {
		return percent(v.Loss)
	}
	return fmt.Sprintf("%.1f points", *v.Points)
}

// reasonOf says what playing one move instead of a better does about a mate.
func reasonOf(better, played opinion) Reason {
	switch {
	case better.proved == game.Win && (played.proved == game.Loss || played.proved == game.Draw):
		return ThrewWin
	case better.proved != "" && better.proved == played.proved:
		return ""
	case better.mate >= 0 && played.mate < 0:
		return AllowedMate
	case better.mate > 0 && played.mate <= 0:
		return MissedMate
	}
	return ""
}

// gradeOf compares a move with the engine's choice, which is another.
func gradeOf(better, played opinion) (Grade, Reason) {
	loss, reason := harmOf(better, played), reasonOf(better, played)
	short := reason == MissedMate && better.mate <= shortMate || reason == AllowedMate && -played.mate <= shortMate
	switch {
	case loss >= blunderLoss:
		return Blunder, reason
	case loss >= mistakeLoss:
		return Mistake, reason
	case loss >= inaccuracyLoss || short:
		return Inaccuracy, reason
	}
	return Good, ""
}
