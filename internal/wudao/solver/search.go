package solver

import (
	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/wudao"
)

// result is how a search ended for the prover.
type result uint8

const (
	won result = 1 << iota
	// conditional marks a win that depends on the path taken to it. Alone it is a failure that is no
	// disproof, such as running out of capture budget.
	conditional
	// stored marks a win that went into the transposition table.
	stored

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
	// minStoredScript is the shortest proof that is worth a place in the table.
	minStoredScript = 4
	// minParallelEmpty is the fewest empty points at which the search is parallel.
	minParallelEmpty = 9
	// sureLogit is the log-odds of winning from which the prover takes the defences in any order.
	sureLogit = 5
)

// node is a position that the search has reached.
type node struct {
	board   board.Board
	settled board.Settled
	// captureBudget is how many more stones the prover may lose.
	captureBudget int
	// cost orders the move that led here, the least first.
	cost  float32
	logit float32 // the log-odds that the side to move wins, if the network was asked
	move  wudao.Move
	slot  slot // of an AND node, in the main table
}

// search searches any position.
func (w *worker) search(n *node, proverToMove bool) result {
	proverStones, defenderStones := n.settled.Own(), n.settled.Enemy()
	if !proverToMove {
		proverStones, defenderStones = defenderStones, proverStones
	}
	switch {
	case proverStones >= w.proverTarget:
		return won
	case defenderStones >= w.defenderTarget:
		return lost
	case proverToMove:
		return w.searchOr(n)
	}

	n.slot = w.table.slot(w.shape.Canonical(n.board) | w.tags)
	switch w.probe(n) {
	case proved:
		return won
	case disproved:
		return lost
	}
	return w.searchAnd(n, true) &^ stored
}

// searchOr searches an OR node that is not settled: the prover is to move, and needs one move that wins.
func (w *worker) searchOr(n *node) result {
	moves, outcome := w.legalMoves(n, true)
	if moves == 0 {
		return w.searchPass(n, true) | outcome
	}
	w.countNode()
	useTable := w.shape.Empty(n.board).Count() > 1
	frame := w.frame()

	// Step 1. The killer move: the one that settled the last position here often settles this one.
	if moves.Has(frame.killer) && w.shape.Settle(n.board.Play(frame.killer)).Enemy() >= w.proverTarget {
		w.script = append(w.script, settledCode|byte(frame.killer))
		return won
	}

	children := frame.children[:moves.Count()]
	for i := range children {
		c := &children[i]
		c.move = moves.First()
		moves &= moves - 1
		c.board = n.board.Play(c.move)
		c.captureBudget = n.captureBudget
		if useTable {
			c.slot = w.table.slot(w.shape.Canonical(c.board) | w.tags)
			w.table.prefetch(c.slot)
		}
	}

	// Step 2. Look for another such move, while the table's entries are being prefetched.
	for i := range children {
		c := &children[i]
		c.settled = w.shape.Settle(c.board)
		if c.settled.Enemy() >= w.proverTarget {
			w.script = append(w.script, settledCode|byte(c.move))
			frame.killer = c.move
			return won
		}
	}

	// Step 3. Enhanced transposition cutoff: a move to a position that is already proved wins.
	open := 0
	for i := range children {
		c := &children[i]
		if c.settled.Own() >= w.defenderTarget {
			continue
		}
		known := unknown
		if useTable {
			known = w.probe(c)
		}
		switch {
		case known == proved:
			w.script = append(w.script, lemmaCode|byte(c.move))
			return won
		case known == disproved:
			// There is no need to search it.
		case int(known) > c.captureBudget: // it has failed with this budget before
			outcome |= conditional
		default:
			frame.order[open] = c
			open++
		}
	}

	// Step 4. Try the rest, from the one whose proof looks smallest. One that is forecast to fail waits
	// until last, or in a selective search is left out.
	order := frame.order[:open]
	w.orderAttacks(order)
	for i := 0; i < len(order); i++ {
		c := order[i]
		if i > 0 && useTable && w.probe(c) == disproved {
			continue // the mirror image of one that failed
		}
		if i < open && w.isDoubtful(c) {
			if w.selective {
				outcome |= conditional
			} else {
				order = append(order, c)
			}
			continue
		}
		scriptStart := len(w.script)
		w.script = append(w.script, inlineCode|byte(c.move))
		w.push(n, c.move)
		r := w.searchChild(n, c, false, useTable)
		w.pop()

		if r&stored != 0 {
			w.script[scriptStart] = lemmaCode | byte(c.move)
		}
		if r&won != 0 {
			return r &^ stored
		}
		w.script = w.script[:scriptStart]
		outcome |= r
		if w.stopped {
			break
		}
	}
	return outcome
}

// searchChild searches the position that a move leads to.
//
// A move that settles a stone is irreversible: nothing before it can come back, so what the cycle
// rule does below it is the same on any path that arrives so. There a conditional result can be stored.
func (w *worker) searchChild(parent, child *node, proverToMove, useTable bool) (r result) {
	irreversible := w.applyCycleRule && child.settled.Stones.Stones() > parent.settled.Stones.Stones()
	var place slot
	if irreversible {
		tags := w.tags | irreversibleTag
		if proverToMove {
			tags |= whiteTag // which in this table is free to tell OR nodes from AND nodes
		}
		place = w.table.slot(w.shape.Canonical(child.board) | tags)
		known := w.table.probe(place)
		if known == proved {
			return won
		}
		if int(known) > child.captureBudget {
			return conditional
		}
	}

	if proverToMove {
		r = w.searchOr(child)
	} else {
		r = w.searchAnd(child, useTable)
	}

	if irreversible && !w.stopped {
		switch r {
		case won | conditional:
			w.table.store(place, proved)
			return won
		case conditional:
			w.table.store(place, status(child.captureBudget+1))
		}
	}
	return r
}

// searchAnd searches an AND node that is not settled: the defender is to move, and every move
// needs an answer. With useTable it stores the result.
func (w *worker) searchAnd(n *node, useTable bool) result {
	start := len(w.script)
	r := w.searchDefences(n)
	switch {
	case !useTable || w.stopped || r == won|conditional:
		// There is nothing to store.
	case r == lost:
		w.store(n, disproved)
	case r == conditional:
		// Under the cycle rule, another path to this position might win.
		if !w.applyCycleRule {
			w.store(n, status(n.captureBudget+1))
		}
	case len(w.script)-start >= minStoredScript || w.ply == 0 || w.applyCycleRule:
		// The lemma is written before any other thread can rely on it.
		if w.onLemma != nil {
			w.onLemma(Lemma{Board: n.board, DrawSuffices: w.drawSuffices}, w.script[start:])
		}
		w.store(n, proved)
		w.table.popularity.add(n.board)
		w.script = w.script[:start]
		r |= stored
	}
	return r
}

// searchDefences looks for an answer to each of the defender's moves.
func (w *worker) searchDefences(n *node) result {
	moves, outcome := w.legalMoves(n, false)
	if moves == 0 {
		return w.searchPass(n, false) | outcome
	}
	frame := w.frame()

	// Step 1. If the prover would reach its target after a null move, only taking one of its
	// safe points can matter.
	var harmless wudao.Bitboard
	safePoints := n.settled.SafePoints.Enemy()
	if n.settled.Stones.Enemy().Count()+(safePoints.Count()+1)/2 >= w.proverTarget {
		harmless = moves &^ safePoints
	}

	// Step 2. One move that is settled for the defender, or exceeds the capture budget, refutes the node.
	order := frame.order[:0]
	overBudget := false
	for rest := moves &^ harmless; rest != 0; rest &= rest - 1 {
		c := &frame.children[len(order)]
		c.move = rest.First()
		c.board = n.board.Play(c.move)
		c.settled = w.shape.Settle(c.board)
		if c.settled.Enemy() >= w.defenderTarget {
			return lost
		}
		if c.settled.Own() >= w.proverTarget {
			harmless |= c.move.Bit()
			continue
		}
		captured := n.board.Enemy().Count() - c.board.Own().Count()
		c.captureBudget = n.captureBudget - captured
		c.logit = n.logit
		overBudget = overBudget || c.captureBudget < 0
		order = append(order, c)
	}
	if overBudget {
		return conditional
	}

	// Step 3. Where the prover may well fail, try the best defences first.
	if len(order) > 1 && n.logit > -sureLogit {
		w.orderDefences(order)
	}

	// Step 4. Answer each move. ABDADA: one that another thread is searching is deferred, once.
	parallel := w.busy != nil && w.shape.Empty(n.board).Count() >= minParallelEmpty
	firstDeferred := len(order)
	for i := 0; ; i++ {
		// The script answers the lowest move left unless it names another, so harmless ones go in as they come up.
		for ; harmless.Has(moves.First()) && moves != 0; moves &= moves - 1 {
			w.script = append(w.script, settledCode|byte(wudao.Pass))
		}
		if i == len(order) {
			return won | outcome
		}

		c := order[i]
		if parallel && !w.busy.enter(c.board) && i < firstDeferred {
			order = append(order, c)
			continue
		}
		if c.move != moves.First() {
			w.script = append(w.script, pickCode|byte(c.move))
		}
		moves &^= c.move.Bit()
		w.push(n, c.move)
		r := w.searchChild(n, c, true, true)
		w.pop()
		if parallel {
			w.busy.leave(c.board)
		}
		if r&won == 0 || w.stopped {
			return r &^ won
		}
		outcome |= r
	}
}

// searchPass searches a position in which the cycle rule bars every empty point.
func (w *worker) searchPass(n *node, proverToMove bool) result {
	after := node{board: n.board.Passed(), captureBudget: n.captureBudget}
	after.settled = w.shape.Settle(after.board)
	w.push(n, wudao.Pass)
	defer w.pop()
	moves, outcome := w.legalMoves(&after, !proverToMove)
	if moves != 0 {
		return w.search(&after, !proverToMove)
	}

	// Neither side can move, so the game ends and the stones are counted.
	lead := n.board.Lead()
	if !proverToMove {
		lead = -lead
	}
	switch {
	case w.extra > 0 && lead > w.proverTarget-w.defenderTarget:
		return won | outcome
	case w.extra > 0:
		return conditional
	case lead > 0:
		return won | outcome
	case lead < 0:
		return lost | outcome
	case w.drawSuffices:
		return won | conditional
	}
	return conditional
}
