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
	shape *board.Shape
	table *table
	lemma func(b board.Board, script []byte)
}

// NewProver returns a prover that gives its lemmas to a function, unless that is nil.
func NewProver(shape *board.Shape, megabytes int, lemma func(b board.Board, script []byte)) *Prover {
	return &Prover{shape, newTable(megabytes), lemma}
}

// Know takes some positions as lemmas already.
func (p *Prover) Know(lost []board.Board) {
	var slots [32]slot
	for len(lost) > 0 {
		n := min(len(lost), len(slots))
		for i, b := range lost[:n] {
			slots[i] = p.table.slot(p.shape.Canonical(b) | sizeMark(p.shape.Size))
			p.table.prefetch(slots[i])
		}
		for _, s := range slots[:n] {
			p.table.store(s, proved)
		}
		lost = lost[n:]
	}
}

func (p *Prover) worker(ctx context.Context) *worker {
	w := &worker{network: eval.Default(), table: p.table, lemma: p.lemma}
	w.ask(question{shape: p.shape, past: noPast}, &control{ctx: ctx})
	return w
}

// Prove tries to prove that the side to move wins, or else that it loses.
func (p *Prover) Prove(ctx context.Context, b board.Board, moverWins bool) (ok bool, nodes uint64) {
	w, r := p.worker(ctx), shaky
	for allowance := proofAllowance; r == shaky && !w.stopped && allowance <= 2*proofAllowance; allowance += proofAllowance / 2 {
		r = w.enter(&node{board: b, settled: p.shape.Settle(b), allowance: allowance}, moverWins)
	}
	w.flush()
	return r == won && !w.stopped, w.control.nodes.Load()
}

// Choose returns the move that Prove would try first, on a board that is not full.
func (p *Prover) Choose(b board.Board) wudao.Move {
	w := p.worker(context.Background())
	var order []*node
	for moves := p.shape.Distinct(b, p.shape.Empty(b)); moves != 0; moves &= moves - 1 {
		after := b.Play(moves.First())
		order = append(order, &node{board: after, settled: p.shape.Settle(after), move: moves.First()})
	}
	w.rank(order)
	w.reconsider(order)
	return order[0].move
}

// proofAllowance is how many stones a Prover first lets the winner lose.
const proofAllowance = 10
