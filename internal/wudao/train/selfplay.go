package train

import (
	"math"
	"math/rand/v2"

	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/internal/wudao/eval"
)

// sample is a position with its training targets, which come from a one-ply search.
type sample struct {
	board                     board.Board
	chance, winCost, lossCost float32
}

const (
	// maxPlies ends a game that goes round in a cycle.
	maxPlies = 50
	// settledLogit is the log-odds given to a position that is settled.
	settledLogit = 20
	// A move's cost has riskWeight*max(safeLogit - its log-odds of winning, 0) added.
	safeLogit  = 3.5
	riskWeight = 0.6
	// lambda is the λ of TD(λ).
	lambda = 0.6
	// greedyTolerance is how far a move's win probability may fall short of the best's, and
	// its TD error still be passed back.
	greedyTolerance = 0.02
	// maxEpsilon is the largest share of random moves in a game, which explores ε-greedily.
	maxEpsilon = 0.3
)

// child is the position after a move, evaluated for the opponent.
type child struct {
	board board.Board
	eval.Evaluation
	settled   bool
	proofSize float32 // of the opponent's proof of a win
}

// cost ranks the move for a prover. The least is the best.
func (c child) cost() float32 { return c.LossCost + float32(riskWeight*max(c.Logit+safeLogit, 0)) }

func evaluate(n *eval.Network, b board.Board) child {
	s := board.Full.Settle(b)
	switch {
	case s.Own() >= board.Full.Majority():
		return child{board: b, Evaluation: eval.Evaluation{Logit: settledLogit}, settled: true, proofSize: 1}
	case s.Enemy() >= board.Full.Majority():
		return child{board: b, Evaluation: eval.Evaluation{Logit: -settledLogit}, settled: true, proofSize: 1}
	}
	v := n.Evaluate(b, s)
	size := fastExp(min(max(v.WinCost, 0), 60))
	return child{board: b, Evaluation: v, proofSize: 1 + float32(eval.Novelty*(size-1))}
}

// fastExp is within 0.4% of math.Exp, which would take a tenth of the time of training.
func fastExp(x float32) float32 {
	x *= math.Log2E
	whole := uint32(x)
	part := x - float32(whole)
	return math.Float32frombits((whole+127)<<23) * (1 + part*(0.6565+0.3435*part))
}

// playedMove is a move's evaluation, and which of the position's targets rest on it.
type playedMove struct {
	eval.Evaluation
	greedy   bool // chance does
	cheapest bool // winCost does
	sampled  bool // lossCost does
}

// playGame appends the positions of one game. In half of the games both sides try to
// win. The others follow a branch of a proof: the side that is ahead takes the
// cheapest win, and the other any move, the more often the more it costs to refute.
func playGame(n *eval.Network, random *rand.Rand, samples []sample) []sample {
	first := len(samples)
	proving := random.IntN(2) == 0
	epsilon := random.Float64() * maxEpsilon
	var played [maxPlies]playedMove
	var buffer [25]child
	var b board.Board
	for ply := range maxPlies {
		// Step 1. A one-ply search gives the targets.
		children := buffer[:0]
		var best, cheapest int
		var totalSize float32
		for moves := board.Full.Empty(b); moves != 0; moves &= moves - 1 {
			c := evaluate(n, b.Play(moves.First()))
			children = append(children, c)
			totalSize += c.proofSize
			if c.Logit < children[best].Logit {
				best = len(children) - 1
			}
			if c.cost() < children[cheapest].cost() {
				cheapest = len(children) - 1
			}
		}
		chance := 1 - children[best].WinProbability()
		samples = append(samples, sample{
			board:    b,
			chance:   chance,
			winCost:  max(children[cheapest].LossCost, 0),
			lossCost: float32(math.Log1p(float64(totalSize))),
		})

		// Step 2. Choose a move.
		chosen := best
		sampled := false
		switch {
		case random.Float64() < epsilon || ply < 2 && random.IntN(2) == 0:
			chosen = random.IntN(len(children))
		case proving && chance > 0.5:
			chosen = cheapest
		case proving:
			sampled = true
			left := random.Float32() * totalSize
			for chosen = 0; chosen < len(children)-1 && left > children[chosen].proofSize; chosen++ {
				left -= children[chosen].proofSize
			}
		}
		played[ply] = playedMove{
			Evaluation: children[chosen].Evaluation,
			greedy:     1-children[chosen].WinProbability() >= chance-greedyTolerance,
			cheapest:   chosen == cheapest,
			sampled:    sampled,
		}
		b = children[chosen].board
		if children[chosen].settled {
			break
		}
	}
	backUp(samples[first:], played[:])
	return samples
}

// backUp turns a game's one-ply targets into λ-returns, by passing each TD error back.
func backUp(game []sample, played []playedMove) {
	for ply := len(game) - 2; ply >= 0; ply-- {
		s, next := &game[ply], game[ply+1]
		move := played[ply]
		if move.greedy {
			s.chance = min(max(s.chance+lambda*(move.WinProbability()-next.chance), 0), 1)
		}
		if move.cheapest {
			s.winCost += lambda * (next.lossCost - move.LossCost)
		}
		if move.sampled {
			s.lossCost += lambda * (next.winCost - move.WinCost)
		}
	}
}
