package alphabeta

import "runtime"

// Worker is one thread of a game's search, set at the root position.
type Worker interface {
	// Shared returns the part of the worker that this package drives.
	Shared() *Thread
	// SearchMove makes a root move, searches depth-1 plies below it and returns
	// its score for the side at the root. The line below it is left at ply 1.
	SearchMove(m Move, depth int, alpha, beta Score) Score
	// Forget makes the worker as good as new.
	Forget()
}

// Thread is the state that every game's worker has. A worker embeds it.
type Thread struct {
	Table *Table
	// Stopped says that the search must unwind, and that its scores mean nothing.
	Stopped bool

	nodes, nextPoll, polled uint64
	control                 *control
	// pv holds at each ply the best line found from there.
	pv [MaxPly + 2]struct {
		length int
		moves  [MaxPly + 1]Move
	}
}

// Shared returns t.
func (t *Thread) Shared() *Thread { return t }

// CountNode counts a move made, and now and then looks whether it is time to stop.
func (t *Thread) CountNode() {
	t.nodes++
	if t.nodes >= t.nextPoll {
		t.poll()
	}
}

// ClearLine empties the best line at a ply. A node does this first.
func (t *Thread) ClearLine(ply int) { t.pv[ply].length = 0 }

// ExtendLine makes m and the line below it the best line at a ply.
func (t *Thread) ExtendLine(ply int, m Move) {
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

func (t *Thread) poll() {
	c := t.control
	total := t.flush()
	t.nextPoll = t.nodes + pollNodes
	if total < c.maxNodes {
		t.nextPoll = t.nodes + min(pollNodes, c.maxNodes-total)
	}
	if c.maxNodes > 0 && total >= c.maxNodes || c.outOfTime() || c.ctx.Err() != nil {
		c.stop.Store(true)
	}
	t.Stopped = c.stop.Load()
	if t.nodes/pollNodes%yieldPolls == yieldPolls-1 {
		runtime.Gosched()
	}
}

// flush adds the thread's new nodes to the total, and returns that.
func (t *Thread) flush() uint64 {
	fresh := t.nodes - t.polled
	t.polled = t.nodes
	return t.control.nodes.Add(fresh)
}
