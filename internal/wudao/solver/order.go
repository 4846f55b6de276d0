package solver

import (
	"math"

	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/internal/wudao/eval"
)

// An effort is the logarithm of a proof's expected size, with something added for the risk that there is none.
const (
	// The risk counts once the odds of winning are below caution.
	caution, riskWeight = 6, 0.25
	// From an effort of lookEffort the prover looks ahead before choosing, and a ply further for each lookStep more.
	lookEffort, lookStep = 3, 4
	// It compares up to lookMoves moves that are within lookMargin of the best.
	lookMoves, lookMargin = 5, 1.5
	mostEffort            = 60
)

// rank sorts the positions after some moves by how easily the side that made them can prove a win.
func (w *worker) rank(order []*node) {
	for _, c := range order {
		w.judge(c)
	}
	sortByEffort(order)
}

func (w *worker) judge(c *node) {
	if w.shape != board.Full {
		c.effort, c.odds = float32(2*(c.settled.Own()-c.settled.Enemy())+c.board.Lead()), 0
		return
	}
	v := w.network.Judge(c.board, c.settled)
	c.effort, c.odds = v.LossCost+float32(riskWeight*max(v.Odds+caution, 0)), v.Odds
}

func sortByEffort(order []*node) {
	for i, c := range order {
		for ; i > 0 && order[i-1].effort > c.effort; i-- {
			order[i] = order[i-1]
		}
		order[i] = c
	}
}

// reconsider looks further at the best of the prover's ranked moves, unless they all
// seem lost. Most of the gain is from moves whose proofs the table already has in part.
func (w *worker) reconsider(order []*node) {
	if len(order) < 2 || w.shape != board.Full || order[0].effort < lookEffort || order[0].odds > 1 {
		return
	}
	depth, rivals := min(int((order[0].effort-lookEffort)/lookStep), 7), 1
	for rivals < min(len(order), lookMoves+depth/2) && order[rivals].effort < order[0].effort+lookMargin {
		rivals++
	}
	if rivals == 1 {
		return
	}
	best := float32(mostEffort)
	for _, c := range order[:rivals] {
		c.effort = w.foresee(c.board, depth, best)
		best = min(best, c.effort)
	}
	sortByEffort(order[:rivals])
}

// foresee estimates the effort of proving a position with the defender to move,
// beyond what the table has. It gives up once that is above a limit.
func (w *worker) foresee(b board.Board, depth int, limit float32) float32 {
	size, most := 1.0, math.Exp(float64(limit))
	var buffer [len(frame{}.children)]node
	for moves := w.shape.Empty(b); moves != 0 && size < most; moves &= moves - 1 {
		size += 1 + eval.Novelty*w.answerSize(b.Play(moves.First()), depth, buffer[:])
	}
	return float32(math.Log(size))
}

// answerSize estimates the size of the proof of a position with the prover to move.
func (w *worker) answerSize(b board.Board, depth int, buffer []node) float64 {
	moves := w.shape.Empty(b)
	options := buffer[:moves.Count()]
	for i := range options {
		c := &options[i]
		c.board, moves = b.Play(moves.First()), moves&(moves-1)
		c.slot = w.table.slot(w.shape.Canonical(c.board) | w.marks)
		w.table.prefetch(c.slot)
	}
	for i := range options {
		if w.table.probe(options[i].slot) == proved {
			return 0
		}
	}
	if depth == 0 {
		settled := w.shape.Settle(b)
		if settled.Own() >= w.need {
			return 0
		}
		v := w.network.Judge(b, settled)
		return math.Exp(float64(v.WinCost + float32(riskWeight*max(caution-v.Odds, 0))))
	}
	best, effort := board.Board(0), float32(mostEffort)
	for i := range options {
		c := &options[i]
		c.settled = w.shape.Settle(c.board)
		if c.settled.Enemy() >= w.need {
			return 0
		}
		w.judge(c)
		if c.effort < effort {
			best, effort = c.board, c.effort
		}
	}
	if depth > 1 && best != 0 && !w.control.spent() {
		effort = w.foresee(best, depth-2, mostEffort)
	}
	return math.Exp(float64(effort))
}
