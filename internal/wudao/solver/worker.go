package solver

import (
	"context"
	"runtime"
	"sync/atomic"

	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/internal/wudao/eval"
	"github.com/kishi/kishi/wudao"
)

// goal is what one search sets out to prove.
type goal struct {
	shape        *board.Shape
	prover       wudao.Color
	drawSuffices bool
	// extra is how many stones beyond a majority the prover must end with, or if a
	// draw suffices, how many short of half.
	extra int
	// applyCycleRule applies it along the search's own path. Without it, a line
	// that goes round uses up the capture budget, and so proves nothing.
	applyCycleRule bool
	// selective leaves out the prover's moves that are forecast to fail.
	selective bool
	history   *history
}

// control is what the threads of one search share.
type control struct {
	ctx      context.Context
	maxNodes uint64
	nodes    atomic.Uint64
	answered atomic.Bool
}

func (c *control) exhausted() bool {
	return c.ctx.Err() != nil || c.maxNodes > 0 && c.nodes.Load() >= c.maxNodes
}

// worker is one thread's search.
type worker struct {
	goal
	// The prover has won once it is sure of proverTarget stones, and lost once the defender is
	// sure of defenderTarget.
	proverTarget, defenderTarget int

	network             *eval.Network
	table, historyTable *table
	tags, historyTags   board.Board // of this goal's entries in each
	busy                *busyTable  // nil on one thread

	control *control
	nodes   uint64 // not yet added to the control's
	stopped bool

	ply    int
	frames []*frame // the search stack
	// script is the proof so far of the positions on the path. onLemma, if it is
	// set, receives each that goes into the table.
	script  []byte
	onLemma func(l Lemma, script []byte)
}

// frame is an entry of the search stack: the move made at a ply, and that ply's buffers.
type frame struct {
	from     *node
	move     wudao.Move
	killer   wudao.Move
	children [wudao.MaxSize * wudao.MaxSize]node
	order    [2 * wudao.MaxSize * wudao.MaxSize]*node
}

// reset readies the worker for a search.
func (w *worker) reset(g goal, c *control) {
	w.goal = g
	w.control = c
	w.stopped = false
	w.ply = 0
	w.script = w.script[:0]

	points := g.shape.Points.Count()
	w.proverTarget = g.shape.Majority() + g.extra
	w.tags = goalTags(g.shape, g.drawSuffices) | extraTag(g.extra)
	if g.drawSuffices {
		w.proverTarget = (points+1)/2 - g.extra
	}
	w.defenderTarget = points - w.proverTarget + 1

	w.historyTags = w.tags
	if g.prover == wudao.White {
		w.historyTags |= whiteTag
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

func (w *worker) countNode() {
	w.nodes++
	if w.nodes == pollNodes {
		w.flushNodes()
		w.stopped = w.control.answered.Load() || w.control.exhausted()
		if w.busy != nil {
			runtime.Gosched() // with a thread on every core, whoever ends the context needs a turn
		}
	}
}

func (w *worker) flushNodes() {
	w.control.nodes.Add(w.nodes)
	w.nodes = 0
}

// busyTable holds the positions that threads are on, so that others try elsewhere first,
// as in ABDADA (Weill, 1996). It is only advice, so a collision does no harm.
type busyTable [1 << 12]atomic.Uint64

func (t *busyTable) slot(b board.Board) *atomic.Uint64 { return &t[uint64(b)*0x9e3779b97f4a7c15>>52] }

// enter reports whether no other thread was on the position.
func (t *busyTable) enter(b board.Board) bool { return t.slot(b).Swap(uint64(b)) != uint64(b) }

func (t *busyTable) leave(b board.Board) { t.slot(b).CompareAndSwap(uint64(b), 0) }
