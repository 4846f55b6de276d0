package search

import (
	"github.com/kishi/kishi/internal/compute/alphabeta"
	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/internal/wudao/eval"
	"github.com/kishi/kishi/wudao"
)

type score = alphabeta.Score

const (
	// scorePerLogit converts the network's log-odds of winning to a score.
	scorePerLogit = 150
	// maxEval bounds the network's scores.
	maxEval score = 2400
	// Settled stones that decide the game score settledWin, plus settledPerStone for each
	// stone that the winner is ahead by.
	settledWin      score = 3000
	settledPerStone score = 10
)

// evaluate returns the static evaluation of a board for the side to move, the same under every symmetry.
func evaluate(network *eval.Network, shape *board.Shape, b board.Board) (value score, settled bool) {
	b = shape.Canonical(b)
	s := shape.Settle(b)
	ahead := score(s.Own() - s.Enemy() + b.Lead())
	switch {
	case s.Own() >= shape.Majority():
		return settledWin + settledPerStone*ahead, true
	case s.Enemy() >= shape.Majority():
		return -settledWin + settledPerStone*ahead, true
	case shape != board.Full:
		return tempo + stoneValue*ahead/2, false
	}
	value = score(scorePerLogit * network.Evaluate(b, s).Logit)
	return min(max(value, -maxEval), maxEval), false
}

// The terms of a simple heuristic evaluation: how a position looks to someone who has just
// learned the rules. It gives the root moves' priors.
const (
	stoneValue score = 100
	// tempo is half a stone, since the mover is about to place one.
	tempo score = 50
	// threatBonus is for each point on which a side would capture.
	threatBonus score = 15
	// pairBonus is for each two stones side by side, which root each other and can capture.
	pairBonus score = 8
)

// heuristicEval returns the heuristic evaluation of one side's stones.
func heuristicEval(p wudao.Position, c wudao.Color) score {
	stones := p.Stones(c)
	right, above := stones>>wudao.Point(1, 0), stones>>wudao.Point(0, 1)
	pairs := (stones & right).Count() + (stones & above).Count()
	threats := p.Capturing(c).Count()
	return stoneValue*score(stones.Count()) + threatBonus*score(threats) + pairBonus*score(pairs)
}

// evaluateRootMove serves as [alphabeta.Root.StaticEval].
func (w *worker) evaluateRootMove(m alphabeta.Move) score {
	w.game.MakeLegal(wudao.Move(m))
	defer w.game.Undo()
	p := w.game.Position()
	return heuristicEval(p, p.ToMove().Other()) - heuristicEval(p, p.ToMove()) - tempo
}
