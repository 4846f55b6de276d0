package certificate

import (
	"container/heap"
	"errors"
	"math"

	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/internal/wudao/eval"
	"github.com/kishi/kishi/internal/wudao/opening"
)

const (
	// maxStones is the most that a lemma of use to a book has. Positions with more are soon solved.
	maxStones = 16
	// minHardness is that of a position whose proof takes a few milliseconds.
	minHardness = 8
	// sureLogit is the log-odds of winning below which a position is hard whatever its cost.
	sureLogit = 4
)

// Strategy collects the lemmas of a 5x5 certificate as they are checked, to choose a book's from them.
// The zero value is ready for use.
type Strategy struct {
	heights map[board.Board]uint8 // by canonical board
}

// Add serves as checker.Observer.Lost.
func (s *Strategy) Add(position uint64, height int) {
	if b := board.Board(position); b.Stones() <= maxStones && height < math.MaxUint8 {
		if s.heights == nil {
			s.heights = map[board.Board]uint8{}
		}
		s.heights[b] = uint8(height)
	}
}

// Choose returns up to so many lost positions, which give the winner a move in the hardest positions
// that it can meet by such moves.
func (s *Strategy) Choose(count int) ([]opening.Lost, error) {
	shape := board.Full
	var chosen []opening.Lost
	isChosen := map[board.Board]bool{}
	var queue hardnessHeap
	choose := func(b board.Board) {
		chosen = append(chosen, opening.Lost{Board: b, Height: s.heights[b]})
		isChosen[b] = true
		for moves := shape.Empty(b); moves != 0; moves &= moves - 1 {
			next := b.Play(moves.First())
			if h := Hardness(next); h >= minHardness {
				heap.Push(&queue, queued{board: next, hardness: h, bound: s.heights[b]})
			}
		}
	}

	// A first move is lost for White, or else White is to find a move.
	for moves := shape.Distinct(0, shape.Points); moves != 0; moves &= moves - 1 {
		first := shape.Canonical(board.Board(0).Play(moves.First()))
		if _, lost := s.heights[first]; lost {
			choose(first)
		} else {
			heap.Push(&queue, queued{board: first, hardness: Hardness(first), bound: math.MaxUint8})
		}
	}
	for len(chosen) < count && len(queue) > 0 {
		q := heap.Pop(&queue).(queued)
		if b, needed := s.answer(q, isChosen); needed {
			choose(b)
		}
	}
	if len(chosen) == 0 {
		return nil, errors.New("the certificate does not reach a first move")
	}
	return chosen, nil
}

// answer returns the lowest lemma to which a position has a move, unless one that is chosen will do.
func (s *Strategy) answer(q queued, isChosen map[board.Board]bool) (best board.Board, needed bool) {
	lowest := q.bound
	for moves := board.Full.Empty(q.board); moves != 0; moves &= moves - 1 {
		after := board.Full.Canonical(q.board.Play(moves.First()))
		height, lost := s.heights[after]
		switch {
		case !lost || height >= q.bound:
		case isChosen[after]:
			return 0, false
		case height < lowest:
			best, lowest = after, height
		}
	}
	return best, lowest < q.bound
}

// Hardness estimates the logarithm of the nodes that it takes to prove a win, with more for a doubtful one.
func Hardness(b board.Board) float32 {
	settled := board.Full.Settle(b)
	if settled.Own() >= board.Full.Majority() {
		return 0
	}
	v := eval.Default().Evaluate(b, settled)
	return v.WinCost + max(sureLogit-v.Logit, 0)/2
}

// queued is a position in which the winner is to move, to a lemma below a bound.
type queued struct {
	board    board.Board
	hardness float32
	bound    uint8
}

// hardnessHeap is a max-heap.
type hardnessHeap []queued

func (h hardnessHeap) Len() int           { return len(h) }
func (h hardnessHeap) Less(i, j int) bool { return h[i].hardness > h[j].hardness }
func (h hardnessHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *hardnessHeap) Push(x any)        { *h = append(*h, x.(queued)) }

func (h *hardnessHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
