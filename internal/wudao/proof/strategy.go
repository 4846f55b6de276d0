package proof

import (
	"container/heap"
	"context"
	"errors"
	"math"

	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/internal/wudao/eval"
	"github.com/kishi/kishi/internal/wudao/opening"
	"github.com/kishi/kishi/wudao"
)

// mostStones is the most that a lemma of use to a book has. Positions with more are soon solved.
const mostStones = 16

// Strategy returns the winner's moves in the hardest positions of a 5x5 certificate, each of
// which is reached by moves that it has. It trusts the certificate, so check that first.
//
// Each move leads to the earliest lemma that any move does. A lemma rests on earlier ones,
// so play goes ever further back in the certificate, and never meets a position twice.
func Strategy(ctx context.Context, dir string, positions int) ([]opening.Entry, error) {
	paths, err := lemmaFiles(dir)
	if err != nil {
		return nil, err
	}
	shape, places := board.Full, map[board.Board]int32{} // from 1
	err = readLemmas(ctx, paths, wudao.MaxSize, func(lost []board.Board) {
		for _, b := range lost {
			if b.Stones() > mostStones {
				continue
			}
			if canonical := shape.Canonical(b); places[canonical] == 0 {
				places[canonical] = int32(len(places) + 1)
			}
		}
	})
	if err != nil {
		return nil, err
	}
	// A position with a move that settles the game is left to the solver, since its proof needs no lemma.
	earliest := func(b board.Board) (best wudao.Move, ok bool) {
		least := int32(math.MaxInt32)
		for moves := shape.Empty(b); moves != 0; moves &= moves - 1 {
			after := b.Play(moves.First())
			if shape.Settle(after).Enemy() >= shape.Majority() {
				return 0, false
			}
			if place := places[shape.Canonical(after)]; place != 0 && place < least {
				best, ok, least = moves.First(), true, place
			}
		}
		return best, ok
	}

	var entries []opening.Entry
	waiting, seen := hardest{{}}, map[board.Board]bool{}
	for len(entries) < positions && len(waiting) > 0 {
		b := heap.Pop(&waiting).(costed).board
		m, ok := earliest(b)
		if !ok {
			continue
		}
		entries, b = append(entries, opening.Entry{Board: b, Move: m, Proved: true}), b.Play(m)
		for moves := shape.Empty(b); moves != 0; moves &= moves - 1 {
			if next := shape.Canonical(b.Play(moves.First())); !seen[next] && next.Stones() < mostStones {
				seen[next] = true
				// A doubtful position is hard whatever its cost.
				v := eval.Default().Judge(next, shape.Settle(next))
				heap.Push(&waiting, costed{next, v.WinCost + max(4-v.Odds, 0)/2})
			}
		}
	}
	if len(entries) == 0 {
		return nil, errors.New("the certificate does not reach a first move")
	}
	return entries, nil
}

type costed struct {
	board board.Board
	cost  float32
}

// hardest is a heap with the greatest cost on top.
type hardest []costed

func (h hardest) Len() int           { return len(h) }
func (h hardest) Less(i, j int) bool { return h[i].cost > h[j].cost }
func (h hardest) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *hardest) Push(x any)        { *h = append(*h, x.(costed)) }

func (h *hardest) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
