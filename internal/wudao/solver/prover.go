package solver

import (
	"context"
	"slices"

	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/internal/wudao/eval"
	"github.com/kishi/kishi/wudao"
)

// Lemma says that the side to move loses a position, or if a draw suffices, does not win it.
type Lemma struct {
	Board        board.Board
	DrawSuffices bool
}

// Prover proves results in games without a history, and shows its work as lemmas, each with a script
// that package checker can follow down to earlier ones. Any number of goroutines may use it at once.
type Prover struct {
	shape   *board.Shape
	table   *table
	onLemma func(l Lemma, script []byte)
}

// NewProver returns a prover that gives its lemmas to a function, unless that is nil.
func NewProver(shape *board.Shape, megabytes int, onLemma func(l Lemma, script []byte)) *Prover {
	return &Prover{shape: shape, table: newTable(megabytes), onLemma: onLemma}
}

// AddLemmas takes some lemmas as proved.
func (p *Prover) AddLemmas(lemmas []Lemma) {
	var slots [32]slot
	for len(lemmas) > 0 {
		n := min(len(lemmas), len(slots))
		for i, l := range lemmas[:n] {
			slots[i] = p.table.slot(p.shape.Canonical(l.Board) | goalTags(p.shape, l.DrawSuffices))
			p.table.prefetch(slots[i])
		}
		for _, s := range slots[:n] {
			p.table.store(s, proved)
		}
		lemmas = lemmas[n:]
	}
}

func (p *Prover) worker(ctx context.Context, drawSuffices bool) *worker {
	w := &worker{network: eval.Default(), table: p.table, onLemma: p.onLemma}
	w.reset(goal{shape: p.shape, drawSuffices: drawSuffices, history: noHistory}, &control{ctx: ctx})
	return w
}

// proofCaptureBudgets are how many stones a Prover lets the winner lose, iteration by iteration.
// The first is selective.
var proofCaptureBudgets = []int{10, 15, 20}

// Task is to prove that the prover wins, or if a draw suffices, does not lose.
type Task struct {
	Board                      board.Board
	ProverToMove, DrawSuffices bool
	// Selective gives up after the first iteration, where the prover could choose another line instead.
	Selective bool
}

// Prove attempts a task.
func (p *Prover) Prove(ctx context.Context, t Task) (ok bool, nodes uint64) {
	w := p.worker(ctx, t.DrawSuffices)
	var r result
	for i, budget := range proofCaptureBudgets {
		w.selective = i == 0
		r = w.search(&node{board: t.Board, settled: p.shape.Settle(t.Board), captureBudget: budget}, t.ProverToMove)
		if r != conditional || w.stopped || t.Selective {
			break
		}
	}
	w.flushNodes()
	return r == won && !w.stopped, w.control.nodes.Load()
}

// BestMove returns the move that Prove would try first, on a board that is not full. It counts as played
// in the choice of later ones.
func (p *Prover) BestMove(b board.Board) wudao.Move {
	w := p.worker(context.Background(), false)
	var order []*node
	for moves := p.shape.Distinct(b, p.shape.Empty(b)); moves != 0; moves &= moves - 1 {
		after := b.Play(moves.First())
		order = append(order, &node{board: after, settled: p.shape.Settle(after), move: moves.First()})
	}
	w.orderAttacks(order)
	best := order[max(slices.IndexFunc(order, func(c *node) bool { return !w.isDoubtful(c) }), 0)]
	p.table.popularity.add(best.board)
	return best.move
}
