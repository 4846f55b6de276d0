package solver

import (
	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/wudao"
)

// result is how a search ended for the prover.
type result uint8

const (
	won result = 1 << iota
	// shaky marks a win that needs the path taken to it, and a failure that is no disproof.
	shaky
	// filed marks a win that went into the table.
	filed

	lost result = 0
)

// The bytes of a script, the proof below a position. Package checker describes them.
const (
	settledCode = iota << 5
	lemmaCode
	inlineCode
	pickCode
)

const (
	// leastScript is the shortest proof that is worth a place in the table.
	leastScript = 4
	// sharedEmpty is the fewest empty points at which threads keep out of each other's way.
	sharedEmpty = 9
	// sureOdds is how sure of a win the prover must be to take the defences in any order.
	sureOdds = 5
)

// node is a position that the search has reached.
type node struct {
	board   board.Board
	settled board.Settled
	// allowance is how many more stones the prover may lose.
	allowance int
	// effort ranks the move that led here, the least first.
	effort float32
	odds   float32 // that the side to move wins, if the network was asked
	move   wudao.Move
	slot   slot // in the main table, with the defender to move
}

// attack searches a position that is not settled, with the prover to move.
func (w *worker) attack(n *node) result {
	moves, outcome := w.legal(n, true)
	if moves == 0 {
		return w.pass(n, true) | outcome
	}
	w.count()
	tabled := w.shape.Empty(n.board).Count() > 1
	frame := w.frame()

	// Step 1. The move that settled the last position here often settles this one.
	if moves.Has(frame.killer) && w.shape.Settle(n.board.Play(frame.killer)).Enemy() >= w.need {
		w.script = append(w.script, settledCode|byte(frame.killer))
		return won
	}

	children := frame.children[:moves.Count()]
	for i := range children {
		c := &children[i]
		c.move, moves = moves.First(), moves&(moves-1)
		c.board, c.allowance = n.board.Play(c.move), n.allowance
		if tabled {
			c.slot = w.table.slot(w.shape.Canonical(c.board) | w.marks)
			w.table.prefetch(c.slot)
		}
	}

	// Step 2. Look for another such move, while the table's entries come from memory.
	for i := range children {
		c := &children[i]
		c.settled = w.shape.Settle(c.board)
		if c.settled.Enemy() >= w.need {
			w.script, frame.killer = append(w.script, settledCode|byte(c.move)), c.move
			return won
		}
	}

	// Step 3. A move to a position that is already proved costs nothing more.
	open := 0
	for i := range children {
		c, known := &children[i], nothing
		if c.settled.Own() >= w.foil {
			continue
		}
		if tabled {
			known = w.recall(c)
		}
		switch {
		case known == proved:
			w.script = append(w.script, lemmaCode|byte(c.move))
			return won
		case known == disproved:
		case int(known) > c.allowance:
			outcome |= shaky
		default:
			frame.order[open] = c
			open++
		}
	}

	// Step 4. Try the rest, from the one whose proof looks smallest.
	order := frame.order[:open]
	w.rank(order)
	w.reconsider(order)
	for i, c := range order {
		if i > 0 && tabled && w.recall(c) == disproved {
			continue // the mirror image of one that failed
		}
		at := len(w.script)
		w.script = append(w.script, inlineCode|byte(c.move))
		w.push(n, c.move)
		r := w.step(n, c, false, tabled)
		w.pop()
		if r&filed != 0 {
			w.script[at] = lemmaCode | byte(c.move)
		}
		if r&won != 0 {
			return r &^ filed
		}
		w.script = w.script[:at]
		outcome |= r
		if w.stopped {
			break
		}
	}
	return outcome
}

// step searches the position that a move leads to. If the move has settled a stone, nothing
// before it can come back, so what the cycle rule does below it is the same on any path that arrives so.
func (w *worker) step(from, to *node, prover, tabled bool) (r result) {
	fresh := w.cyclic && to.settled.Stones.Stones() > from.settled.Stones.Stones()
	var place slot
	if fresh {
		marks := w.marks | freshMark
		if prover {
			marks |= whiteMark // which in this table is free to tell the two turns apart
		}
		place = w.table.slot(w.shape.Canonical(to.board) | marks)
		if known := w.table.probe(place); known == proved {
			return won
		} else if int(known) > to.allowance {
			return shaky
		}
	}
	if prover {
		r = w.attack(to)
	} else {
		r = w.defend(to, tabled)
	}
	if fresh && r == won|shaky && !w.stopped {
		w.table.store(place, proved)
		return won
	}
	if fresh && r == shaky && !w.stopped {
		w.table.store(place, fact(to.allowance+1))
	}
	return r
}

// defend searches a position that is not settled, with the defender to move, and
// if it is tabled keeps the result.
func (w *worker) defend(n *node, tabled bool) result {
	start := len(w.script)
	r := w.answerAll(n)
	switch {
	case !tabled || w.stopped || r == won|shaky:
	case r == lost:
		w.remember(n, disproved)
	case r == shaky:
		// Under the cycle rule, another path to this position might win.
		if !w.cyclic {
			w.remember(n, fact(n.allowance+1))
		}
	case len(w.script)-start >= leastScript || w.ply == 0 || w.cyclic:
		// The lemma is written before any other thread can lean on it.
		if w.lemma != nil {
			w.lemma(n.board, w.script[start:])
		}
		w.remember(n, proved)
		w.script = w.script[:start]
		r |= filed
	}
	return r
}

// answerAll looks for an answer to each of the defender's moves.
func (w *worker) answerAll(n *node) result {
	moves, outcome := w.legal(n, false)
	if moves == 0 {
		return w.pass(n, false) | outcome
	}
	frame := w.frame()

	// Step 1. If the prover would be home given the move, only taking a haven can matter.
	quiet := wudao.Bitboard(0)
	if havens := n.settled.SafePoints.Enemy(); n.settled.Stones.Enemy().Count()+(havens.Count()+1)/2 >= w.need {
		quiet = moves &^ havens
	}

	// Step 2. One move that is settled in the defender's favour, or takes too much, is enough.
	order, overdrawn := frame.order[:0], false
	for rest := moves &^ quiet; rest != 0; rest &= rest - 1 {
		c := &frame.children[len(order)]
		c.move = rest.First()
		c.board = n.board.Play(c.move)
		c.settled = w.shape.Settle(c.board)
		if c.settled.Enemy() >= w.foil {
			return lost
		}
		if c.settled.Own() >= w.need {
			quiet |= c.move.Bit()
			continue
		}
		c.allowance, c.odds = n.allowance-(n.board.Enemy().Count()-c.board.Own().Count()), n.odds
		overdrawn = overdrawn || c.allowance < 0
		order = append(order, c)
	}
	if overdrawn {
		return shaky
	}

	// Step 3. Where the prover may well fail, find out soon.
	if len(order) > 1 && n.odds > -sureOdds {
		w.rank(order)
	}

	// Step 4. Answer each move. Those that another thread is on are put off once.
	sharing, first := w.busy != nil && w.shape.Empty(n.board).Count() >= sharedEmpty, len(order)
	for i := 0; ; i++ {
		for ; quiet.Has(moves.First()) && moves != 0; moves &= moves - 1 {
			w.script = append(w.script, settledCode|byte(wudao.Pass))
		}
		if i == len(order) {
			return won | outcome
		}
		c := order[i]
		if sharing && !w.busy.enter(c.board) && i < first {
			order = append(order, c)
			continue
		}
		if c.move != moves.First() {
			w.script = append(w.script, pickCode|byte(c.move))
		}
		moves &^= c.move.Bit()
		w.push(n, c.move)
		r := w.step(n, c, true, true)
		w.pop()
		if sharing {
			w.busy.leave(c.board)
		}
		if r&won == 0 || w.stopped {
			return r &^ won
		}
		outcome |= r
	}
}

// pass searches a position in which the cycle rule bars every empty point.
func (w *worker) pass(n *node, prover bool) result {
	after := node{board: n.board.Passed(), allowance: n.allowance}
	after.settled = w.shape.Settle(after.board)
	w.push(n, wudao.Pass)
	defer w.pop()
	if moves, outcome := w.legal(&after, !prover); moves == 0 {
		lead := n.board.Lead()
		if !prover {
			lead = -lead
		}
		switch {
		case w.extra > 0 && lead > w.need-w.foil:
			return won | outcome
		case w.extra > 0:
			return shaky
		case lead > 0:
			return won | outcome
		case lead < 0:
			return lost | outcome
		case w.drawWillDo:
			return won | shaky
		}
		return shaky
	}
	return w.enter(&after, !prover)
}

// enter searches any position.
func (w *worker) enter(n *node, prover bool) result {
	ours, theirs := n.settled.Own(), n.settled.Enemy()
	if !prover {
		ours, theirs = theirs, ours
	}
	switch {
	case ours >= w.need:
		return won
	case theirs >= w.foil:
		return lost
	case prover:
		return w.attack(n)
	}
	n.slot = w.table.slot(w.shape.Canonical(n.board) | w.marks)
	switch w.recall(n) {
	case proved:
		return won
	case disproved:
		return lost
	}
	return w.defend(n, true) &^ filed
}
