package puct

import (
	"cmp"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/engine/book"
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/position"
)

// leaf is what a new node needs of its position, beside the network's input.
type leaf struct {
	key, pattern uint64
	toMove       baduk.Color
	// passes is how many of the last moves in the game were passes.
	passes  int
	replies []bookReply
}

// bookReply is a move that the pattern book favours, with the prior that it adds.
type bookReply struct {
	move  position.Move
	prior float32
}

// describe makes the input for the worker's position. Where the players agree on dead
// stones, a game that has ended is worth what playing on would bring.
func (w *worker) describe(l *leaf, in *position.Input) {
	const mixer = 0x9e3779b97f4a7c15
	p := &w.position
	l.toMove, l.passes = p.ToMove(), min(p.Passes(), 2)
	p.Describe(in, position.View{Afresh: l.passes == 2, LifeWithSuicide: w.network.LifeWithSuicide()})
	l.key = in.Key + uint64(3*p.MovesPlayed()+l.passes)*mixer
	l.pattern = p.LocalPattern(in)
	in.Symmetry = int((l.key ^ w.options.Seed) * mixer >> 32 % network.Symmetries)
	in.Optimism = w.optimism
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
	var room [book.MaxReplies]book.Reply
	board := p.Board()
	around := book.Around(&board, last)
	replies := w.book.Lookup(room[:0], &around, last, l.toMove)
	total := float32(bookDoubt)
	for _, r := range replies {
		total += float32(r.Count)
	}
	for _, r := range replies {
		// A window shows neither an edge just beyond it nor a shortage of liberties.
		if m := p.MoveAt(r.Point); !book.OnUnseenEdge(&board, last, r.Point) && p.Safe(m) {
			l.replies = append(l.replies, bookReply{m, bookShare * float32(r.Count) / total})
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
		policy[w.pass] = max(policy[w.pass], answeringPrior)
	}
}

// newNode returns a node without edges.
func newNode(l *leaf, own stats) node {
	return node{key: l.key, toMove: l.toMove, pattern: patternShare{key: l.pattern}, own: own, mean: own, visits: 1}
}

// exact returns the stats of a game that has been counted.
func exact(lead float64) stats {
	value := float64(cmp.Compare(lead, 0))
	return stats{value: value, square: value * value, lead: lead}
}

// estimate returns the stats of an evaluation. Its lead is held to what its ownership allows,
// which is the surer of the two on a tiny board and at the end of a one-sided game.
func estimate(in *position.Input, out *network.Output) stats {
	least, most := in.LeadBounds(out.Ownership[:])
	lead := min(max(float64(out.Lead), least), most)
	value := float64(out.Win - out.Loss)
	return stats{value: value, square: value * value, lead: lead}
}

// expand makes the node of an evaluated leaf.
func (w *worker) expand(l *leaf, in *position.Input, out *network.Output) node {
	n := newNode(l, estimate(in, out))
	if l.passes == 2 {
		// A finished game is counted if it can be. The network only guesses at a close
		// result, and a search would seek out the ending that it guesses worst.
		if lead, plain := in.Count(out.Ownership[:], sureOwnership); plain {
			return newNode(l, exact(lead))
		}
		return n
	}

	// Keep the likeliest moves in order, by insertion.
	policy := out.Policy[:w.pass+1]
	w.adjustPolicy(l, policy)
	var kept [breadth]position.Move
	for m, prior := range policy {
		if !in.Legal[m] || n.count == breadth && prior <= policy[kept[breadth-1]] {
			continue
		}
		n.count = min(n.count+1, breadth)
		i := n.count - 1
		for ; i > 0 && policy[kept[i-1]] < prior; i-- {
			kept[i] = kept[i-1]
		}
		kept[i] = position.Move(m)
	}
	for i, m := range kept[:n.count] {
		n.edges[i] = newEdge(m, policy[m])
	}
	return n
}
