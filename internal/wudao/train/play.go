package train

import (
	"math"
	"math/rand/v2"

	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/internal/wudao/eval"
)

// sample is a position with what a look one move ahead made of it.
type sample struct {
	board                     board.Board
	chance, winCost, lossCost float32
}

const (
	// longestGame ends a game that goes round in a cycle.
	longestGame = 50
	// certain is the odds given to a position that is settled.
	certain = 20
	// A move's risk counts against its cost once the odds that it wins are below caution.
	caution, riskWeight = 3.5, 0.6
	// hindsight is how much of a later surprise goes back to the move before: the λ of TD(λ).
	hindsight = 0.6
	// nearBest is how far a move's chance may fall short and still pass its surprise back.
	nearBest = 0.02
	// mostWhims is the largest share of random moves in a game.
	mostWhims = 0.3
)

// option is a move, with the opponent's view of the position after it.
type option struct {
	board board.Board
	eval.Verdict
	settled bool
	size    float32 // of the opponent's proof of a win
}

// effort ranks the move for a prover. The least is the best.
func (o option) effort() float32 { return o.LossCost + float32(riskWeight*max(o.Odds+caution, 0)) }

func judge(n *eval.Network, b board.Board) option {
	switch s := board.Full.Settle(b); {
	case s.Own() >= board.Full.Majority():
		return option{b, eval.Verdict{Odds: certain}, true, 1}
	case s.Enemy() >= board.Full.Majority():
		return option{b, eval.Verdict{Odds: -certain}, true, 1}
	default:
		v := n.Judge(b, s)
		return option{b, v, false, 1 + float32(eval.Novelty*(roughExp(min(max(v.WinCost, 0), 60))-1))}
	}
}

// roughExp is within 0.4% of math.Exp, which would take a tenth of the time of training.
func roughExp(x float32) float32 {
	x *= math.Log2E
	whole := uint32(x)
	part := x - float32(whole)
	return math.Float32frombits((whole+127)<<23) * (1 + part*(0.6565+0.3435*part))
}

// step is a move of a game, and which of the sample's values rest on its verdict.
type step struct {
	eval.Verdict
	best, cheapest, typical bool
}

// play appends the positions of one game. In half of the games both sides try to
// win. The others follow a branch of a proof: the side that is ahead takes the
// cheapest win, and the other any move, the more often the more it costs to refute.
func play(n *eval.Network, random *rand.Rand, samples []sample) []sample {
	first, proving, whims := len(samples), random.IntN(2) == 0, random.Float64()*mostWhims
	var steps [longestGame]step
	var buffer [25]option
	for b, ply := board.Board(0), 0; ply < longestGame; ply++ {
		options := buffer[:0]
		best, cheapest, size := 0, 0, float32(0)
		for moves := board.Full.Empty(b); moves != 0; moves &= moves - 1 {
			o := judge(n, b.Play(moves.First()))
			options = append(options, o)
			size += o.size
			if o.Odds < options[best].Odds {
				best = len(options) - 1
			}
			if o.effort() < options[cheapest].effort() {
				cheapest = len(options) - 1
			}
		}
		chance := 1 - options[best].Chance()
		samples = append(samples, sample{b, chance, max(options[cheapest].LossCost, 0), float32(math.Log1p(float64(size)))})

		chosen, typical := best, false
		switch {
		case random.Float64() < whims || ply < 2 && random.IntN(2) == 0:
			chosen = random.IntN(len(options))
		case proving && chance > 0.5:
			chosen = cheapest
		case proving:
			typical = true
			left := random.Float32() * size
			for chosen = 0; chosen < len(options)-1 && left > options[chosen].size; chosen++ {
				left -= options[chosen].size
			}
		}
		steps[ply] = step{options[chosen].Verdict, 1-options[chosen].Chance() >= chance-nearBest, chosen == cheapest, typical}
		b = options[chosen].board
		if options[chosen].settled {
			break
		}
	}
	for game, ply := samples[first:], len(samples)-first-2; ply >= 0; ply-- {
		s, next, played := &game[ply], game[ply+1], steps[ply]
		if played.best {
			s.chance = min(max(s.chance+hindsight*(played.Chance()-next.chance), 0), 1)
		}
		if played.cheapest {
			s.winCost += hindsight * (next.lossCost - played.LossCost)
		}
		if played.typical {
			s.lossCost += hindsight * (next.winCost - played.WinCost)
		}
	}
	return samples
}
