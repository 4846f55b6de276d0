package solver

import (
	"context"
	"runtime"
	"sync/atomic"

	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/internal/wudao/eval"
	"github.com/kishi/kishi/wudao"
)

// question is what one search sets out to prove.
type question struct {
	shape      *board.Shape
	prover     wudao.Color
	drawWillDo bool
	// extra is how many stones beyond a majority the prover must end with, or if a
	// draw will do, how many short of half.
	extra int
	// cyclic applies the cycle rule along the search's own path. Without it, a line
	// that goes round uses up the allowance, and so proves nothing.
	cyclic bool
	past   *past
}

// past is the part of a game's history that may still bar a move.
type past struct {
	// settled counts the settled stones when the last move was played. A position
	// with more can never lead back to one that has been played.
	settled int
	barred  [2]map[board.Board]wudao.Bitboard // by the side to move
}

var noPast = &past{settled: -1}

func pastOf(g *wudao.Game) *past {
	g, moves := g.Clone(), g.Moves()
	p := &past{settled: -1, barred: [2]map[board.Board]wudao.Bitboard{{}, {}}}
	for i := len(moves) - 1; g.Undo(); i-- {
		b := board.Of(g.Position())
		settled := board.Sized(g.Position().Size()).Settle(b).Stones.Stones()
		if settled < p.settled {
			break
		}
		p.settled = settled
		p.barred[g.Position().ToMove()][b] |= moves[i].Bit()
	}
	return p
}

// control is what the threads of one search share.
type control struct {
	ctx      context.Context
	maxNodes uint64
	nodes    atomic.Uint64
	answered atomic.Bool
}

func (c *control) spent() bool {
	return c.ctx.Err() != nil || c.maxNodes > 0 && c.nodes.Load() >= c.maxNodes
}

// worker is one thread's search.
type worker struct {
	question
	// The prover has won with need stones, and failed once the defender has foil.
	need, foil int
	network    *eval.Network
	// table has the facts that hold in any game, and scratch those of this one alone.
	table, scratch      *table
	marks, scratchMarks board.Board
	busy                *busy // nil on one thread

	control *control
	nodes   uint64 // not yet added to the control's
	stopped bool

	ply    int
	frames []*frame
	// script is the proof so far of the positions on the path. Lemma, if it is
	// set, receives each that goes into the table.
	script []byte
	lemma  func(b board.Board, script []byte)
}

// frame is a ply's place on the path, and its buffers.
type frame struct {
	from     *node
	move     wudao.Move
	killer   wudao.Move
	children [wudao.MaxSize * wudao.MaxSize]node
	order    [2 * wudao.MaxSize * wudao.MaxSize]*node
}

// ask sets the worker to a question.
func (w *worker) ask(q question, c *control) {
	points := q.shape.Points.Count()
	w.question, w.control, w.stopped, w.ply, w.script = q, c, false, 0, w.script[:0]
	w.need, w.marks = q.shape.Majority()+q.extra, sizeMark(q.shape.Size)|extraMark(q.extra)
	if q.drawWillDo {
		w.need, w.marks = (points+1)/2-q.extra, w.marks|drawMark
	}
	w.foil, w.scratchMarks = points-w.need+1, w.marks
	if q.prover == wudao.White {
		w.scratchMarks |= whiteMark
	}
}

func (w *worker) frame() *frame {
	if w.ply == len(w.frames) {
		w.frames = append(w.frames, &frame{killer: wudao.Pass})
	}
	return w.frames[w.ply]
}

func (w *worker) push(from *node, m wudao.Move) {
	f := w.frame()
	f.from, f.move = from, m
	w.ply++
}

func (w *worker) pop() { w.ply-- }

const pollNodes = 1024

func (w *worker) count() {
	w.nodes++
	if w.nodes == pollNodes {
		w.flush()
		w.stopped = w.control.answered.Load() || w.control.spent()
		if w.busy != nil {
			runtime.Gosched() // with a thread on every core, whoever ends the context needs a turn
		}
	}
}

func (w *worker) flush() {
	w.control.nodes.Add(w.nodes)
	w.nodes = 0
}

// haunted reports whether a position of the game's past could still come back.
func (w *worker) haunted(n *node) bool { return n.settled.Stones.Stones() == w.past.settled }

// legal returns the points that may be played, and shaky if the path has barred any.
func (w *worker) legal(n *node, prover bool) (moves wudao.Bitboard, outcome result) {
	moves = w.shape.Empty(n.board)
	if w.haunted(n) {
		side := w.prover
		if !prover {
			side = side.Other()
		}
		moves &^= w.past.barred[side][n.board]
	}
	for ply := w.ply - 2; w.cyclic && ply >= 0 && w.frames[ply].from.settled.Stones == n.settled.Stones; ply -= 2 {
		if f := w.frames[ply]; f.from.board == n.board {
			moves, outcome = moves&^f.move.Bit(), shaky
		}
	}
	return moves, outcome
}

// recall returns what is known of a position with the defender to move.
func (w *worker) recall(n *node) fact {
	t, s := w.place(n)
	if known := t.probe(s); !w.cyclic || known >= disproved {
		return known
	}
	return nothing
}

func (w *worker) remember(n *node, f fact) {
	t, s := w.place(n)
	t.store(s, f)
}

func (w *worker) place(n *node) (*table, slot) {
	if w.haunted(n) {
		return w.scratch, w.scratch.slot(n.board | w.scratchMarks)
	}
	return w.table, n.slot
}

// busy holds the positions that threads are on, so that others try elsewhere first,
// as in ABDADA (Weill, 1996). It is only advice, so a collision does no harm.
type busy [1 << 12]atomic.Uint64

func (t *busy) place(b board.Board) *atomic.Uint64 { return &t[uint64(b)*0x9e3779b97f4a7c15>>52] }

// enter reports whether no other thread was on the position.
func (t *busy) enter(b board.Board) bool { return t.place(b).Swap(uint64(b)) != uint64(b) }

func (t *busy) leave(b board.Board) { t.place(b).CompareAndSwap(uint64(b), 0) }
