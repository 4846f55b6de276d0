package alphabeta

import "runtime"

// Worker is one thread of a game's search, set at the root position.
type Worker interface {
	// Base returns the part of the worker that this package drives.
	Base() *Thread
	// SearchMove makes a root move, searches depth-1 plies below it and returns
	// its score for the side at the root. The principal variation below it is left at ply 1.
	SearchMove(m Move, depth int, alpha, beta Score) Score
	// Clear makes the worker as good as new.
	Clear()
}

// Thread is the state that every game's worker has. A worker embeds it.
type Thread struct {
	Table *Table
	// Stopped says that the search must unwind, and that its scores mean nothing.
	Stopped bool

	control  *control
	nodes    uint64
	flushed  uint64 // how many of the nodes are in the control's total
	nextPoll uint64 // the count at which to check the limits
	// pv is the triangular PV table: at each ply, the principal variation from there.
	pv [MaxPly + 2]struct {
		length int
		moves  [MaxPly + 1]Move
	}
}

// Base returns t.
func (t *Thread) Base() *Thread { return t }

// reset readies the thread for a search.
func (t *Thread) reset(c *control) {
	t.control = c
	t.Stopped = false
	t.nodes = 0
	t.flushed = 0
	t.nextPoll = firstDepthNodes
}

// CountNode counts a move made, and now and then checks the limits.
func (t *Thread) CountNode() {
	t.nodes++
	if t.nodes >= t.nextPoll {
		t.poll()
	}
}

// ClearPV empties the principal variation at a ply. A node does this first.
func (t *Thread) ClearPV(ply int) { t.pv[ply].length = 0 }

// UpdatePV sets the principal variation at a ply to m, followed by the variation of the next ply.
func (t *Thread) UpdatePV(ply int, m Move) {
	line, below := &t.pv[ply], &t.pv[ply+1]
	line.moves[0] = m
	line.length = 1 + copy(line.moves[1:], below.moves[:below.length])
}

const (
	pollNodes = 1024
	// yieldPolls sets how often a thread offers its core. With a thread on every
	// core, the goroutine that reads "stop" would otherwise wait to be scheduled.
	yieldPolls = 8
)

// poll checks the limits, and sets Stopped.
func (t *Thread) poll() {
	c := t.control
	total := t.flushNodes()
	t.nextPoll = t.nodes + pollNodes
	if total < c.maxNodes {
		t.nextPoll = t.nodes + min(pollNodes, c.maxNodes-total)
	}
	outOfNodes := c.maxNodes > 0 && total >= c.maxNodes
	if outOfNodes || c.outOfTime() || c.ctx.Err() != nil {
		c.stop.Store(true)
	}
	t.Stopped = c.stop.Load()
	if t.nodes/pollNodes%yieldPolls == yieldPolls-1 {
		runtime.Gosched()
	}
}

// flushNodes adds the thread's new nodes to the total, and returns that.
func (t *Thread) flushNodes() uint64 {
	fresh := t.nodes - t.flushed
	t.flushed = t.nodes
	return t.control.nodes.Add(fresh)
}
