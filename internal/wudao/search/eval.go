package search

import (
	"github.com/kishi/kishi/internal/alphabeta"
	"github.com/kishi/kishi/wudao"
)

type score = alphabeta.Score

const (
	// spareMoves allows on the clock for the points that captures free again.
	spareMoves       = 4
	aspirationWindow = 30
	oddsScale        = 150

	stone score = 100
	// tempo is half a stone, since the mover is about to place one.
	tempo score = 50
	// threat is for each point on which a side would capture.
	threat score = 15
	// pair is for each two stones side by side, which root each other and can capture.
	pair score = 8
	// rim is lost for each stone on the edge, where it can have no root.
	rim score = 12
)

// inner holds the points off the edge of each size of board.
var inner = func() (inner [wudao.MaxSize + 1]wudao.Bitboard) {
	for size := wudao.MinSize; size <= wudao.MaxSize; size++ {
		for file := 1; file < size-1; file++ {
			for rank := 1; rank < size-1; rank++ {
				inner[size] |= wudao.Point(file, rank).Bit()
			}
		}
	}
	return inner
}()

// evaluate returns the worth of a position for the side to move.
func evaluate(p wudao.Position) score {
	return tempo + worth(p, p.ToMove()) - worth(p, p.ToMove().Other())
}

func worth(p wudao.Position, c wudao.Color) score {
	stones := p.Stones(c)
	right, above := stones>>wudao.Point(1, 0), stones>>wudao.Point(0, 1)
	return stone*score(stones.Count()) + threat*score(p.Capturing(c).Count()) +
		pair*score((stones&right).Count()+(stones&above).Count()) -
		rim*score((stones&^inner[p.Size()]).Count())
}
