package certificate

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

// maxStones is the most that a lemma of use to a book has. Positions with more are soon solved.
const maxStones = 16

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
	shape := board.Full
	lemmaIndex := map[board.Board]int32{} // from 1
	err = readLemmas(ctx, paths, wudao.MaxSize, func(lost []board.Board) {
		for _, b := range lost {
			if b.Stones() > maxStones {
				continue
			}
			if canonical := shape.Canonical(b); lemmaIndex[canonical] == 0 {
				lemmaIndex[canonical] = int32(len(lemmaIndex) + 1)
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
			if index := lemmaIndex[shape.Canonical(after)]; index != 0 && index < least {
				best = moves.First()
				least = index
				ok = true
			}
		}
		return best, ok
	}

	var entries []opening.Entry
	queue := costHeap{{}} // the empty board
	seen := map[board.Board]bool{}
	for len(entries) < positions && len(queue) > 0 {
		b := heap.Pop(&queue).(queued).board
		m, ok := earliest(b)
		if !ok {
			continue
		}
		entries = append(entries, opening.Entry{Board: b, Move: m, Proved: true})
		b = b.Play(m)
		for moves := shape.Empty(b); moves != 0; moves &= moves - 1 {
			if next := shape.Canonical(b.Play(moves.First())); !seen[next] && next.Stones() < maxStones {
				seen[next] = true
				// A doubtful position is hard whatever its cost.
				v := eval.Default().Evaluate(next, shape.Settle(next))
				heap.Push(&queue, queued{board: next, cost: v.WinCost + max(4-v.Logit, 0)/2})
			}
		}
	}
	if len(entries) == 0 {
		return nil, errors.New("the certificate does not reach a first move")
	}
	return entries, nil
}

type queued struct {
	board board.Board
	cost  float32
}

// costHeap is a max-heap by cost.
type costHeap []queued

func (h costHeap) Len() int           { return len(h) }
func (h costHeap) Less(i, j int) bool { return h[i].cost > h[j].cost }
func (h costHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *costHeap) Push(x any)        { *h = append(*h, x.(queued)) }

func (h *costHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
