package solver

import (
	"context"

	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/internal/wudao/eval"
	"github.com/kishi/kishi/wudao"
)

// Prover proves wins in games without a history, and shows its work as lemmas: each
// says that the side to move loses a position, with a script that package checker can
// follow down to earlier lemmas. Any number of goroutines may use it at once.
type Prover struct {
	shape   *board.Shape
	table   *table
	onLemma func(b board.Board, script []byte)
}

// NewProver returns a prover that gives its lemmas to a function, unless that is nil.
func NewProver(shape *board.Shape, megabytes int, onLemma func(b board.Board, script []byte)) *Prover {
	return &Prover{shape: shape, table: newTable(megabytes), onLemma: onLemma}
}

// AddLemmas takes some positions as already proved lost.
func (p *Prover) AddLemmas(lost []board.Board) {
	var slots [32]slot
	for len(lost) > 0 {
		n := min(len(lost), len(slots))
		for i, b := range lost[:n] {
			slots[i] = p.table.slot(p.shape.Canonical(b) | sizeTag(p.shape.Size))
			p.table.prefetch(slots[i])
		}
		for _, s := range slots[:n] {
			p.table.store(s, proved)
		}
		lost = lost[n:]
	}
}

func (p *Prover) worker(ctx context.Context) *worker {
	w := &worker{network: eval.Default(), table: p.table, onLemma: p.onLemma}
	w.reset(goal{shape: p.shape, history: noHistory}, &control{ctx: ctx})
	return w
}

// proofCaptureBudgets are how many stones a Prover lets the winner lose, iteration by iteration.
var proofCaptureBudgets = []int{10, 15, 20}

// Prove tries to prove that the side to move wins, or else that it loses.
func (p *Prover) Prove(ctx context.Context, b board.Board, moverWins bool) (ok bool, nodes uint64) {
	w := p.worker(ctx)
	var r result
	for _, budget := range proofCaptureBudgets {
		r = w.search(&node{board: b, settled: p.shape.Settle(b), captureBudget: budget}, moverWins)
		if r != conditional || w.stopped {
			break
		}
	}
	w.flushNodes()
	return r == won && !w.stopped, w.control.nodes.Load()
}

// BestMove returns the move that Prove would try first, on a board that is not full.
func (p *Prover) BestMove(b board.Board) wudao.Move {
	w := p.worker(context.Background())
	var order []*node
	for moves := p.shape.Distinct(b, p.shape.Empty(b)); moves != 0; moves &= moves - 1 {
		after := b.Play(moves.First())
		order = append(order, &node{board: after, settled: p.shape.Settle(after), move: moves.First()})
	}
	w.orderMoves(order)
	w.lookAhead(order)
	return order[0].move
}
