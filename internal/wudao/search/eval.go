package search

import (
	"github.com/kishi/kishi/internal/compute/alphabeta"
	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/internal/wudao/eval"
	"github.com/kishi/kishi/wudao"
)

type score = alphabeta.Score

const (
	// oddsScale is the score that multiplies the odds of winning by e.
	oddsScale = 150
	// likeliest bounds the network's scores. Settled stones that decide the game
	// score settledWin, and margin more for each stone that the winner is ahead by.
	likeliest, settledWin, margin score = 2400, 3000, 10
)

// evaluate returns the worth of a board for the side to move, the same for all its images.
func evaluate(network *eval.Network, shape *board.Shape, b board.Board) (value score, settled bool) {
	b = shape.Canonical(b)
	s := shape.Settle(b)
	ahead := score(s.Own() - s.Enemy() + b.Lead())
	switch {
	case s.Own() >= shape.Majority():
		return settledWin + margin*ahead, true
	case s.Enemy() >= shape.Majority():
		return -settledWin + margin*ahead, true
	case shape != board.Full:
		return tempo + stone*ahead/2, false
	}
	return min(max(score(oddsScale*network.Judge(b, s).Odds), -likeliest), likeliest), false
}

// How a position looks to someone who has just learned the rules.
const (
	stone score = 100
	// tempo is half a stone, since the mover is about to place one.
	tempo score = 50
	// threat is for each point on which a side would capture.
	threat score = 15
	// pair is for each two stones side by side, which root each other and can capture.
	pair score = 8
)

// looks returns what a side's stones seem to be worth at a glance.
func looks(p wudao.Position, c wudao.Color) score {
	stones := p.Stones(c)
	right, above := stones>>wudao.Point(1, 0), stones>>wudao.Point(0, 1)
	return stone*score(stones.Count()) + threat*score(p.Capturing(c).Count()) + pair*score((stones&right).Count()+(stones&above).Count())
}
