package proof

import (
	"container/heap"
	"context"
	"errors"

	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/internal/wudao/eval"
	"github.com/kishi/kishi/internal/wudao/opening"
	"github.com/kishi/kishi/wudao"
)

// Only lemmas with at most mostStones, whose proofs seem to cost at least leastCost, are of use to a book.
const mostStones, leastCost = 14, 9

// Strategy returns the winner's moves in the hardest positions of a 5x5 certificate, each of
// which is reached by moves that it has. The solver soon proves the positions beyond them.
// It trusts the certificate, so check that first.
func Strategy(ctx context.Context, dir string, positions int) ([]opening.Entry, error) {
	paths, err := lemmaFiles(dir)
	if err != nil {
		return nil, err
	}
	judge := func(b board.Board) eval.Verdict { return eval.Default().Judge(b, board.Full.Settle(b)) }
	type lemma struct {
		board  board.Board
		script string
	}
	// Only a position's first lemma is kept, which cannot lean on itself by way of others.
	lemmas := map[board.Board]lemma{}
	err = readLemmas(ctx, paths, wudao.MaxSize, func(lost []board.Board, scripts [][]byte) {
		for i, b := range lost {
			if b.Stones() > mostStones {
				continue
			}
			if canonical := board.Full.Canonical(b); judge(canonical).LossCost >= leastCost && lemmas[canonical].script == "" {
				lemmas[canonical] = lemma{b, string(scripts[i])}
			}
		}
	})
	if err != nil {
		return nil, err
	}

	var waiting hardest
	for moves := board.Full.Points; moves != 0 && len(waiting) == 0; moves &= moves - 1 {
		if _, ok := lemmas[board.Full.Canonical(board.Board(0).Play(moves.First()))]; ok {
			waiting = hardest{{Entry: opening.Entry{Move: moves.First(), Proved: true}}}
		}
	}
	if len(waiting) == 0 {
		return nil, errors.New("the certificate does not reach a first move")
	}
	var entries []opening.Entry
	for seen := map[board.Board]bool{}; len(entries) < positions && len(waiting) > 0; {
		e := heap.Pop(&waiting).(costed).Entry
		entries = append(entries, e)
		l := lemmas[board.Full.Canonical(e.Board.Play(e.Move))]
		for _, answer := range answers(l.board, l.script) {
			if canonical := board.Full.Canonical(answer.Board); !seen[canonical] {
				seen[canonical] = true
				// A doubtful position is hard whatever its cost.
				v := judge(canonical)
				heap.Push(&waiting, costed{answer, v.WinCost + max(4-v.Odds, 0)/2})
			}
		}
	}
	return entries, nil
}

// answers returns those of a script's replies that lead to other lemmas. With so many
// points empty, no proof is short enough to stand inside another's script.
func answers(b board.Board, script string) (entries []opening.Entry) {
	const kindShift, lemmaKind, inlineKind, pickKind = 5, 1, 2, 3
	left := board.Full.Empty(b)
	m := left.First()
	for _, code := range []byte(script) {
		point := wudao.Move(code % (1 << kindShift))
		switch code >> kindShift {
		case pickKind:
			m = point
			continue
		case inlineKind:
			return entries
		case lemmaKind:
			entries = append(entries, opening.Entry{Board: b.Play(m), Move: point, Proved: true})
		}
		left &^= m.Bit()
		m = left.First()
	}
	return entries
}

type costed struct {
	opening.Entry
	cost float32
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
