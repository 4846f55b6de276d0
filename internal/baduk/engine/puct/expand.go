package puct

import (
	"cmp"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/engine/patternbook"
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/position"
)

// leaf is what a new node needs of its position, beside the network's input.
type leaf struct {
	key     uint64 // for the transposition table
	pattern uint64 // for the bias table
	toMove  baduk.Color
	// passes is how many of the last moves in the game were passes, up to two.
	passes int
	// depth is the number of moves from the root, in an analysis.
	depth   int
	replies []bookReply
}

func (l *leaf) gameOver() bool { return l.passes == 2 }

// bookReply is a move that the pattern book favours, with the prior that it adds.
type bookReply struct {
	move  position.Move
	prior float32
}

// describe makes the input for the worker's position. Where the players agree on dead
// stones, a game that has ended is worth what playing on would bring.
func (w *worker) describe(l *leaf, in *position.Input) {
	const goldenRatio = 0x9e3779b97f4a7c15 // for Fibonacci hashing
	p := &w.position
	l.toMove = p.ToMove()
	l.passes = min(p.Passes(), 2)
	view := w.network.View()
	view.Afresh = l.gameOver()
	if w.analyzer != nil {
		l.depth = p.MovesPlayed() - w.analyzer.rootMoves
		w.analyzer.adjustView(&view, l)
	}
	p.Describe(in, view)
	l.key = in.Key + uint64(3*p.MovesPlayed()+l.passes)*goldenRatio
	l.pattern = p.LocalPattern(in)

	// The symmetry is as good as random, but the same whenever the position recurs.
	hash := ((l.key ^ w.options.Seed) * goldenRatio) >> 32
	in.Symmetry = int(hash % network.Symmetries)
	if w.analyzer != nil && w.analyzer.Symmetry != nil {
		in.Symmetry = *w.analyzer.Symmetry
	}
	in.Optimism = w.policyOptimism

	l.replies = l.replies[:0]
	if w.book != nil {
		w.lookUpReplies(l)
	}
}

// lookUpReplies finds the book's answers to the last move.
func (w *worker) lookUpReplies(l *leaf) {
	p := &w.position
	last := p.LastPoint()
	if last == baduk.Pass {
		return
	}
	var buffer [patternbook.MaxReplies]patternbook.Reply
	board := p.Board()
	around := patternbook.Around(&board, last)
	replies := w.book.Lookup(buffer[:0], &around, last, l.toMove)

	total := float32(bookPseudocount)
	for _, r := range replies {
		total += float32(r.Count)
	}
	for _, r := range replies {
		// A window shows neither an edge just beyond it nor a shortage of liberties.
		m := p.MoveAt(r.Point)
		if !patternbook.OnUnseenEdge(&board, last, r.Point) && p.Safe(m) {
			l.replies = append(l.replies, bookReply{move: m, prior: bookShare * float32(r.Count) / total})
		}
	}
}

// adjustPolicy gives the book's replies their share, and keeps the end of the game among
// a node's moves.
func (w *worker) adjustPolicy(l *leaf, policy []float32) {
	if len(l.replies) > 0 {
		sum := float32(1)
		for _, r := range l.replies {
			policy[r.move] += r.prior
			sum += r.prior
		}
		for m := range policy {
			policy[m] /= sum
		}
	}
	if l.passes > 0 {
		policy[w.pass] = max(policy[w.pass], minSecondPassPrior)
	}
}

// newNode returns a node without edges.
func newNode(l *leaf, own stats) node {
	return node{
		key:    l.key,
		toMove: l.toMove,
		bias:   biasContribution{pattern: l.pattern},
		own:    own,
		mean:   own,
		visits: 1,
	}
}

// exactStats returns the stats of a game that has been counted.
func exactStats(lead float64) stats { return newStats(float64(cmp.Compare(lead, 0)), lead) }

// evaluatedStats returns the stats of an evaluation. Its lead is clamped to what its ownership allows,
// which is the surer of the two on a tiny board and at the end of a one-sided game.
func evaluatedStats(in *position.Input, out *network.Output) stats {
	least, most := in.LeadBounds(out.Ownership[:])
	return newStats(float64(out.Win-out.Loss), min(max(float64(out.Lead), least), most))
}

// expand makes the node of an evaluated leaf.
func (w *worker) expand(l *leaf, in *position.Input, out *network.Output) node {
	n := newNode(l, evaluatedStats(in, out))
	if l.gameOver() {
		// A finished game is counted if it can be. The network only guesses at a close
		// result, and a search would seek out the ending that it guesses worst.
		if lead, ok := in.Count(out.Ownership[:], sureOwnership); ok {
			return newNode(l, exactStats(lead))
		}
		return n
	}

	// Keep the moves with the highest priors, by insertion sort.
	policy := out.Policy[:w.pass+1]
	w.adjustPolicy(l, policy)
	if w.analyzer != nil {
		w.analyzer.restrict(&in.Legal, l.toMove, l.depth)
	}
	var top [maxEdges]position.Move
	for m, prior := range policy {
		full := n.edgeCount == maxEdges
		if !in.Legal[m] || full && prior <= policy[top[maxEdges-1]] {
			continue
		}
		if !full {
			n.edgeCount++
		}
		i := n.edgeCount - 1
		for ; i > 0 && policy[top[i-1]] < prior; i-- {
			top[i] = top[i-1]
		}
		top[i] = position.Move(m)
	}
	for i, m := range top[:n.edgeCount] {
		n.edges[i] = newEdge(m, policy[m])
	}
	return n
}
